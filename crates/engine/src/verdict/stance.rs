//! The side that a passage takes on a claim, where the auditor is sure of it.

use sourcebound_report::{Assessment, DefectKind, Outcome, Side};

/// Some page repeats every false claim, so a headline asks more of a passage than a citation does.
const STATES_SCORE: f32 = 0.72;

pub fn stance(assessment: &Assessment) -> Side {
    match assessment.outcome {
        Outcome::Supported if assessment.score >= STATES_SCORE => Side::For,
        Outcome::Contradicted if conflict_in(assessment).is_some() => Side::Against,
        _ => Side::Context,
    }
}

/// NLI's own "contradiction" is wrong too often for a headline. The rules for figures and names are not.
pub fn conflict_in(assessment: &Assessment) -> Option<&str> {
    use DefectKind::{Date, Name, Number};
    let mut conflicts = assessment.defects.iter().filter(|defect| defect.conflict);
    conflicts.find(|defect| matches!(defect.kind, Number | Date | Name)).map(|defect| defect.reason.as_str())
}
