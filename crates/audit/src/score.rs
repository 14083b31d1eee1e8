//! Joins the model's reading and the overlap of words into one probability of support.

use serde::Serialize;
use sourcebound_ports::Entailment;

use crate::case::Case;
use crate::clauses::longest_gap;
use crate::rules::Review;

// `training/calibrate.py` fits these on rows that the adapter was not trained on.
const BIAS: f32 = -1.0;
const MODEL: f32 = 0.6;
const COVERAGE: f32 = 2.0;
const MISSING_NAMES: f32 = -1.5;
const ADDED_DETAIL: f32 = 0.0;

/// The least score of a supported sentence.
pub(crate) const SUPPORTED: f32 = 0.5;

/// What the words alone say about a sentence and its premise. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Signals {
    /// The share of the sentence's terms in the premise, averaged with their share in the whole passages.
    pub coverage: f32,
    /// The share of the words of its names that the passages lack.
    pub missing_names: f32,
    /// 1 where it follows the source closely but for one run of words.
    pub added_detail: f32,
}

impl Signals {
    pub(crate) fn new(case: &Case, review: &Review) -> Self {
        let gap = longest_gap(case);
        let missing = case.sentence.terms.len() - case.premise.covered.len();
        let is_added = gap >= 2 && missing <= gap + 1 && case.premise.covered.len() >= gap.max(3);
        Self {
            coverage: f32::midpoint(case.coverage(), case.premise.passage_coverage),
            missing_names: review.missing_names,
            added_detail: f32::from(u8::from(is_added)),
        }
    }

    pub(crate) fn score(self, reading: Entailment) -> f32 {
        let odds = BIAS
            + MODEL * log_odds(reading)
            + COVERAGE * self.coverage
            + MISSING_NAMES * self.missing_names
            + ADDED_DETAIL * self.added_detail;
        1.0 / (1.0 + (-odds).exp())
    }
}

pub(crate) fn log_odds(reading: Entailment) -> f32 {
    const FLOOR: f32 = 1e-4;
    (reading.entailment.max(FLOOR) / (reading.neutral + reading.contradiction).max(FLOOR)).ln()
}
