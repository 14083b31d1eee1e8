//! What was proposed, and what the auditor made of it: all that a ruling is settled from.

use serde::{Deserialize, Serialize};

use crate::{Assessment, Caution, PassageId, Sentence, Tag, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    pub proposer: Proposer,
    pub findings: Vec<Finding>,
    /// What went wrong on the way to it, such as a search that failed. It holds whatever the verdict.
    pub circumstances: Vec<Caution>,
    /// Every search was answered, and nothing in the answers bears on the claim.
    pub found_no_record: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proposer {
    LanguageModel(ModelAnswer),
    /// The on-device models, whose findings are the sources' own words.
    Sources,
    /// No page was kept, so the language model was not asked for a verdict.
    Nobody,
}

/// What the language model said. No audit and no rejection changes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelAnswer {
    pub model: String,
    /// One for each of `Framing::parts`.
    pub verdicts: Vec<Verdict>,
    pub tag: Option<Tag>,
    pub sums: Vec<Sum>,
    /// What evidence is still lacking, in its own words. It may be empty.
    pub missing: String,
    /// The parts that the claim is made to assert. The others are background.
    #[serde(default)]
    pub points: Vec<usize>,
    /// `None` in format 1, which asked for none.
    #[serde(default)]
    pub second_opinion: Option<SecondOpinion>,
}

/// What the model said afresh, on seeing only the claim and the passages behind the findings that passed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SecondOpinion {
    /// It was right on the statements that were put in to test it.
    pub is_reliable: bool,
    /// One for each of `Framing::parts`.
    pub parts: Vec<Opinion>,
    /// On the claim unsplit, where it has several parts.
    pub whole: Option<Verdict>,
    pub tag: Option<Tag>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    pub verdict: Verdict,
    pub rests_on: Vec<PassageId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    For,
    Against,
    Context,
}

/// One thing that the evidence shows, audited as any sentence is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub statement: Sentence,
    pub side: Side,
    /// An index into `Framing::parts`.
    pub part: usize,
    /// It is given as the reason for the verdict of its part.
    pub deciding: bool,
    pub bearings: Vec<Bearing>,
}

/// How what a finding takes from a passage bears on the part of the claim itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bearing {
    pub passage: PassageId,
    pub assessment: Assessment,
}

/// Arithmetic that a verdict needs, with the result that was given for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    pub operation: Operation,
    pub figures: Vec<f64>,
    pub result: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Total,
    Difference,
    Product,
    Quotient,
    /// The first as a percentage of the second.
    Share,
    /// The change from the first to the second, in percent.
    Change,
}

impl Proposal {
    pub fn new(proposer: Proposer, findings: Vec<Finding>) -> Self {
        Self { proposer, findings, circumstances: Vec::new(), found_no_record: false }
    }
}

impl Sum {
    /// What the figures really come to. `None` where the operation cannot be done on them.
    pub fn value(&self) -> Option<f64> {
        let value = match (self.operation, &self.figures[..]) {
            (Operation::Total, [_, _, ..]) => self.figures.iter().sum(),
            (Operation::Product, [_, _, ..]) => self.figures.iter().product(),
            (Operation::Difference, [a, b]) => a - b,
            (Operation::Quotient, [a, b]) => a / b,
            (Operation::Share, [a, b]) => a / b * 100.0,
            (Operation::Change, [a, b]) => (b - a) / a * 100.0,
            _ => return None,
        };
        Some(value).filter(|value: &f64| value.is_finite())
    }
}
