//! The results of a batch, for a spreadsheet.

use sourcebound_ports::Failure;
use sourcebound_report::{Report, Status};

use crate::{provenance, references::Reference};

const COLUMNS: [&str; 11] = [
    "id",
    "claim",
    "verdict",
    "headline",
    "reason",
    "error",
    "audit",
    "sources",
    "archive_links",
    "article",
    "notice",
];

/// Excel holds 32,767 characters in a cell, and spills the rest into new rows.
const MAX_CELL_CHARS: usize = 30_000;

pub struct ResultsCsv(String);

impl ResultsCsv {
    /// It starts with a byte order mark, without which Excel does not read UTF-8.
    pub fn new() -> Self {
        Self(format!("\u{feff}{}", line(COLUMNS)))
    }

    pub fn row(&mut self, id: &str, claim: &str, outcome: Result<&Report, &Failure>) {
        let report = match outcome {
            Ok(report) => report,
            Err(failure) => {
                return self.0 += &line([id, claim, "", "", "", &failure.to_string(), "", "", "", "", ""]);
            }
        };
        let standing = report.standing();
        let standing = standing.as_ref();
        let error = match &report.status {
            _ if report.is_final() => String::new(),
            Status::Finished => String::new(),
            Status::Failed(failure) => failure.to_string(),
            Status::Running | Status::Cancelled => "This check did not finish.".to_owned(),
        };
        let references = Reference::all(report);
        let sources: Vec<&str> =
            references.iter().map(|source| source.url.unwrap_or(&source.title)).collect();
        let archives: Vec<&str> =
            references.iter().filter_map(|source| source.archive_url.as_deref()).collect();
        let mut notices: Vec<String> = standing.map(|standing| standing.basis.clone()).into_iter().collect();
        notices.push(provenance::whole_notice(report));
        self.0 += &line([
            id,
            claim,
            standing.map_or("", |standing| standing.verdict.key()),
            standing.map_or("", |standing| standing.words),
            standing.map_or("", |standing| &standing.reason),
            &error,
            &provenance::tally(report),
            &sources.join("\n"),
            &archives.join("\n"),
            &report.cited_text(),
            &notices.join(" "),
        ]);
    }

    /// The text since the last call, for a caller that writes as it goes.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.0)
    }

    pub fn finish(self) -> String {
        self.0
    }
}

impl Default for ResultsCsv {
    fn default() -> Self {
        Self::new()
    }
}

fn line(cells: [&str; COLUMNS.len()]) -> String {
    let mut writer = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    // Writing to memory cannot fail.
    _ = writer.write_record(cells.map(inert));
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// Puts an apostrophe before whatever could start a formula. A spreadsheet that expects semicolons or tabs
/// starts a new cell at each of them, and at each line break, even inside quotes.
fn inert(cell: &str) -> String {
    let mut text = String::with_capacity(cell.len());
    let mut could_start_cell = true;
    for c in sourcebound_text::shorten(cell, MAX_CELL_CHARS).chars() {
        if could_start_cell && "=+-@＝＋－＠".contains(c) {
            text.push('\'');
        }
        let is_skipped = c.is_whitespace() || c.is_control() || "\"\u{feff}".contains(c);
        could_start_cell = ";\t\r\n".contains(c) || (could_start_cell && is_skipped);
        text.push(c);
    }
    text
}
