//! Excel workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, SheetVisible, Xlsx};

use super::columns::{self, HEADER_SEARCH_ROWS, Row};
use super::{Entry, MAX_ROWS, not_a_list, within_rows};
use crate::archive::Archive;
use crate::refusal::Refusal;

/// Cells further to the right are not read.
const MAX_COLUMNS: usize = 256;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The rows of every visible sheet that has a column of claims, or else of the first one that has any.
pub fn entries(bytes: &[u8]) -> Result<Vec<Entry>, Refusal> {
    Archive::open(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(|_| not_a_list())?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<String> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut entries = None;
    let mut unheaded = Vec::new();
    for name in names {
        let rows = rows(&mut workbook, &name)?;
        if let Some((at, _)) = columns::header(&rows) {
            let entries: &mut Vec<Entry> = entries.get_or_insert_default();
            entries.extend(columns::entries(&rows, at)?);
            within_rows(entries.len(), MAX_ROWS)?;
        } else if unheaded.is_empty() {
            unheaded = rows;
        }
    }
    let only_cell = |row: &Row| match row.filled_cells().collect::<Vec<_>>()[..] {
        [claim] => Ok(Entry { line: row.line, claim: claim.to_owned(), ..Entry::default() }),
        _ => Err(columns::no_claim_column()),
    };
    entries.map_or_else(|| unheaded.iter().map(only_cell).collect(), Ok)
}

/// Cell by cell, since one stray cell far away would make the whole sheet's grid enormous.
fn rows(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Row>, Refusal> {
    let mut rows: Vec<Row> = Vec::new();
    // A sheet that is a chart has no cells.
    let Ok(mut cells) = workbook.worksheet_cells_reader(sheet) else { return Ok(rows) };
    while let Some(cell) = cells.next_cell().map_err(|_| Refusal::damaged())? {
        let (line, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let text = text(cell.get_value().clone().into());
        if text.trim().is_empty() || column >= MAX_COLUMNS {
            continue;
        }
        if rows.last().is_none_or(|row| row.line != line) {
            if rows.len() > MAX_ROWS + HEADER_SEARCH_ROWS {
                break;
            }
            rows.push(Row { line, cells: Vec::new(), fault: None });
        }
        if let Some(row) = rows.last_mut() {
            row.cells.resize(column, String::new());
            row.cells.push(text);
        }
    }
    // A note to the right of the table is not a cell that overflowed.
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
    Ok(rows)
}

fn text(cell: Data) -> String {
    match cell {
        Data::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::Error(_) => String::new(),
        other => other.to_string(),
    }
}
