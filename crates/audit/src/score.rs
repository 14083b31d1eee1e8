//! Joins the model's reading and the overlap of words into one probability of support.

use sourcebound_ports::Entailment;

use crate::case::Case;
use crate::rules::Review;

// The adapter is trained with these two added to its entailment logit, so it learns what overlap gets wrong.
const COVERAGE: f32 = 4.0;
const MISSING_NAMES: f32 = -1.5;
/// The coverage that says nothing either way.
const USUAL_COVERAGE: f32 = 0.65;

// `training/calibrate.py` fits these on rows that the adapter was not trained on.
const BIAS: f32 = 0.6;
const MODEL: f32 = 0.55;
const PRIOR: f32 = 1.0;

/// The least score of a supported sentence.
pub(crate) const SUPPORTED: f32 = 0.5;

/// What the words alone say for the sentence, in log odds.
pub(crate) fn prior(case: &Case, review: &Review) -> f32 {
    let coverage = f32::midpoint(case.coverage(), case.premise.passage_coverage);
    COVERAGE * (coverage - USUAL_COVERAGE) + MISSING_NAMES * review.missing_names
}

/// The model's reading with the prior added.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    /// The probability of support, where supported and unsupported sentences are equally common.
    pub score: f32,
    /// The model's own, of entailment against all else.
    pub log_odds: f32,
    pub neutral: f32,
    pub contradiction: f32,
}

impl Reading {
    pub fn new(model: Entailment, prior: f32) -> Self {
        const FLOOR: f32 = 1e-5;
        let entailment = model.entailment.max(FLOOR);
        let rest = (model.neutral + model.contradiction).max(FLOOR);
        let (log_odds, total) = ((entailment / rest).ln(), entailment * prior.exp() + rest);
        Self {
            score: 1.0 / (1.0 + (-BIAS - MODEL * log_odds - PRIOR * prior).exp()),
            log_odds,
            neutral: model.neutral / total,
            contradiction: model.contradiction / total,
        }
    }
}
