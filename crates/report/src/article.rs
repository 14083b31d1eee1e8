use std::ops::Range;

use serde::{Deserialize, Serialize};
use sourcebound_audit::{Judgement, Support};

use crate::{Passage, PassageId};

/// An index into `Report::article`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SentenceId(pub usize);

/// The parts of an article, in the order in which they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Claim,
    Answer,
    Evidence,
    Against,
    Unknown,
    Ruling,
    /// The user's own text, which has no headings of ours.
    Body,
}

impl Section {
    pub fn heading(self) -> Option<&'static str> {
        match self {
            Self::Claim => Some("The claim"),
            Self::Answer => Some("The short answer"),
            Self::Evidence => Some("What the evidence shows"),
            Self::Against => Some("What cuts the other way"),
            Self::Unknown => Some("What is still unknown"),
            Self::Ruling => Some("The ruling"),
            Self::Body => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Fact,
    /// It states no fact of its own, so it needs no citation.
    Reasoning,
    /// A heading in the user's own text.
    Heading,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub id: SentenceId,
    pub section: Section,
    pub starts_paragraph: bool,
    /// Plain text, without citation markers.
    pub text: String,
    pub role: Role,
    pub citations: Vec<Citation>,
    /// `None` until the auditor has been there, and where it had nothing to read.
    pub judgement: Option<Judgement>,
    /// What the audit did to the draft.
    pub changes: Vec<Change>,
    /// Remarks beside the auditor's findings, such as "Marker [3] has no source."
    pub remarks: Vec<String>,
    pub edited_by_person: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub passage: PassageId,
    /// The bytes of the source's text to highlight.
    pub quote: Range<usize>,
    /// The result for this passage, or for it and the others that the sentence needs together.
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Added(PassageId),
    RemovedUnsupported(PassageId),
    RemovedRedundant(PassageId),
    /// The writer cited a passage id or address that it was never given.
    RefusedInvented(String),
    Rewritten {
        from: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SentenceState {
    Supported,
    PartlySupported,
    NotSupported,
    Contradicted,
    NotAudited,
    Reasoning,
}

impl SentenceState {
    pub fn of(judgement: Option<&Judgement>) -> Self {
        match judgement.map(|judgement| judgement.support) {
            Some(Support::Supported) => Self::Supported,
            Some(Support::Partial) => Self::PartlySupported,
            Some(Support::Unsupported) => Self::NotSupported,
            Some(Support::Contradicted) => Self::Contradicted,
            Some(Support::Unaudited) | None => Self::NotAudited,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Supported => "supported",
            Self::PartlySupported => "partly supported",
            Self::NotSupported => "not supported",
            Self::Contradicted => "contradicted",
            Self::NotAudited => "not audited",
            Self::Reasoning => "the writer's reasoning",
        }
    }

    /// The auditor read it and did not pass it.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::PartlySupported | Self::NotSupported | Self::Contradicted)
    }
}

impl Citation {
    pub fn state(&self) -> SentenceState {
        SentenceState::of(self.judgement.as_ref())
    }
}

impl Sentence {
    /// A sentence that the auditor has not seen. Its id is set when it joins an article.
    pub fn new(section: Section, role: Role, text: impl Into<String>) -> Self {
        Self {
            id: SentenceId(0),
            section,
            starts_paragraph: false,
            text: text.into(),
            role,
            citations: Vec::new(),
            judgement: None,
            changes: Vec::new(),
            remarks: Vec::new(),
            edited_by_person: false,
        }
    }

    pub fn state(&self) -> SentenceState {
        match self.role {
            Role::Fact => SentenceState::of(self.judgement.as_ref()),
            Role::Reasoning | Role::Heading => SentenceState::Reasoning,
        }
    }

    /// Why it has its state, in plain words.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let findings = self.judgement.iter().flat_map(|judgement| &judgement.objections);
        findings.map(|finding| finding.reason.as_str()).chain(self.remarks.iter().map(String::as_str))
    }

    pub(crate) fn forget_audit(&mut self) {
        self.judgement = None;
        self.citations.iter_mut().for_each(|citation| citation.judgement = None);
    }
}

impl From<&Passage> for Citation {
    /// A citation that the auditor has not seen.
    fn from(passage: &Passage) -> Self {
        Self { passage: passage.id, quote: passage.range.clone(), judgement: None }
    }
}
