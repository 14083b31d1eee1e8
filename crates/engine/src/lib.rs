//! Research and writing: a command goes in and events come out.
//!
//! One pipeline serves with a language model and without. Each agent is a [`ask::Question`] for the model and,
//! where the on-device models can fill its role, a function beside it that does so.

mod ask;
mod assessment;
mod audit_text;
mod baseline;
mod case;
mod citations;
mod commands;
mod corrections;
mod credit;
mod finder;
mod held;
mod journal;
mod options;
mod pipeline;
mod quoting;
mod research;
mod retrieval;
mod run;
mod sentence_auditor;
mod sentence_pool;
mod sources;
pub mod spot;
mod typed;
mod verdict;
mod writing;

pub use baseline::verdict_from_memory;
pub use citations::CitationAuditor;
pub use commands::run;
pub use options::{Ablations, Options};
pub use retrieval::{Depth, Excerpt, Pool, Ranked, Retriever};
pub use run::Services;
