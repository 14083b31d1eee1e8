//! The auditor's working result, as it is stored.

use sourcebound_audit::{Judgement, Objection, Rule, Support, VERSION};
use sourcebound_report::{Assessment, Defect, DefectKind, Outcome, Working};

pub fn assessment_of(judgement: &Judgement) -> Assessment {
    let outcome = match judgement.support {
        Support::Supported => Outcome::Supported,
        Support::Partial => Outcome::Partial,
        Support::Unsupported => Outcome::Unsupported,
        Support::Contradicted => Outcome::Contradicted,
        Support::Unaudited => Outcome::Unaudited,
    };
    Assessment {
        outcome,
        score: judgement.score,
        contradiction: judgement.contradiction,
        lacking: judgement.lacking.clone(),
        defects: judgement.objections.iter().map(defect_of).collect(),
        auditor: VERSION.to_owned(),
        working: judgement.working.clone().map(|working| Working { cells: working.cells, sum: working.sum }),
    }
}

fn defect_of(objection: &Objection) -> Defect {
    let kind = match objection.rule {
        Rule::Number => DefectKind::Number,
        Rule::Date => DefectKind::Date,
        Rule::Name => DefectKind::Name,
        Rule::Negation => DefectKind::Negation,
        Rule::Meaning => DefectKind::Meaning,
        Rule::Hedge => DefectKind::Hedge,
        Rule::Allegation => DefectKind::Allegation,
        Rule::Debunked => DefectKind::Debunked,
        Rule::Quotation => DefectKind::Quotation,
        Rule::Language => DefectKind::Language,
        Rule::Length => DefectKind::Length,
    };
    Defect { kind, reason: objection.reason.clone(), conflict: objection.conflict }
}
