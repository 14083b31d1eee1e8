use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sourcebound_ports::{Document, Failure, FailureKind};

use crate::{Event, MAX_CLAIM_CHARS, PassageId, SentenceId, SourceId, Task, Verdict, task::within};

/// What the engine is asked to do. It answers with the events to append to the log, the last of which
/// ends the run. To cancel, drop the run and append `Cancelled`. To undo, append `Undone`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Start {
        task: Task,
        documents: Vec<Arc<Document>>,
    },
    /// Goes on after a failure, a cancel or a reload, without paying for finished steps again. A log that ends
    /// in `Imported` is audited again, which searches nothing and calls no language model.
    Resume {
        log: Vec<Event>,
    },
    Correct {
        log: Vec<Event>,
        correction: Correction,
    },
}

/// The person's last word.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    EditSentence {
        sentence: SentenceId,
        text: String,
    },
    AttachPassage {
        sentence: SentenceId,
        passage: PassageId,
    },
    /// Weighs the evidence again. It also continues a check that was stopped.
    AddSource(Arc<Document>),
    RejectSource(SourceId),
    SearchFurther {
        query: String,
    },
    /// `rating` is the newsroom's own name for the verdict, or the verdict's label.
    Overrule {
        verdict: Verdict,
        rating: String,
        note: String,
    },
}

impl Correction {
    pub fn validate(&self) -> Result<(), Failure> {
        let (name, text) = match self {
            Self::EditSentence { text, .. } => ("sentence", text),
            Self::SearchFurther { query } => ("search", query),
            Self::Overrule { rating, .. } => ("rating", rating),
            Self::AttachPassage { .. } | Self::AddSource(_) | Self::RejectSource(_) => return Ok(()),
        };
        if text.trim().is_empty() {
            return Err(Failure::new(FailureKind::BadInput, format!("The {name} is empty."), "Type one."));
        }
        within(name, text, 2 * MAX_CLAIM_CHARS, "Shorten it.")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub at: Timestamp,
    pub correction: Correction,
    /// Such as "Rejected the source “Annual report”."
    pub summary: String,
}
