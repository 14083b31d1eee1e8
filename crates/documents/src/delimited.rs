//! A CSV or TSV file as tables.

use std::collections::HashMap;

use sourcebound_ports::Document;

use crate::lines::{Lines, with_unix_line_ends};
use crate::refusal::Refusal;
use crate::table::{self, MAX_COLUMNS, Row};

/// A later one wins a tie, since a comma also stands inside figures.
const SEPARATORS: [u8; 4] = [b',', b'|', b';', b'\t'];
const SAMPLE_ROWS: usize = 200;

/// Whether each line has the same number of tabs between its words, as cells copied from a spreadsheet do.
pub fn is_tabbed(text: &str) -> bool {
    let lines = || text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let tabs = |line: &str| line.matches('\t').count();
    let first = lines().next().map_or(0, tabs);
    let has_figure =
        |line: &str| line.split('\t').skip(1).any(|cell| cell.len() < 20 && cell.contains(char::is_numeric));
    first > 0
        && lines().count() > 2
        && lines().all(|line| tabs(line) == first)
        && lines().skip(1).any(has_figure)
}

pub fn read(text: &str) -> Result<Document, Refusal> {
    let text = with_unix_line_ends(text);
    // Excel's own hint, which it does not show.
    let text = text
        .trim_start()
        .strip_prefix("sep=")
        .and_then(|rest| rest.split_once('\n'))
        .map_or(&*text, |(_, rest)| rest);
    let separator = SEPARATORS.into_iter().max_by_key(|&separator| fit(text, separator)).unwrap_or(b',');
    let text = without_space_before_quotes(text, separator.into());
    let mut rows: Vec<Row> = Vec::new();
    let mut width = None;
    let mut reader = reader(&text, separator);
    let mut record = csv::StringRecord::new();
    while reader.read_record(&mut record).map_err(|_| Refusal::damaged())? {
        let span = record.position().map_or(0, |at| at.byte() as usize)..reader.position().byte() as usize;
        let source = text.get(span.clone()).unwrap_or_default();
        let line = || text[..span.end - source.trim_start().len()].matches('\n').count() + 1;
        // The parser skips empty lines, but they part one table from the next.
        if source.starts_with('\n') {
            rows.push(Row::new());
            width = None;
        }
        if source.trim().contains('\n') && swallows_rows(source, separator.into()) {
            return Err(Refusal::bad_input(
                format!("has a quotation mark on line {} that is never closed", line()),
                "Close it, or remove it.",
            ));
        }
        let filled = record.iter().collect::<Vec<_>>().iter().rposition(|cell| !cell.trim().is_empty());
        let filled = filled.map_or(0, |last| last + 1);
        if filled > MAX_COLUMNS {
            return Err(Refusal::too_large(format_args!("more than {MAX_COLUMNS} columns")));
        }
        // A separator inside a cell has moved every figure after it to the wrong column.
        let has_figure = record.iter().any(|cell| cell.trim().parse::<f64>().is_ok());
        if has_figure && width.is_some_and(|width| filled > width) {
            return Err(Refusal::bad_input(
                format!("has more cells on line {} than the header above it", line()),
                "Put quotation marks round any cell that holds the separator, such as \"1,200\".",
            ));
        }
        width = match filled {
            0 | 1 => None,
            _ if has_figure => width.or(Some(record.len())),
            _ => Some(record.len()),
        };
        rows.push(record.iter().take(filled).map(str::to_owned).collect());
    }
    let mut lines = Lines::default();
    table::tables_in_sheet(rows).into_iter().for_each(|grid| table::write(grid, &mut lines));
    Ok(lines.into_document())
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes())
}

/// How many of the first rows split into one and the same number of cells.
fn fit(text: &str, separator: u8) -> usize {
    let mut counts = HashMap::new();
    for record in
        reader(text, separator).records().take(SAMPLE_ROWS).flatten().filter(|record| record.len() > 1)
    {
        *counts.entry(record.len()).or_insert(0) += 1;
    }
    counts.into_values().max().unwrap_or(0)
}

/// The parser takes a quotation mark after a space for text.
fn without_space_before_quotes(text: &str, separator: char) -> String {
    let mut tight = String::with_capacity(text.len());
    for (index, part) in text.split('"').enumerate() {
        let trimmed = tight.trim_end_matches(' ');
        if index % 2 == 1 && trimmed.ends_with([separator, '\n']) {
            tight.truncate(trimmed.len());
        }
        tight.extend([if index > 0 { "\"" } else { "" }, part]);
    }
    tight
}

/// Whether a record's quoted cell is left open, or is closed only by the mark that opens another.
fn swallows_rows(record: &str, separator: char) -> bool {
    let parts: Vec<&str> = record.split('"').collect();
    let ends_cell =
        |after: &&str| after.is_empty() || after.trim_start_matches(' ').starts_with([separator, '\n']);
    parts.len().is_multiple_of(2) || !parts.iter().skip(2).step_by(2).all(ends_cell)
}
