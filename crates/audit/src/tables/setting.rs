//! What stands round a table and says what its figures are of: its caption, its notes and the document's title.

use sourcebound_ports::{Document, Table};
use sourcebound_text::{Phrases, Token, TokenKind, is_stop_word, tokens};

use super::label::{stem, year_of};

/// A longer line beside a table is prose.
const MAX_NOTE_BYTES: usize = 200;
const NOTE_OPENINGS: Phrases =
    Phrases("note*|all|figures|amounts|values|numbers|units|unit|in|(|source|£|$|€");
/// These do not narrow what is counted.
pub const GENERAL: Phrases = Phrases(
    "table|data|figures|statistics|number|numbers|total|totals|annual|yearly|monthly|recorded|reported|list|summary|\
     results|report|sheet|csv|tsv|xlsx|md|docx|html|txt|thousand*|million*|billion*|m|bn|year|years|historical|\
     council|company|enrolled|registered|employed",
);
/// These make each figure another thing than the count that its labels name.
pub const QUALIFIERS: Phrases = Phrases(
    "per|rate|chang|growth|share|averag|median|index|forecast|project|target|plan|cumul|increas|decreas",
);

pub struct Setting {
    /// The caption, and the notes above and below.
    pub notes: Vec<Token>,
    /// The runs of words that name something, such as "violent crime", as stems.
    pub caption_phrases: Vec<Vec<String>>,
    pub title_phrases: Vec<Vec<String>>,
    /// The one year that the caption or title gives.
    pub year: Option<String>,
}

impl Setting {
    pub fn of(source: &Document, table: &Table) -> Self {
        let (text, extent) = (source.text.as_str(), table.extent(&source.text));
        let above = text.get(..extent.start).unwrap_or_default().rsplit('\n').skip(1).take(2);
        let below = text.get(extent.end..).unwrap_or_default().split('\n').skip(1).take(2);
        let within = (0..table.rows.len())
            .rev()
            .take(3)
            .filter(|&row| table.cell(text, row, 1).is_empty())
            .map(|row| table.cell(text, row, 0));
        let is_note =
            |line: &&str| line.len() <= MAX_NOTE_BYTES && NOTE_OPENINGS.at(&tokens(line), 0).is_some();
        // A note just above the next table is that table's.
        let is_own = |line: &&str| {
            source.tables.iter().all(|other| std::ptr::eq(other, table) || !other.caption.contains(*line))
        };
        let notes: Vec<&str> = above
            .chain(below.filter(is_own))
            .chain(within)
            .filter(is_note)
            .chain([table.caption.as_str()])
            .collect();
        let year_in = |text: &str| {
            let mut years = tokens(text).into_iter().filter(|token| year_of(&token.text).is_some());
            Some((years.next()?.text, years.next().is_none()))
        };
        Self {
            notes: tokens(&notes.join(" · ")),
            caption_phrases: phrases(&table.caption),
            title_phrases: phrases(&source.title),
            year: year_in(&table.caption)
                .or_else(|| year_in(&source.title))
                .filter(|(_, is_only)| *is_only)
                .map(|(year, _)| year),
        }
    }
}

fn phrases(text: &str) -> Vec<Vec<String>> {
    let tokens = tokens(text);
    let is_break = |token: &Token| {
        token.kind != TokenKind::Word && token.text != "-" && token.text != "_"
            || is_stop_word(&token.text) && token.text != "not"
            || GENERAL.has(&token.text)
    };
    let stems = |run: &[Token]| {
        Vec::from_iter(
            run.iter().filter(|token| token.kind == TokenKind::Word).map(|token| stem(token.bare())),
        )
    };
    tokens.split(is_break).map(stems).filter(|phrase| !phrase.is_empty()).collect()
}
