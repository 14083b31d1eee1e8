//! A language model's verdict stands only on findings that pass the audit, and only if it comes to the same
//! verdict afresh from their passages.

use sourcebound_report::{
    Basis, Caution, Finding, ModelAnswer, PartVerdict, Reason, Report, Ruling, SentenceState, Tag, Verdict,
};

use super::{
    cites_rejected,
    part::{Confirmation, Part, Settled, figures_cited_by, passages},
    passes,
    sourcing::qualify,
};
use crate::{case::Case, spot::opens_with_pronoun, verdict::arithmetic::redo};

pub fn settle(case: &Case, answer: &ModelAnswer, proposed: &[Finding], report: &Report) -> Ruling {
    let (rejected, findings): (Vec<_>, Vec<_>) =
        proposed.iter().partition(|found| cites_rejected(report, found));
    let passed: Vec<&Finding> = findings.iter().copied().filter(|found| passes(&found.statement)).collect();
    let cited = Vec::from_iter(figures_cited_by(&passed, report).into_iter().map(|figure| figure.value));
    let redone: Vec<Caution> = answer.sums.iter().map(|sum| redo(sum, &cited)).collect();
    let mut sums = answer.sums.clone();
    sums.retain(|sum| redone.contains(&Caution::SumRedone(sum.clone())));
    let tag =
        answer.tag.filter(|_| answer.second_opinion.as_ref().is_none_or(|fresh| fresh.tag == answer.tag));

    let settle_part = |at: usize| {
        let text = &case.framing.parts[at];
        let proposed = answer.verdicts.get(at).copied().unwrap_or(Verdict::Unknown);
        let confirmation = confirmation_of(at, answer, &passed);
        // The second opinion saw no sum, so it does not rest on a figure from elsewhere.
        let is_fatal = |sum: &Caution| match sum {
            Caution::FigureUncited(_) => !matches!(confirmation, Confirmation::Stands(_)),
            _ => matches!(sum, Caution::SumWrong(_)),
        };
        if opens_with_pronoun(case.text()) {
            return Settled::withheld(Reason::Unnamed);
        }
        let findings = passed.iter().copied().filter(|finding| finding.part == at).collect();
        let part =
            Part { text, proposed, findings, confirmation, has_tag: tag.is_some(), sums: &sums, report };
        match part.settle() {
            Err(_) if rejected.iter().any(|finding| finding.part == at && finding.deciding) => {
                Settled::withheld(Reason::DecidingFindingRejected)
            }
            _ if proposed != Verdict::Unknown && redone.iter().any(is_fatal) => {
                Settled::withheld(Reason::SumFailed)
            }
            settled => settled.unwrap_or_else(Settled::withheld),
        }
    };
    let parts: Vec<Settled> = (0..case.framing.parts.len()).map(settle_part).collect();

    let (verdict, reason) = of_the_whole(answer, &parts);
    let mut ruling = Ruling::new(verdict, Basis::LanguageModel, reason);
    ruling.findings = findings.into_iter().cloned().collect();
    ruling.parts = (case.framing.parts.iter().zip(&parts))
        .map(|(text, part)| PartVerdict { text: text.clone(), verdict: part.verdict })
        .collect();
    ruling.tag = match verdict {
        Verdict::True | Verdict::Unknown => None,
        _ => tag
            .or((verdict == Verdict::Mixed && parts.iter().any(|part| part.is_conflict))
                .then_some(Tag::Conflict)),
    };
    // A false claim does not rest on its true background.
    let deciding = || parts.iter().filter(|part| verdict != Verdict::False || part.verdict == verdict);
    let behind = Vec::from_iter(deciding().flat_map(|part| part.behind.iter().copied()));
    ruling.audited = behind.iter().all(|finding| finding.statement.state() == SentenceState::Supported);
    // Its words on what is missing are unaudited, so they are shown only where it left a part open itself.
    let is_open = answer.verdicts.contains(&Verdict::Unknown);
    let is_inferred = verdict != Verdict::Unknown && deciding().any(|part| part.is_inferred);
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

fn confirmation_of<'a>(part: usize, answer: &'a ModelAnswer, passed: &[&Finding]) -> Confirmation<'a> {
    let Some(fresh) = &answer.second_opinion else { return Confirmation::NeverAsked };
    let is_cited = |id| passed.iter().flat_map(|finding| passages(finding)).any(|cited| cited == id);
    match fresh.parts.get(part).filter(|_| fresh.is_reliable) {
        None => Confirmation::Unreliable,
        Some(opinion) if opinion.rests_on.iter().copied().all(is_cited) => Confirmation::Stands(opinion),
        Some(_) => Confirmation::Lapsed,
    }
}

/// A split may have cut a "because" or an "or", which the second opinion on the unsplit claim shows.
fn of_the_whole(answer: &ModelAnswer, parts: &[Settled]) -> (Verdict, Reason) {
    let verdict = overall(&Vec::from_iter(parts.iter().map(|part| part.verdict)), &answer.points);
    let unsplit = answer.second_opinion.as_ref().and_then(|fresh| fresh.whole);
    let differs = unsplit.is_some_and(|unsplit| match verdict {
        Verdict::True => unsplit != Verdict::True,
        Verdict::False => unsplit == Verdict::True,
        _ => false,
    });
    if differs {
        return (Verdict::Unknown, Reason::SecondOpinionDiffers);
    }
    let points_first = || answer.points.iter().filter_map(|&at| parts.get(at)).chain(parts);
    let first = |wanted: Verdict| points_first().find(|part| part.verdict == wanted);
    (verdict, first(verdict).or(first(Verdict::False)).map_or(Reason::Unsettled, |part| part.reason.clone()))
}

/// A claim is true only if every part is. It is false if a point is, or if a part is and none holds.
fn overall(parts: &[Verdict], points: &[usize]) -> Verdict {
    let has = |verdict| parts.contains(&verdict);
    if points.iter().any(|&at| parts.get(at) == Some(&Verdict::False)) {
        Verdict::False
    } else if has(Verdict::Mixed) || (has(Verdict::True) && has(Verdict::False)) {
        Verdict::Mixed
    } else if has(Verdict::False) {
        Verdict::False
    } else if has(Verdict::True) && !has(Verdict::Unknown) {
        Verdict::True
    } else {
        Verdict::Unknown
    }
}

#[cfg(test)]
mod tests {
    use Verdict::*;

    use super::*;

    #[test]
    fn a_compound_claim_is_never_true_on_half_its_parts_and_is_false_with_its_point() {
        for (parts, whole) in [
            ([True, True], True),
            ([True, Unknown], Unknown),
            ([True, False], Mixed),
            ([False, True], False),
            ([False, Mixed], False),
            ([False, Unknown], False),
            ([Mixed, True], Mixed),
        ] {
            assert_eq!(overall(&parts, &[0]), whole);
        }
        assert_eq!(overall(&[False, True], &[]), Mixed);
    }
}
