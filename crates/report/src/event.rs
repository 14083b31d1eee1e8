use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sourcebound_ports::{Failure, Hit, Usage};

use crate::{Correction, Framing, Passage, PassageId, Ruling, Sentence, Source, Stage, Step, Task};

/// What a check ran with. It holds no key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub language_model: Option<String>,
    pub searches: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Started {
        task: Box<Task>,
        method: Method,
        at: Timestamp,
    },
    /// The pipeline runs again from the top. Sources and remembered replies make its finished steps free.
    Resumed {
        method: Method,
    },
    StageStarted(Stage),
    StageFinished {
        stage: Stage,
        millis: u64,
    },
    Framed(Framing),
    Stepped(Step),
    EarlierCheckFound(Hit),
    SourceAdded(Source),
    PassageAdded(Passage),
    /// The passages that bear on the claim, best first. It replaces the list before it.
    EvidenceListed(Vec<PassageId>),
    Ruled(Ruling),
    /// The whole draft so far, as it streams in, without citation markers. It is never stored.
    Drafting(String),
    Drafted(Vec<Sentence>),
    /// Replaces the sentence with the same id.
    Audited(Sentence),
    Spent(Usage),
    /// The reply to a paid request, by the request's hash.
    Remembered {
        key: String,
        reply: String,
    },
    /// This and the events up to the next correction are one step for `Undone`.
    Corrected {
        correction: Correction,
        at: Timestamp,
    },
    Undone,
    /// The log came from a file, so its audit counts for nothing until it is done again.
    Imported {
        at: Timestamp,
    },
    Failed(Failure),
    Cancelled,
    Finished,
}

impl Event {
    pub fn is_stored(&self) -> bool {
        !matches!(self, Self::Drafting(_))
    }

    /// No more events follow from the command that gave this one.
    pub fn ends_run(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::Cancelled | Self::Finished)
    }
}
