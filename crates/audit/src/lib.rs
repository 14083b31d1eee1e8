//! Judges whether a passage supports a sentence.
//!
//! [`Auditor::judge`] finds the few sentences of the evidence that bear on the sentence, runs the rules over
//! them, and asks an entailment model only where the rules leave the answer open.

mod auditor;
mod cache;
mod case;
mod clauses;
mod dates;
mod figures;
mod judgement;
mod passage;
mod premise;
mod rules;
mod score;
mod statement;
mod tokens;
mod weighing;

pub use auditor::{Auditor, ModelInput};
pub use figures::{Figure, Unit, figures};
pub use judgement::{Evidence, Finding, Judgement, Quote, Rule, Support};
