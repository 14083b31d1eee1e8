//! Finds the header of a table, and reads the rows under it.

use sourcebound_text::Phrases;

use super::{Entry, Fault};
use crate::refusal::Refusal;

/// A title and export details may stand above the header.
pub const HEADER_SEARCH_ROWS: usize = 30;

/// The names of each field, best first, in lower case and without spaces.
const CLAIM: Phrases = Phrases(
    "claim|claims|claimtext|claimreviewed|statement|statements|assertion|sentence|text|behauptung|\
     aussage|affirmation|afirmación",
);
const ID: Phrases = Phrases("id|idno|claimid|claimno|claimnumber|ref|refno|reference|referenceno");
const DATE: Phrases = Phrases("date|claimdate|dateofclaim|datemade|datesaid|when|datum|fecha");
const SPEAKER: Phrases = Phrases("speaker|claimant|saidby|who|author");
const PLACE: Phrases = Phrases("place|location|country");

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    pub fault: Option<Fault>,
}

impl Row {
    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }
}

/// Where each field stands among the names of columns or JSON keys.
pub struct Columns {
    claim: Option<usize>,
    pub id: Option<usize>,
    date: Option<usize>,
    speaker: Option<usize>,
    place: Option<usize>,
    has_two_claims: bool,
}

impl Columns {
    pub fn new<'a>(names: impl Iterator<Item = &'a String>) -> Self {
        let plain = |name: &String| {
            // "Claim #" numbers the claims, and does not hold them.
            let number = if name.contains(['#', '№']) { "no" } else { "" };
            let name = name.split('(').next().unwrap_or_default();
            name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "") + number
        };
        let names: Vec<String> = names.map(plain).collect();
        let find =
            |known: Phrases| known.entries().find_map(|known| names.iter().position(|name| name == known));
        let claim = find(CLAIM);
        let has_two_claims = claim.is_some_and(|first| names[first + 1..].contains(&names[first]));
        Self {
            claim,
            id: find(ID),
            date: find(DATE),
            speaker: find(SPEAKER),
            place: find(PLACE),
            has_two_claims,
        }
    }

    pub fn known(&self) -> usize {
        [self.claim, self.id, self.date, self.speaker, self.place].iter().flatten().count()
    }

    pub fn entry(&self, line: usize, cells: &[String]) -> Entry {
        let cell = |column: Option<usize>| column.and_then(|at| cells.get(at)).cloned().unwrap_or_default();
        let claim = cell(self.claim);
        let is_figure = claim.trim().parse::<f64>().is_ok_and(f64::is_finite);
        Entry {
            line,
            id: cell(self.id),
            claim,
            fault: is_figure.then_some(("has a number for a claim", "Write the claim as text.")),
            date: cell(self.date),
            speaker: cell(self.speaker),
            place: cell(self.place),
            ..Entry::default()
        }
    }
}

/// The header's place among the rows, and how well it fits. A title such as "Claims" fits less well.
pub fn header(rows: &[Row]) -> Option<(usize, (usize, usize))> {
    let candidates = rows.iter().take(HEADER_SEARCH_ROWS).enumerate().filter_map(|(index, row)| {
        let columns = Columns::new(row.cells.iter());
        Some((index, (columns.known(), row.filled_cells().count()), columns.claim?))
    });
    let best = candidates.reduce(|best, next| {
        let ((best_at, best_fit, claims), (next_at, next_fit, _)) = (best, next);
        let is_better = if best_fit.1 == 1 {
            // Below a single cell, an equal one is a repeat, unless nothing stands between them.
            next_fit > best_fit || next_fit == best_fit && next_at == best_at + 1
        } else {
            // A claim's own row may have a cell such as "statement".
            let holds_claim = rows[next_at].cells.get(claims).is_some_and(|cell| cell.trim().contains(' '));
            next_fit.0 > best_fit.0 || next_fit > best_fit && !holds_claim
        };
        if is_better { next } else { best }
    });
    best.map(|(at, fit, _)| (at, fit))
}

/// The rows under the header at `at`. Rows are not empty.
pub fn entries(rows: &[Row], at: usize) -> Result<Vec<Entry>, Refusal> {
    let header = &rows[at];
    let columns = Columns::new(header.cells.iter());
    if columns.has_two_claims {
        return Err(Refusal::bad_input(
            "has two columns of claims with the same name",
            "Rename or remove one.",
        ));
    }
    let entry = |row: &Row| {
        let overflows = row.cells.iter().skip(header.cells.len()).any(|cell| !cell.trim().is_empty());
        let overflow = (
            "has more cells than the header",
            "Put quotation marks around a claim that holds the separator.",
        );
        let entry = columns.entry(row.line, &row.cells);
        Entry { fault: row.fault.or(overflows.then_some(overflow)).or(entry.fault), ..entry }
    };
    Ok(rows[at + 1..].iter().filter(|row| row.cells != header.cells).map(entry).collect())
}

pub fn no_claim_column() -> Refusal {
    Refusal::bad_input(
        "has several columns, and none is named “claim”",
        "Put “claim” above the column of claims.",
    )
}
