//! A language model's verdict stands only if its deciding finding passes the audit.

use sourcebound_audit::figures;
use sourcebound_report::{
    Basis, Caution, Finding, ModelAnswer, PartVerdict, Reason, Report, Ruling, SentenceState, Tag, Verdict,
};

use super::{
    cites_rejected,
    part::{Part, Settled, agrees},
    passes,
    sourcing::qualify,
};
use crate::{case::Case, spot::opens_with_pronoun, verdict::arithmetic::redo};

pub fn settle(case: &Case, answer: &ModelAnswer, proposed: &[Finding], report: &Report) -> Ruling {
    let (rejected, findings): (Vec<_>, Vec<_>) =
        proposed.iter().partition(|found| cites_rejected(report, found));
    let passed: Vec<&Finding> = findings.iter().copied().filter(|found| passes(&found.statement)).collect();
    let cited = figures_cited_by(&passed, report);
    let redone: Vec<Caution> = answer.sums.iter().map(|sum| redo(sum, &cited)).collect();

    let settle_part = |(at, text): (usize, &String)| {
        let proposed = answer.verdicts.get(at).copied().unwrap_or(Verdict::Unknown);
        if opens_with_pronoun(case.text()) {
            return Settled::withheld(Reason::Unnamed);
        } else if rejected.iter().any(|finding| finding.part == at && finding.deciding) {
            return Settled::withheld(Reason::DecidingFindingRejected);
        } else if redone.iter().any(|sum| !matches!(sum, Caution::SumRedone(_))) {
            return Settled::withheld(Reason::SumFailed);
        }
        let findings = passed.iter().copied().filter(|finding| finding.part == at).collect();
        Part { text, proposed, findings, tag: answer.tag, sums: &answer.sums, report }.settle()
    };
    let parts: Vec<Settled> = case.framing.parts.iter().enumerate().map(settle_part).collect();

    let verdict = overall(parts.iter().map(|part| part.verdict));
    let mut ruling = Ruling::new(verdict, Basis::LanguageModel, reason_for(verdict, &parts));
    ruling.findings = findings.into_iter().cloned().collect();
    ruling.parts = (case.framing.parts.iter().zip(&parts))
        .map(|(text, part)| PartVerdict { text: text.clone(), verdict: part.verdict })
        .collect();
    ruling.tag = match verdict {
        Verdict::True | Verdict::Unknown => None,
        _ => answer.tag.or(parts.iter().any(|part| part.is_conflict).then_some(Tag::Conflict)),
    };
    let rests_on =
        |finding: &&Finding| parts.get(finding.part).is_some_and(|part| agrees(finding.side, part.verdict));
    let behind: Vec<&Finding> = passed.into_iter().filter(rests_on).collect();
    ruling.audited = behind.iter().all(|finding| finding.statement.state() == SentenceState::Supported);
    let is_open = parts.iter().any(|part| part.verdict == Verdict::Unknown);
    let is_inferred = verdict != Verdict::Unknown && parts.iter().any(|part| part.is_inferred);
    let cautions = [
        (is_open && !answer.missing.is_empty(), Caution::Missing(answer.missing.clone())),
        (!ruling.audited, Caution::NotAudited),
        (ruling.audited && is_inferred, Caution::Inferred),
        (ruling.tag == Some(Tag::Outdated), Caution::Outdated),
    ];
    ruling.cautions.extend(cautions.into_iter().filter_map(|(applies, caution)| applies.then_some(caution)));
    ruling.cautions.extend(redone);
    qualify(&mut ruling, case, &behind, report);
    ruling
}

fn figures_cited_by(findings: &[&Finding], report: &Report) -> Vec<f64> {
    let citations = findings.iter().flat_map(|finding| &finding.statement.citations);
    let passages = citations.filter_map(|citation| report.passage(citation.passage));
    let found = passages.flat_map(|(passage, source)| figures(source.text_at(&passage.range)));
    found.map(|figure| figure.value).collect()
}

/// A claim is true only if every part is, and false if a part is and none holds.
fn overall(parts: impl Iterator<Item = Verdict>) -> Verdict {
    let parts: Vec<Verdict> = parts.collect();
    let has = |verdict| parts.contains(&verdict);
    if has(Verdict::Mixed) || (has(Verdict::True) && has(Verdict::False)) {
        Verdict::Mixed
    } else if has(Verdict::False) {
        Verdict::False
    } else if has(Verdict::True) && !has(Verdict::Unknown) {
        Verdict::True
    } else {
        Verdict::Unknown
    }
}

fn reason_for(verdict: Verdict, parts: &[Settled]) -> Reason {
    let first = |wanted: Verdict| parts.iter().find(|part| part.verdict == wanted);
    first(verdict).or(first(Verdict::False)).map_or(Reason::Unsettled, |part| part.reason.clone())
}

#[cfg(test)]
mod tests {
    use Verdict::*;

    use super::*;

    #[test]
    fn a_compound_claim_is_never_true_on_half_its_parts() {
        for (parts, whole) in [
            ([True, True], True),
            ([True, Unknown], Unknown),
            ([True, False], Mixed),
            ([False, Unknown], False),
            ([Mixed, True], Mixed),
        ] {
            assert_eq!(overall(parts.into_iter()), whole);
        }
    }
}
