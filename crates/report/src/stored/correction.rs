use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sourcebound_ports::{Document, Failure, FailureKind};

use super::task::within;
use crate::{MAX_CLAIM_CHARS, PassageId, SentenceId, SourceId, Verdict};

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
