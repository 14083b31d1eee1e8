use serde::{Deserialize, Serialize};

use crate::Sentence;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    True,
    False,
    Mixed,
    Unknown,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::True, Self::False, Self::Mixed, Self::Unknown];

    pub fn label(self) -> &'static str {
        match self {
            Self::True => "True",
            Self::False => "False",
            Self::Mixed => "Mixed",
            Self::Unknown => "Not enough evidence",
        }
    }

    /// The name in files and on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::True => "true",
            Self::False => "false",
            Self::Mixed => "mixed",
            Self::Unknown => "unknown",
        }
    }
}

/// Who reached the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    LanguageModel,
    /// The on-device models, whose headline reports what a source says and does not rule.
    Sources,
    /// The user gave it, with the documents to write from.
    User,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tag {
    NoRecord,
    OutOfContext,
    Outdated,
    Satire,
    Conflict,
    Opinion,
    Prediction,
    Question,
}

impl Tag {
    pub fn label(self) -> &'static str {
        match self {
            Self::NoRecord => "No record found",
            Self::OutOfContext => "Out of context",
            Self::Outdated => "Outdated",
            Self::Satire => "Satire",
            Self::Conflict => "Sources conflict",
            Self::Opinion => "Opinion",
            Self::Prediction => "Prediction",
            Self::Question => "Question",
        }
    }

    /// Nothing was researched. `Claim::check_anyway` overrides that.
    pub fn is_uncheckable(self) -> bool {
        matches!(self, Self::Opinion | Self::Prediction | Self::Question)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    For,
    Against,
    Context,
}

/// One thing that the evidence shows, audited as any sentence is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub statement: Sentence,
    pub side: Side,
    /// An index into `Framing::parts`.
    pub part: usize,
    /// The verdict, or that of its part, falls if this finding does.
    pub deciding: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartVerdict {
    pub text: String,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub verdict: Verdict,
    pub basis: Basis,
    /// One sentence.
    pub reason: String,
    pub tag: Option<Tag>,
    pub findings: Vec<Finding>,
    /// One for each of `Framing::parts`, or none where nothing was ruled on.
    pub parts: Vec<PartVerdict>,
    /// How many independent sources the verdict rests on.
    pub independent_sources: usize,
    /// False where the auditor could not read the language, or has yet to go over an import.
    pub audited: bool,
    /// Sentences to show beside the verdict: what is missing, a single source, a sum that was redone.
    pub cautions: Vec<String>,
}

impl Ruling {
    pub fn new(verdict: Verdict, basis: Basis, reason: impl Into<String>) -> Self {
        Self {
            verdict,
            basis,
            reason: reason.into(),
            tag: None,
            findings: Vec::new(),
            parts: Vec::new(),
            independent_sources: 0,
            audited: true,
            cautions: Vec::new(),
        }
    }

    pub fn headline(&self) -> &'static str {
        if self.tag.is_some_and(Tag::is_uncheckable) {
            "Not a checkable claim"
        } else if (self.basis, self.tag) == (Basis::Sources, Some(Tag::Conflict)) {
            "Sources disagree"
        } else {
            self.label_for(self.verdict)
        }
    }

    /// The words for a verdict on this ruling's basis, such as that of one part.
    pub fn label_for(&self, verdict: Verdict) -> &'static str {
        match (self.basis, verdict) {
            (Basis::Sources, Verdict::True) => "A source states this",
            (Basis::Sources, Verdict::False) => "A source says otherwise",
            (_, verdict) => verdict.label(),
        }
    }
}
