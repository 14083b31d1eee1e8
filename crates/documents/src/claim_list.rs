//! Lists of claims, as people really save them.

mod columns;
mod dates;
mod delimited;
mod json;
mod workbook;

use sourcebound_ports::{ClaimRow, Failure, FailureKind, ListedClaim, RawFile};

use crate::lines::{one_line, with_unix_line_ends};
use crate::refusal::{MB, Refusal, guarded, within_size};
use crate::{archive, decode};
use dates::DateColumn;

const MAX_LIST_BYTES: usize = 20 * MB;
const MAX_ROWS: usize = 10_000;

/// A row before its fields are checked.
#[derive(Default)]
struct Entry {
    /// As the user's editor or spreadsheet counts it.
    line: usize,
    id: String,
    id_is_number: bool,
    claim: String,
    date: String,
    speaker: String,
    place: String,
    fault: Option<Fault>,
}

/// What is wrong with a row, worded to follow "Row 7", and what to do about it.
type Fault = (&'static str, &'static str);

/// The claims in a CSV, TSV, .xlsx, JSON Lines or plain text file.
pub fn read_claim_list(file: RawFile) -> Result<Vec<ClaimRow>, Failure> {
    guarded(&file, read)
}

fn read(file: &RawFile) -> Result<Vec<ClaimRow>, Refusal> {
    within_size(file.bytes.len(), MAX_LIST_BYTES)?;
    let entries = entries(file)?;
    within_rows(entries.len(), MAX_ROWS)?;
    if entries.is_empty() {
        return Err(Refusal::bad_input("holds no claims", "Put one claim on each line or row."));
    }
    let dates = DateColumn::new(entries.iter().map(|entry| entry.date.as_str()));
    let rows = entries.iter().zip(1_usize..).map(|(entry, place)| ClaimRow {
        id: filled(&entry.id).unwrap_or_else(|| place.to_string()),
        id_is_number: entry.id_is_number,
        claim: entry.claim(dates),
    });
    Ok(rows.collect())
}

fn entries(file: &RawFile) -> Result<Vec<Entry>, Refusal> {
    archive::refuse_old_office(&file.bytes)?;
    if archive::is_archive(&file.bytes) {
        return workbook::entries(&file.bytes);
    }
    if file.bytes.starts_with(b"%PDF") {
        return Err(not_a_list());
    }
    let text = with_unix_line_ends(&decode::text(file)?);
    // Text copied from a chat keeps its code fence. The line stays, so that the others keep their numbers.
    let lines: Vec<&str> = text.lines().map(|line| if line.starts_with("```") { "" } else { line }).collect();
    if json::is_json(&lines) {
        json::entries(&lines)
    } else {
        delimited::entries(&lines, &decode::extension(file))
    }
}

fn within_rows(rows: usize, limit: usize) -> Result<(), Refusal> {
    if rows > limit { Err(Refusal::too_large(format_args!("more than {MAX_ROWS} rows"))) } else { Ok(()) }
}

fn not_a_list() -> Refusal {
    Refusal::bad_input(
        "is not a list of claims",
        "Use CSV, TSV, .xlsx, JSON Lines, or text with one claim on each line.",
    )
}

fn filled(cell: &str) -> Option<String> {
    Some(one_line(cell)).filter(|cell| !cell.is_empty())
}

impl Entry {
    fn claim(&self, dates: DateColumn) -> Result<ListedClaim, Failure> {
        let refuse = |(problem, next_step): (&str, &str)| {
            Failure::new(FailureKind::BadInput, format!("Row {} {problem}.", self.line), next_step)
        };
        self.fault.map_or(Ok(()), |fault| Err(refuse(fault)))?;
        let text =
            filled(&self.claim).ok_or_else(|| refuse(("has no claim", "Fill it in, or remove the row.")))?;
        let date = dates.read(&self.date).map_err(|error| {
            let date = sourcebound_text::shorten(&self.date, 40);
            refuse((
                &format!("has the date “{date}”, which {error}"),
                "Write it as year-month-day, such as 2024-01-31.",
            ))
        })?;
        Ok(ListedClaim { text, date, speaker: filled(&self.speaker), place: filled(&self.place) })
    }
}
