//! Research and writing: a command goes in and events come out.
//!
//! One pipeline serves with a language model and without. Each agent is a [`ask::Question`] for the model and,
//! where the on-device models can fill its role, a function beside it that does so.

mod ask;
mod audit_text;
mod baseline;
mod case;
mod citations;
mod corrections;
mod held;
mod journal;
mod options;
mod pipeline;
mod research;
mod retrieval;
mod run;
mod sources;
pub mod spot;
mod verdict;
mod writing;

pub use baseline::verdict_from_memory;
pub use citations::CitationAuditor;
pub use options::{Ablations, Options};
pub use pipeline::run;
pub use retrieval::{Depth, Excerpt, Pool, Ranked, Retriever};
pub use run::Services;
