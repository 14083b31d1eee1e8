use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Working;

/// A passage to judge a sentence against.
#[derive(Clone, Debug)]
pub struct Evidence<'a> {
    pub title: &'a str,
    /// The whole source, so that a denial or a speaker just outside the passage is still seen.
    pub text: &'a str,
    /// The bytes of `text` that are cited. It may be all of a long source.
    pub passage: Range<usize>,
    /// When the source was published, which tells what its "last year" means. A dateline serves too.
    pub year: Option<u32>,
}

impl<'a> Evidence<'a> {
    /// Cites all of an undated source.
    pub fn whole(title: &'a str, text: &'a str) -> Self {
        Self { title, text, passage: 0..text.len(), year: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    Supported,
    Partial,
    Unsupported,
    Contradicted,
    Unaudited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Number,
    Date,
    Name,
    Negation,
    Hedge,
    Allegation,
    Debunked,
    Quotation,
    Language,
    Length,
    /// The model's own finding, which no rule explains.
    Meaning,
}

/// What a rule found, such as "the source says 14%, not 40%".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Objection {
    pub rule: Rule,
    pub reason: String,
    /// The source states something else, rather than saying nothing.
    pub conflict: bool,
}

/// The words of one piece of evidence that bear on the sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// An index into the evidence that was given.
    pub evidence: usize,
    /// Bytes of that evidence's `text`.
    pub range: Range<usize>,
}

/// The auditor's result for one sentence. No other crate can construct one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Judgement {
    pub support: Support,
    /// From 0 to 1: how strongly the evidence supports the whole sentence.
    pub score: f32,
    /// From 0 to 1: how surely the evidence says otherwise. Another value that could be true as well scores
    /// less than one that excludes the sentence's.
    #[serde(default)]
    pub contradiction: f32,
    /// Best first. Given for a failed sentence too, as the closest words.
    pub quotes: Vec<Quote>,
    /// Byte ranges of the sentence that the evidence does not bear out.
    pub lacking: Vec<Range<usize>>,
    #[serde(rename = "findings")]
    pub objections: Vec<Objection>,
    /// Where code settled it against a table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub working: Option<Working>,
}

impl Judgement {
    pub(crate) fn new(support: Support, score: f32, quotes: Vec<Quote>) -> Self {
        Self {
            support,
            score,
            contradiction: if support == Support::Contradicted { 1.0 } else { 0.0 },
            quotes,
            lacking: Vec::new(),
            objections: Vec::new(),
            working: None,
        }
    }

    /// How the source differs, such as "the source says 14%, not 40%", where that can be named.
    pub fn difference(&self) -> Option<&str> {
        let names_it = |objection: &&Objection| {
            objection.conflict
                && matches!(objection.rule, Rule::Number | Rule::Date | Rule::Name | Rule::Negation)
        };
        self.objections.iter().find(names_it).map(|objection| objection.reason.as_str())
    }
}
