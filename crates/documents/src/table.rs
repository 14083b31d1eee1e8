//! A table as lines that can each be quoted alone: "Country: Chile; Population: 19 million".

use crate::lines::Lines;

/// No table that people read is wider. It also bounds what a cell can span.
pub const MAX_COLUMNS: usize = 64;
/// A longer header is a title or a note, and is not repeated on each row.
const MAX_HEADER_BYTES: usize = 120;

/// A cell that spans several columns or rows stands in each of them. `header_rows` is `None` where the file
/// does not say.
pub fn write(rows: &[Vec<String>], header_rows: Option<usize>, lines: &mut Lines) {
    let titles = rows.iter().take_while(|row| is_one_cell(row)).count();
    let end = header_rows.unwrap_or_else(|| titles + usize::from(opens_with_header(&rows[titles..])));
    let (head, body) = rows.split_at(if end < rows.len() { end } else { 0 });
    let (notes, head): (Vec<_>, Vec<_>) =
        head.iter().partition(|row| is_one_cell(row) || row.iter().any(|cell| cell.len() > MAX_HEADER_BYTES));
    let names: Vec<String> = (0..head.iter().map(|row| row.len()).max().unwrap_or(0))
        .map(|column| distinct(head.iter().filter_map(|row| row.get(column))).join(" "))
        .collect();
    for note in notes {
        lines.push_line(&distinct(note.iter()).join("; "));
    }
    for row in body {
        lines.push_line(&row_line(row, &names));
    }
}

fn row_line(row: &[String], names: &[String]) -> String {
    if names.is_empty() || is_one_cell(row) {
        return distinct(row.iter()).join(if row.len() == 2 { ": " } else { "; " });
    }
    let cells = row.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let named = cells.map(|(column, cell)| match names.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("{name}: {cell}"),
        None => cell.clone(),
    });
    named.collect::<Vec<_>>().join("; ")
}

fn distinct<'a>(cells: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut cells: Vec<&str> = cells.map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    cells.dedup();
    cells
}

fn is_one_cell(row: &[String]) -> bool {
    row.iter().all(|cell| *cell == row[0])
}

/// Names or years above figures. Two columns are more often a list of keys and values.
fn opens_with_header(rows: &[Vec<String>]) -> bool {
    let is_figure =
        |cell: &String| cell.trim_start_matches(['$', '£', '€', '-']).starts_with(char::is_numeric);
    let is_year = |cell: &String| cell.parse().is_ok_and(|year: u16| (1800..2200).contains(&year));
    let [first, rest @ ..] = rows else { return false };
    match &first[..] {
        [_, name] => {
            rest.len() > 1 && !is_figure(name) && rest.iter().all(|row| row.get(1).is_some_and(is_figure))
        }
        names => names.iter().all(|name| !is_figure(name) || is_year(name)),
    }
}
