//! Joins the model's estimate and the overlap of words into one probability of support.

use sourcebound_ports::Entailment;

use crate::pairing::Pairing;
use crate::rules::Review;

const COVERAGE: f32 = 4.0;
const MISSING_NAMES: f32 = -1.5;
/// The coverage that says nothing either way.
const USUAL_COVERAGE: f32 = 0.65;

// `training/calibrate.py` fits these on rows that the adapter was not trained on.
const BIAS: f32 = 0.74;
const MODEL: f32 = 0.12;
const PRIOR: f32 = 0.58;
const LEAST_LOG_ODDS: f32 = -2.5;
/// How fast the ceiling that the model sets on the score rises. It is slow, so that a high score needs a sure model.
const CEILING_SLOPE: f32 = 0.25;

/// The least score of a supported sentence.
pub(crate) const SUPPORTED: f32 = 0.5;

/// What the words alone say for the sentence, in log odds.
pub(crate) fn prior(pairing: &Pairing, review: &Review) -> f32 {
    let coverage = f32::midpoint(pairing.coverage(), pairing.premise.passage_coverage);
    prior_of_coverage(coverage) + MISSING_NAMES * review.missing_names
}

pub(crate) fn prior_of_coverage(coverage: f32) -> f32 {
    COVERAGE * (coverage - USUAL_COVERAGE)
}

/// The model's estimate with the prior added.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    /// About the chance of support, where supported and unsupported sentences are equally common.
    pub score: f32,
    /// The model's own, of entailment against all else.
    pub log_odds: f32,
    pub neutral: f32,
    pub contradiction: f32,
}

impl Estimate {
    pub fn new(model: Entailment, prior: f32) -> Self {
        const FLOOR: f32 = 1e-5;
        let entailment = model.entailment.max(FLOOR);
        let rest = (model.neutral + model.contradiction).max(FLOOR);
        let log_odds = (entailment / rest).ln();
        let blend = BIAS + MODEL * log_odds + PRIOR * prior;
        // A near miss has all the right words, so overlap may never outvote a model that is sure.
        let ceiling = CEILING_SLOPE * (log_odds - LEAST_LOG_ODDS);
        Self {
            score: 1.0 / (1.0 + (-blend.min(ceiling)).exp()),
            log_odds,
            neutral: model.neutral,
            contradiction: model.contradiction,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlap_tips_a_doubtful_model_but_not_a_sure_one() {
        let passes = |entailment: f32, prior| {
            let model = Entailment { entailment, neutral: 1.0 - entailment, contradiction: 0.0 };
            Estimate::new(model, prior).score >= SUPPORTED
        };
        assert!(passes(0.3, 1.0) && !passes(0.3, -1.5));
        assert!(!passes(0.03, 1.4) && passes(0.98, -2.0));
    }
}
