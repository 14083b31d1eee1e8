//! Writes a table as lines that can each be quoted alone, "Country: Chile; Population: 19 million", and records
//! where each cell is.

mod header;

use std::ops::Range;

use sourcebound_ports::Table;

pub use header::tables_in_sheet;

use crate::lines::{Lines, one_line};

/// No table that people read is wider. It also bounds what a cell can span.
pub const MAX_COLUMNS: usize = 256;
/// A longer line above a table is prose, and a longer header is a note, which is not repeated on each row.
const MAX_NAME_BYTES: usize = 200;

pub type Row = Vec<String>;

#[derive(Default)]
pub struct Grid {
    pub caption: String,
    /// A cell that spans several columns or rows stands in each of them.
    pub rows: Vec<Row>,
    /// `None` where the file does not say.
    pub header_rows: Option<usize>,
}

pub fn write(Grid { caption, mut rows, header_rows }: Grid, lines: &mut Lines) {
    rows.iter_mut().flatten().for_each(|cell| *cell = one_line(cell));
    let end = header_rows.unwrap_or_else(|| header::length(&rows));
    let (head, body) = rows.split_at(if end < rows.len() { end } else { 0 });
    let is_note = |row: &&Row| is_one_cell(row) || row.iter().any(|cell| cell.len() > MAX_NAME_BYTES);
    let (notes, head): (Vec<_>, Vec<_>) = head.iter().partition(is_note);
    let mut titles = vec![one_line(&caption)];
    titles.extend(notes.into_iter().map(|note| distinct(note.iter()).join("; ")));
    titles.retain(|title| !title.is_empty());
    let caption = if titles.is_empty() { heading(lines) } else { titles.join(" · ") };
    titles.iter().for_each(|title| lines.push_line(title));

    let mut table = Table { caption, columns: header::names(&head), rows: Vec::new() };
    let mut group = "";
    for row in body.iter().filter(|row| !is_blank(row)) {
        if lines.is_overfull() {
            return;
        }
        lines.end_line();
        table.rows.push(match table.columns.is_empty() {
            true => write_labelled(row, &mut group, lines),
            false => write_named(row, &table.columns, lines),
        });
        lines.end_line();
    }
    if table.rows.iter().any(|cells| cells.len() > 1) {
        lines.tables.push(table);
    }
}

/// The short line above a table. If that is a note, such as "Figures in thousands.", the heading above it comes too.
fn heading(lines: &Lines) -> String {
    let mut above = lines.latest_prose().take_while(|line| line.len() <= MAX_NAME_BYTES);
    let is_note = |line: &str| line.ends_with(['.', ':']) || line.starts_with('(');
    match (above.next().unwrap_or_default(), above.next()) {
        (note, Some(heading)) if is_note(note) && !is_note(heading) => format!("{heading} · {note}"),
        (line, _) => line.to_owned(),
    }
}

fn write_named(row: &[String], names: &[String], lines: &mut Lines) -> Vec<Range<usize>> {
    // Cells that are alike by chance hold figures or marks, and no heading does.
    if row.iter().all(|cell| *cell == row[0]) && row[0].chars().filter(|c| c.is_alphabetic()).count() > 3 {
        return vec![lines.push_cell(&row[0])];
    }
    let mut separator = "";
    let write = |(column, cell): (usize, &String)| {
        if !cell.is_empty() {
            lines.push(std::mem::replace(&mut separator, "; "));
            if let Some(name) = names.get(column).filter(|name| !name.is_empty()) {
                lines.push(&format!("{name}: "));
            }
        }
        lines.push_cell(cell)
    };
    row.iter().enumerate().map(write).collect()
}

/// In an infobox, "• Total" under "Population" means nothing without it.
fn write_labelled<'a>(row: &'a [String], group: &mut &'a str, lines: &mut Lines) -> Vec<Range<usize>> {
    let mut cells = distinct(row.iter());
    if row.len() > 2 && cells.len() > 2 {
        return write_named(row, &[], lines);
    }
    let label = match cells[0].strip_prefix(['•', '·']) {
        Some(item) if !group.is_empty() => format!("{group}, {}", item.trim_start()),
        _ => {
            *group = Some(cells[0]).filter(|label| label.len() <= MAX_NAME_BYTES).unwrap_or_default();
            cells[0].to_owned()
        }
    };
    let mut ranges = vec![lines.push_cell(&label)];
    for value in cells.drain(1..) {
        lines.push(if label.ends_with(':') { " " } else { ": " });
        ranges.push(lines.push_cell(value));
    }
    ranges
}

fn distinct<'a>(cells: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut cells: Vec<&str> = cells.map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    cells.dedup();
    cells
}

fn is_blank(row: &[String]) -> bool {
    row.iter().all(String::is_empty)
}

/// A title or a heading: one cell, at the start of the row or across it.
fn is_one_cell(row: &[String]) -> bool {
    row.iter().all(|cell| *cell == row[0] || cell.is_empty())
}
