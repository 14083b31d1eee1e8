//! A sentence, with the part of the evidence that bears on it.

use std::ops::Range;
use std::rc::Rc;

use sourcebound_text::sentences;

use crate::Evidence;
use crate::parsed_text::{Library, ParsedText};
use crate::premise::{Line, Premise};
use crate::statement::Statement;

/// How far before a line its speaker is looked for.
const LOOK_BACK_BYTES: usize = 600;
/// How far after a line a denial is looked for: a few paragraphs.
const LOOK_AHEAD_BYTES: usize = 2000;

pub(crate) struct Pairing<'a> {
    pub sentence: Statement<'a>,
    pub evidence: &'a [Evidence<'a>],
    pub premise: Premise<'a>,
    /// Each whole passage, and each title.
    pub passages: Vec<Rc<ParsedText>>,
    pub library: &'a Library,
    items: Vec<usize>,
}

/// The line that has most of the sentence, and the sentences around it, cited or not.
pub(crate) struct Place<'a> {
    pub evidence: usize,
    pub title: Statement<'a>,
    pub line: Statement<'a>,
    /// Nearest first.
    pub before: Vec<Statement<'a>>,
    pub after: Vec<Statement<'a>>,
    /// The share of the sentence's terms that the line has.
    pub coverage: f32,
}

impl<'a> Pairing<'a> {
    /// Uses only the items of `evidence` that `items` names.
    pub fn new(
        sentence: &'a str,
        evidence: &'a [Evidence<'a>],
        items: &[usize],
        library: &'a Library,
    ) -> Self {
        let sentence = Statement::whole(sentence);
        let premise = Premise::select(&sentence, evidence, items, library);
        let texts = items
            .iter()
            .map(|&item| &evidence[item])
            .flat_map(|item| [&item.text[item.passage.clone()], item.title]);
        let passages = texts.map(|text| library.read(text)).collect();
        Self { sentence, evidence, premise, passages, library, items: items.to_vec() }
    }

    /// Drops the lines that are only context, for a second and cheaper look at part of a sentence.
    pub fn narrowed(mut self) -> Self {
        self.premise.lines.retain(|line| line.is_key);
        self
    }

    pub fn lines(&self) -> impl Iterator<Item = &Statement<'a>> + Clone {
        self.premise.lines.iter().map(|line| &line.statement)
    }

    pub fn items(&self) -> impl Iterator<Item = &Evidence<'a>> {
        self.items.iter().map(|&item| &self.evidence[item])
    }

    /// The share of the sentence's terms that the premise has.
    pub fn coverage(&self) -> f32 {
        self.premise.covered.len() as f32 / self.sentence.terms.len().max(1) as f32
    }

    pub fn place(&self) -> Option<Place<'a>> {
        let coverage = |line: &Line| self.sentence.share_in(&line.statement);
        let best = self.premise.lines.iter().rev().max_by(|a, b| coverage(a).total_cmp(&coverage(b)))?;
        let Evidence { title, text, .. } = self.evidence[best.evidence];
        let found = &best.statement.range;
        let start = text.floor_char_boundary(found.start.saturating_sub(LOOK_BACK_BYTES));
        let end = text.ceil_char_boundary(found.end + LOOK_AHEAD_BYTES);
        let around: Vec<Range<usize>> = sentences(&text[start..end])
            .into_iter()
            .map(|range| range.start + start..range.end + start)
            .collect();
        // A passage may start or end inside a sentence, and the rest of it may turn its meaning.
        let first = around.iter().position(|range| range.end > found.start)?;
        let last = around.iter().rposition(|range| range.start < found.end)?;
        let read = |range: &Range<usize>| Statement::new(text, range.clone());
        Some(Place {
            evidence: best.evidence,
            title: Statement::whole(title),
            line: read(&(around[first].start..around[last].end)),
            before: around[..first].iter().rev().take(3).map(read).collect(),
            after: around[last + 1..].iter().take(12).map(read).collect(),
            coverage: coverage(best),
        })
    }
}

impl Place<'_> {
    /// The other lines of the premise.
    pub fn others<'c>(&self, pairing: &'c Pairing) -> impl Iterator<Item = &'c Statement<'c>> {
        let is_other = |line: &&Line| {
            line.evidence != self.evidence || !self.line.range.contains(&line.statement.range.start)
        };
        pairing.premise.lines.iter().filter(is_other).map(|line| &line.statement)
    }
}
