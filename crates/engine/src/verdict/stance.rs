//! The side that a passage takes on a claim, where the auditor is sure of it.

use sourcebound_report::{Assessment, Outcome, Side};

/// Some page repeats every false claim, so a headline asks more of a passage than a citation does.
const STATES: f32 = 0.85;
/// Below this, the source may only give another value that is true as well.
const SAYS_OTHERWISE: f32 = 0.7;

pub fn stance(assessment: &Assessment) -> Side {
    match assessment.outcome {
        Outcome::Supported if assessment.score >= STATES => Side::For,
        Outcome::Contradicted if assessment.contradiction >= SAYS_OTHERWISE => Side::Against,
        _ => Side::Context,
    }
}
