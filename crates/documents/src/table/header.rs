//! Finds the header of a table whose file does not mark it.

use super::{Grid, Row, distinct, is_blank, is_one_cell};
use crate::lines::one_line;

const MAX_HEADER_ROWS: usize = 3;

/// How many rows are titles and header. Two columns are often a list of labels and values, with no header.
pub fn length(rows: &[Row]) -> usize {
    let titles = rows.iter().take_while(|row| is_one_cell(row)).count();
    let is_list = match &rows[titles..] {
        [first, rest @ ..] if first.len() == 2 => {
            let values = rest.iter().filter_map(|row| row.get(1)).filter(|value| !value.is_empty());
            let (figures, words): (Vec<_>, Vec<_>) =
                values.partition(|value| is_figure(value) || is_period(value));
            figures.len() < 2 * words.len().max(1)
        }
        _ => false,
    };
    titles + if is_list { 0 } else { header_rows(&rows[titles..]) }
}

/// A second row belongs to the header where the first groups its columns, and figures follow.
fn header_rows(rows: &[Row]) -> usize {
    if !rows.first().is_some_and(|row| is_names(row)) {
        return 0;
    }
    let is_subheader = |pair: &&[Row]| {
        let (above, row) = (&pair[0], &pair[1]);
        let groups = (1..row.len()).any(|at| {
            above.get(at).is_none_or(|name| name.is_empty() || above.get(at - 1) == Some(name))
                && !row[at].is_empty()
        });
        let shares_corner = row.first().is_some_and(|label| label.is_empty() || above.first() == Some(label));
        (shares_corner || groups && above[0].is_empty() || groups && !row.iter().any(|cell| is_period(cell)))
            && is_names(row)
            && !is_one_cell(row)
    };
    let count = 1 + rows.windows(2).take(MAX_HEADER_ROWS - 1).take_while(is_subheader).count();
    if rows[count..].iter().take(3).any(|row| !is_names(row)) { count } else { 1 }
}

/// The header's rows joined, for each column. In a CSV file a group's name stands over its first column only.
pub fn names(head: &[&Row]) -> Vec<String> {
    let width = head.iter().map(|row| row.len()).max().unwrap_or(0);
    let name = |column: usize| {
        let part = |(level, row): (usize, &&'_ Row)| {
            let below = head.get(level + 1).and_then(|below| below.get(column));
            let first = if below.is_some_and(|name| !name.is_empty()) { column.min(1) } else { column };
            (first..=column).rev().filter_map(|at| row.get(at)).find(|name| !name.is_empty()).cloned()
        };
        let parts: Vec<String> = head.iter().enumerate().filter_map(part).collect();
        distinct(parts.iter()).join(" ")
    };
    (0..width).map(name).collect()
}

/// A sheet may hold several tables, one below another, and need not start in its first column.
pub fn tables_in_sheet(mut rows: Vec<Row>) -> Vec<Grid> {
    rows.iter_mut().flatten().for_each(|cell| *cell = one_line(cell));
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut is_used = vec![false; width];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[column] |= !cell.is_empty();
    }
    let mut tables: Vec<Vec<Row>> = vec![Vec::new()];
    // The titles since the last row of figures, which go with the next header if there is one.
    let (mut titles, mut after_gap, mut has_figures) = (Vec::new(), false, false);
    let mut header = None;
    for row in rows {
        let row: Row =
            row.into_iter().zip(&is_used).filter(|(_, used)| **used).map(|(cell, _)| cell).collect();
        if is_blank(&row) {
            after_gap = true;
        } else if after_gap && is_one_cell(&row) {
            titles.push(row);
        } else {
            let is_repeat = header.as_ref() == Some(&row);
            if has_figures
                && (is_repeat || after_gap && is_names(&row) && !row.iter().any(|cell| is_mark(cell)))
            {
                if is_repeat && titles.is_empty() {
                    continue;
                }
                tables.push(Vec::new());
                (has_figures, header) = (false, None);
            }
            if header.is_none() && !is_one_cell(&row) {
                header = Some(row.clone()).filter(|row| is_names(row)).or(Some(Vec::new()));
            }
            (after_gap, has_figures) = (false, has_figures || !is_names(&row));
            tables
                .last_mut()
                .into_iter()
                .for_each(|table| table.extend(titles.drain(..).chain([row.clone()])));
        }
    }
    tables.last_mut().into_iter().for_each(|table| table.append(&mut titles));
    let grid = |rows: Vec<Row>| {
        let titles = rows.iter().take_while(|row| is_one_cell(row)).count();
        Grid { header_rows: Some(titles + header_rows(&rows[titles..])), rows, ..Grid::default() }
    };
    tables.into_iter().map(grid).collect()
}

/// Words, or a run of periods. One year among words is more often a value.
fn is_names(row: &[String]) -> bool {
    let years: Vec<i32> = row.iter().filter_map(|cell| cell.parse().ok()).collect();
    let are_close = years.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 25);
    are_close && !row.iter().any(|cell| is_figure(cell))
}

fn is_figure(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['$', '£', '€', '-', '−', '+', '(', ' ']);
    let letters = digits.chars().filter(|c| c.is_alphabetic()).count();
    // "18-24" and "65+" name groups of people.
    let is_band = digits.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with(['-', '–', '+']);
    digits.starts_with(|c: char| c.is_ascii_digit()) && letters <= 7 && !is_band && !is_period(cell)
}

/// "2023", "2022/23", "2023 Q1" or "2023-04-01".
fn is_period(cell: &str) -> bool {
    let Some((year, rest)) = cell.split_at_checked(4) else { return false };
    year.parse().is_ok_and(|year: u16| (1800..2100).contains(&year))
        && !rest.starts_with(|c: char| c.is_ascii_digit() || ".,%".contains(c))
}

/// What stands in for a missing figure.
fn is_mark(cell: &str) -> bool {
    ["n/a", "na", "-", "–", "—", "..", "...", ":", "x", "*"].contains(&cell.to_lowercase().as_str())
}
