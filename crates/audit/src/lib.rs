//! Judges whether a passage supports a sentence.

mod judgement;

pub use judgement::{Evidence, Finding, Judgement, Quote, Rule, Support};
