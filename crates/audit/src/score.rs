//! Joins the model's estimate and the overlap of words into one probability of support.

use sourcebound_ports::Entailment;

use crate::pairing::Pairing;
use crate::rules::Review;

// `training/calibrate.py` fits these on rows that the adapter was not trained on.
const BIAS: f32 = 0.66;
const MODEL: f32 = 0.56;
const PRIORS: Priors = [0.44, -1.26];

/// The least score of a supported sentence.
pub(crate) const SUPPORTED: f32 = 0.5;

/// What is known without the model: the share of the sentence's terms that the source has, and the share of
/// its names that the source lacks.
pub(crate) type Priors = [f32; 2];

pub(crate) fn priors(pairing: &Pairing, review: &Review) -> Priors {
    let coverage = f32::midpoint(pairing.coverage(), pairing.premise.passage_coverage);
    [coverage, review.missing_names]
}

/// About the chance of support, where supported and unsupported sentences are equally common.
pub(crate) fn score(model: Entailment, priors: Priors) -> f32 {
    const FLOOR: f32 = 1e-5;
    let log_odds = (model.entailment.max(FLOOR) / (model.neutral + model.contradiction).max(FLOOR)).ln();
    let prior: f32 = priors.iter().zip(PRIORS).map(|(value, weight)| value * weight).sum();
    1.0 / (1.0 + (-(BIAS + MODEL * log_odds + prior)).exp())
}
