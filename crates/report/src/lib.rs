//! The event log of a check, and the report that it folds into.
//!
//! The log is the record. The live view, history and exports are all folds of it, and a person's correction
//! is one more event. Its serialised form is what users store, so a change to it needs a migration.

mod article;
mod cited_text;
mod command;
mod event;
mod fold;
mod preferences;
mod record;
mod report;
mod ruling;
mod source;
mod task;
mod trail;

pub use article::{Change, Citation, Role, Section, Sentence, SentenceId, SentenceState};
pub use command::{Command, Correction, Decision};
pub use event::{Event, Method};
pub use preferences::{Caps, Preferences};
pub use record::Record;
pub use report::{Report, Status};
pub use ruling::{Basis, Finding, PartVerdict, Ruling, Side, Tag, Verdict};
pub use source::{Passage, PassageId, Source, SourceId, host_of, is_web_address};
pub use task::{Claim, Framing, MAX_CLAIM_CHARS, MAX_TEXT_CHARS, Origin, Task};
pub use trail::{Agent, Fate, SearchRecord, Stage, Step};
