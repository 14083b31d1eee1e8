//! Settles a sentence against a table of figures, in code: a value, a change between two periods, a comparison of two
//! rows, or a highest or lowest.
//!
//! `layout` finds the labels that pick out each figure, `request` reads the sentence in their terms, and `operations`
//! does the sum. Every word of the sentence must be accounted for, and any doubt on the way settles nothing.

mod agreement;
mod amount;
mod label;
mod layout;
mod operations;
mod request;
mod setting;
mod sums;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use sourcebound_ports::{Document, Failure, Table};

use crate::{Auditor, Evidence, Judgement, Objection, Quote, Rule, Support};
use layout::Layout;
use request::Request;
use setting::Setting;

const MAX_SENTENCE_BYTES: usize = 600;
/// Rows further apart than this are not cited as one passage.
const MAX_PASSAGE_BYTES: usize = 500;

/// How code settled a sentence against a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Working {
    /// The bytes of each cell that was used, the one that decides first.
    pub cells: Vec<Range<usize>>,
    /// Such as "Eastport, Fires: 50 for 2019 and 40 for 2023; (40 − 50) ÷ 50 = −20%".
    pub sum: String,
}

struct Settled {
    holds: bool,
    /// By row and column.
    cells: Vec<(usize, usize)>,
    sum: String,
}

/// A document, and the bytes of it that are cited.
type Cited<'a> = (&'a Document, Range<usize>);

impl Auditor {
    /// As `judge`, with the document that each item of `evidence` is from.
    pub async fn judge_with_tables(
        &self,
        sentence: &str,
        evidence: &[Evidence<'_>],
        documents: &[&Document],
    ) -> Result<Judgement, Failure> {
        let cited = Vec::from_iter(
            documents.iter().zip(evidence).map(|(&document, item)| (document, item.passage.clone())),
        );
        match judge_by_tables(sentence, &cited) {
            Some(judgement) => Ok(judgement),
            None => Ok(restrain(sentence, documents, self.judge(sentence, evidence).await?)),
        }
    }
}

fn settle(sentence: &str, document: &Document, table: &Table) -> Option<Settled> {
    let layout = Layout::of(&document.text, table).filter(|_| sentence.len() <= MAX_SENTENCE_BYTES)?;
    let setting = Setting::of(document, table);
    operations::settle(&Request::read(sentence, &layout, &setting)?, &layout, &setting)
}

/// For each table that settles `sentence`, the lines of the rows that decide it. Keywords seldom find those rows.
pub fn deciding_rows(sentence: &str, document: &Document) -> Vec<Range<usize>> {
    let rows = |table: &Table| {
        let cells = settle(sentence, document, table)?.cells;
        let lines: Vec<_> = cells.iter().take(2).map(|&(row, _)| table.line(&document.text, row)).collect();
        let both = lines.iter().map(|line| line.start).min()?..lines.iter().map(|line| line.end).max()?;
        Some(if both.len() <= MAX_PASSAGE_BYTES { both } else { lines[0].clone() })
    };
    document.tables.iter().filter_map(rows).collect()
}

fn tables_in<'a>(document: &'a Document, passage: &Range<usize>) -> impl Iterator<Item = &'a Table> {
    document.tables.iter().filter(|table| overlap(&table.extent(&document.text), passage))
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// The judgement, where a cited row is among those that settle the sentence and no cited table disagrees.
pub fn judge_by_tables(sentence: &str, cited: &[Cited]) -> Option<Judgement> {
    let mut found = cited.iter().enumerate().flat_map(|(at, (document, passage))| {
        tables_in(document, passage).filter_map(move |table| {
            let settled = settle(sentence, document, table)?;
            let mut lines = settled.cells.iter().map(|&(row, _)| table.line(&document.text, row));
            let line = lines.find(|line| overlap(line, passage))?;
            let range = line.start.max(passage.start)..line.end.min(passage.end);
            let cells = settled
                .cells
                .iter()
                .filter_map(|&(row, column)| table.rows[row].get(column).cloned())
                .collect();
            Some((settled.holds, Quote { evidence: at, range }, Working { cells, sum: settled.sum }))
        })
    });
    let (holds, quote, working) = found.next()?;
    if found.any(|(other, ..)| other != holds) {
        return None;
    }
    let mut judgement = match holds {
        true => Judgement::new(Support::Supported, 1.0, vec![quote]),
        false => Judgement::new(Support::Contradicted, 0.0, vec![quote]),
    };
    let reason = format!("the table gives {}", working.sum);
    judgement.objections.extend((!holds).then_some(Objection { rule: Rule::Number, reason, conflict: true }));
    judgement.working = Some(working);
    Some(judgement)
}

/// The model reads a row as a bag of labels and figures. So it may not contradict a sentence from one, nor support a
/// sum, nor a figure that stands under another column than the one named.
fn restrain(sentence: &str, documents: &[&Document], judgement: Judgement) -> Judgement {
    let Some((quote, document)) =
        judgement.quotes.first().and_then(|quote| Some((quote, documents.get(quote.evidence)?)))
    else {
        return judgement;
    };
    let is_verbatim = document.text.get(quote.range.clone()).is_some_and(|words| sentence.contains(words));
    let layout = tables_in(document, &quote.range).find_map(|table| Layout::of(&document.text, table));
    let Some(layout) = layout.filter(|_| !is_verbatim) else { return judgement };
    let is_unsafe = match judgement.support {
        Support::Contradicted => true,
        Support::Supported | Support::Partial => {
            request::needs_sum(sentence, &layout) || request::misplaces(sentence, &layout, &quote.range)
        }
        _ => false,
    };
    if !is_unsafe {
        return judgement;
    }
    let reason = "it is not clear which row and column of the table are meant".to_owned();
    let objections = vec![Objection { rule: Rule::Number, reason, conflict: false }];
    Judgement {
        objections,
        lacking: judgement.lacking,
        ..Judgement::new(Support::Unsupported, 0.0, judgement.quotes)
    }
}
