//! Judges whether a passage supports a sentence.
//!
//! [`Auditor::judge`] finds the few sentences of the evidence that bear on the sentence, runs the rules over
//! them, and asks an entailment model only where the rules leave the answer open.

mod auditor;
mod cache;
mod clauses;
mod dates;
mod figures;
mod judgement;
mod pairing;
mod parsed_text;
mod premise;
mod rules;
mod score;
mod statement;
mod tables;
mod weighing;

pub use auditor::{Auditor, ModelInput};
pub use figures::{Bound, Figure, Unit, figures};
pub use judgement::{Evidence, Judgement, Objection, Quote, Rule, Support};

/// The release, and a digest of the rules and the weights.
pub const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("AUDITOR_DIGEST"));
pub use tables::{Working, deciding_rows, judge_by_tables};
