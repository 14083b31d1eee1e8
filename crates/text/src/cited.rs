//! Reads a text that cites its sources, such as a chatbot's answer or a Markdown draft.

mod labels;
mod line;
mod source_list;
mod write;

use std::collections::HashMap;

use crate::sentences;
use line::{Line, read_line};
pub use write::cite_addresses;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CitedText {
    pub sentences: Vec<CitedSentence>,
    /// The source list, footnotes and link definitions, in order.
    pub references: Vec<Reference>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CitedSentence {
    /// Without markers or Markdown.
    pub text: String,
    /// In order, each once.
    pub markers: Vec<Marker>,
    pub starts_paragraph: bool,
    pub is_heading: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    /// "1" for `[1]`, `[^1]` and `¹`; "P3" for `[P3]`; a name for `(source: Annual report)`.
    Label(String),
    /// Always http or https.
    Url(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    /// As in `Marker::Label`. An entry of an unnumbered list has its position, counted from 1.
    pub label: String,
    pub url: Option<String>,
    /// May be empty.
    pub title: String,
}

/// No sentence has more sources. Ignoring the rest keeps reading linear.
const MAX_MARKERS: usize = 50;
/// A table's header is repeated on each of its rows.
const MAX_HEADER_BYTES: usize = 400;

/// Labels that the text defines, by their lower-cased spelling.
type Defined = HashMap<String, String>;

pub fn read_cited(text: &str) -> CitedText {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let (body, references) = source_list::split_off(lines.map(str::trim).collect());
    let defined: Defined =
        references.iter().map(|entry| (entry.label.to_lowercase(), entry.label.clone())).collect();
    let mut cited = CitedText { sentences: Vec::new(), references };
    for block in blocks(&body) {
        cited.add(read_line(&block.text, &defined), block.is_heading);
    }
    cited
}

impl CitedText {
    fn add(&mut self, line: Line, is_heading: bool) {
        let mut ranges = sentences(&line.text);
        ranges.retain(|range| line.text[range.clone()].contains(char::is_alphanumeric));
        let first = self.sentences.len();
        self.sentences.extend(ranges.iter().enumerate().map(|(index, range)| CitedSentence {
            text: line.text[range.clone()].to_owned(),
            markers: Vec::new(),
            starts_paragraph: index == 0,
            is_heading,
        }));
        for (offset, marker) in line.markers {
            // A marker between two sentences, or alone on its line, belongs to the sentence before it.
            let begun = ranges.partition_point(|range| range.start < offset).max(ranges.len().min(1));
            let sentence = (first + begun).checked_sub(1).and_then(|index| self.sentences.get_mut(index));
            if let Some(CitedSentence { markers, .. }) = sentence
                && markers.len() < MAX_MARKERS
                && !markers.contains(&marker)
            {
                markers.push(marker);
            }
        }
    }
}

struct Block {
    text: String,
    is_heading: bool,
}

/// Paragraphs, headings, list items and table rows, with lines that were wrapped in mid-sentence joined.
fn blocks(lines: &[&str]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut open = false;
    let mut header: Vec<&str> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let line = line.trim_start_matches(['>', ' ']);
        if !line.starts_with('|') {
            header.clear();
        } else if line.len() <= MAX_HEADER_BYTES && is_rule_above_row(&lines[index + 1..]) {
            header = cells(line).collect();
            continue;
        }
        if line.starts_with("```") || !line.contains(char::is_alphanumeric) {
            open = false;
            continue;
        }
        let heading = heading(line);
        let text = heading.unwrap_or_else(|| without_bullet(line));
        match blocks.last_mut() {
            Some(block) if open && text.len() == line.len() && wraps(&block.text, line) => {
                block.text.push(' ');
                block.text.push_str(line);
            }
            _ if line.starts_with('|') => blocks.push(Block { text: row(line, &header), is_heading: false }),
            _ => blocks.push(Block { text: text.to_owned(), is_heading: heading.is_some() }),
        }
        open = heading.is_none() && !line.starts_with('|');
    }
    blocks
}

fn is_rule_above_row(below: &[&str]) -> bool {
    matches!(below, [rule, row, ..] if rule.contains('-') && row.starts_with('|')
        && rule.chars().all(|c| "|-: ".contains(c)))
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split('|').skip(1).map(str::trim)
}

/// Each cell under its column's name, so that the row can be audited alone: "Year: 2023; Growth: 4%".
fn row(line: &str, header: &[&str]) -> String {
    let filled = cells(line).enumerate().filter(|(_, cell)| !cell.is_empty());
    let named = filled.map(|(column, cell)| match header.get(column).filter(|name| !name.is_empty()) {
        Some(name) if cell.contains(char::is_alphanumeric) && !is_source_column(name) => {
            format!("{name}: {cell}")
        }
        _ => cell.to_owned(),
    });
    named.collect::<Vec<_>>().join("; ")
}

/// Its cells are markers, which leave no words behind.
fn is_source_column(name: &str) -> bool {
    let name = name.trim_matches('*').to_lowercase();
    line::POINTERS.has(&name)
}

fn wraps(before: &str, line: &str) -> bool {
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    let dangles = last_word.ends_with(',') || crate::is_stop_word(last_word);
    dangles || line.starts_with(char::is_lowercase) && !before.ends_with(['.', '!', '?', ':'])
}

/// `## Heading`, or a line in bold that is no sentence.
fn heading(line: &str) -> Option<&str> {
    let after_hashes = line.trim_start_matches('#');
    if after_hashes.len() < line.len() && after_hashes.starts_with(' ') {
        return Some(after_hashes.trim_end_matches('#').trim());
    }
    let bold = line.trim_end_matches(':').strip_prefix("**")?.strip_suffix("**")?;
    (!bold.contains(['*', '[']) && !bold.ends_with('.')).then(|| bold.trim_end_matches(':'))
}

fn without_bullet(line: &str) -> &str {
    let bulleted = line.strip_prefix(['-', '*', '+', '•', '–']).filter(|rest| rest.starts_with([' ', '\t']));
    bulleted.or_else(|| numbered(line).map(|(_, rest)| rest)).map_or(line, str::trim_start)
}

/// The number and the rest of `1. Text` or `1) Text`.
fn numbered(line: &str) -> Option<(&str, &str)> {
    let digits = line.find(|c: char| !c.is_ascii_digit()).filter(|digits| (1..=3).contains(digits))?;
    let rest = line[digits..].strip_prefix(['.', ')']).filter(|rest| rest.starts_with([' ', '\t']))?;
    Some((&line[..digits], rest))
}

#[cfg(test)]
mod tests;
