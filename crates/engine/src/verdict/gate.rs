//! A language model's verdict stands only if its deciding finding passes the audit.

use futures::future::try_join_all;
use sourcebound_audit::figures;
use sourcebound_ports::Failure;
use sourcebound_report::{Basis, Finding, PartVerdict, Ruling, SentenceState, Source, Tag, Verdict};
use sourcebound_text::shorten;

use super::{
    Calculation, SINGLE_SOURCE, SNIPPET, UNDATED, UNNAMED, UNPROVEN,
    arithmetic::REDONE,
    part::{Part, Settled, agrees},
    qualify,
};
use crate::{
    case::Case,
    run::Run,
    spot::opens_with_pronoun,
    writing::{audit_sentence, unquote_inventions},
};

const INFERRED: &str = "No passage says so outright. The verdict is the model's inference from the findings.";
const NOT_AUDITED: &str = "The auditor reads English only. The quotes were checked word for word, but the \
    verdict is not audited.";
const OUTDATED: &str = "The claim was once true, and no longer is.";

/// What the classifier said, before the audit.
pub struct Proposal {
    /// One for each part of the claim.
    pub verdicts: Vec<Verdict>,
    pub findings: Vec<Finding>,
    pub tag: Option<Tag>,
    pub calculations: Vec<Calculation>,
    pub missing: String,
}

pub async fn settle(
    run: &Run,
    case: &Case,
    sources: &[Source],
    proposal: Proposal,
) -> Result<Ruling, Failure> {
    let findings = audit_findings(run, sources, proposal.findings).await?;
    let passed = findings.iter().filter(|finding| passes(finding));
    let cited: Vec<f64> = (passed.flat_map(|finding| run.journal.cited_by(&finding.statement)))
        .flat_map(|excerpt| {
            figures(excerpt.text()).into_iter().map(|figure| figure.value).collect::<Vec<_>>()
        })
        .collect();
    let sums = proposal.calculations.iter().map(|calculation| calculation.redo(&cited)).collect();
    let audited = Audited { verdicts: proposal.verdicts, findings, tag: proposal.tag, sums };
    let mut ruling = conclude(run, case, audited).await?;
    if ruling.parts.iter().any(|part| part.verdict == Verdict::Unknown) && !proposal.missing.trim().is_empty()
    {
        let missing = format!("What is missing, in the model's words: {}", shorten(&proposal.missing, 400));
        ruling.cautions.insert(0, missing);
    }
    Ok(ruling)
}

/// Audits a ruling again, at no cost, after a source was rejected or the report came from a file.
pub async fn settle_again(
    run: &Run,
    case: &Case,
    sources: &[Source],
    before: Ruling,
) -> Result<Ruling, Failure> {
    let mut citations = before.findings.iter().flat_map(|finding| &finding.statement.citations);
    let lost_a_source = citations.any(|citation| run.journal.excerpt_of(citation.passage).is_none());
    let findings = audit_findings(run, sources, before.findings).await?;
    if before.verdict == Verdict::Unknown && !lost_a_source {
        return Ok(Ruling { findings, audited: true, ..before });
    }
    let mut verdicts: Vec<Verdict> = before.parts.iter().map(|part| part.verdict).collect();
    verdicts.resize(case.framing.parts.len(), Verdict::Unknown);
    let (sums, others): (Vec<_>, Vec<_>) =
        before.cautions.into_iter().partition(|caution| caution.starts_with(REDONE));
    let still_holds =
        |sum| if lost_a_source { Err("A source of its figures was rejected.".into()) } else { Ok(sum) };
    let (tag, sums) =
        (before.tag.filter(|tag| *tag != Tag::Conflict), sums.into_iter().map(still_holds).collect());
    let mut ruling = conclude(run, case, Audited { verdicts, findings, tag, sums }).await?;
    let worked_out_anew = [INFERRED, NOT_AUDITED, OUTDATED, SINGLE_SOURCE, SNIPPET, UNDATED, UNPROVEN];
    ruling.cautions.extend(others.into_iter().filter(|caution| !worked_out_anew.contains(&caution.as_str())));
    Ok(ruling)
}

pub async fn audit_findings(
    run: &Run,
    sources: &[Source],
    findings: Vec<Finding>,
) -> Result<Vec<Finding>, Failure> {
    let pool = run.pool(sources);
    try_join_all(findings.into_iter().map(async |mut finding| {
        unquote_inventions(&mut finding.statement, sources, "");
        let mut statement = audit_sentence(run, finding.statement, Some(&pool)).await?;
        if statement.state() == SentenceState::NotAudited {
            statement.citations.retain(|citation| !citation.quote.is_empty());
        }
        Ok(Finding { statement, ..finding })
    }))
    .await
}

/// Where the auditor cannot read the language, a quote found word for word is all that can be asked.
fn passes(finding: &Finding) -> bool {
    let statement = &finding.statement;
    matches!(statement.state(), SentenceState::Supported | SentenceState::NotAudited)
        && !statement.citations.is_empty()
}

/// A proposal whose findings have been audited and whose sums have been redone.
struct Audited {
    verdicts: Vec<Verdict>,
    findings: Vec<Finding>,
    tag: Option<Tag>,
    sums: Vec<Result<String, String>>,
}

async fn conclude(run: &Run, case: &Case, audited: Audited) -> Result<Ruling, Failure> {
    let Audited { verdicts, findings, tag, sums } = audited;
    let redone: Vec<&str> = sums.iter().filter_map(|sum| sum.as_deref().ok()).collect();
    let mut parts = Vec::new();
    for (at, (text, proposed)) in case.framing.parts.iter().zip(verdicts).enumerate() {
        let findings = findings.iter().filter(|finding| finding.part == at && passes(finding)).collect();
        parts.push(Part { text, proposed, findings, tag, sums: &redone }.settle(run).await?);
    }
    if opens_with_pronoun(case.text()) {
        parts.fill_with(|| Settled::new(Verdict::Unknown, UNNAMED));
    }
    if sums.iter().any(Result::is_err) {
        parts.fill_with(|| Settled::new(Verdict::Unknown, "The arithmetic behind the verdict did not hold."));
    }

    let verdict = overall(parts.iter().map(|part| part.verdict));
    let mut ruling = Ruling::new(verdict, Basis::LanguageModel, reason_for(verdict, &parts));
    ruling.parts = (case.framing.parts.iter().zip(&parts))
        .map(|(text, part)| PartVerdict { text: text.clone(), verdict: part.verdict })
        .collect();
    ruling.tag = match verdict {
        Verdict::True | Verdict::Unknown => None,
        _ => tag.or(parts.iter().any(|part| part.is_conflict).then_some(Tag::Conflict)),
    };
    let rests_on = |finding: &&Finding| {
        passes(finding) && parts.get(finding.part).is_some_and(|part| agrees(finding.side, part.verdict))
    };
    let basis: Vec<&Finding> = findings.iter().filter(rests_on).collect();
    ruling.audited = basis.iter().all(|finding| finding.statement.state() == SentenceState::Supported);
    let is_inferred = verdict != Verdict::Unknown && parts.iter().any(|part| part.is_inferred);
    let cautions = [
        (!ruling.audited, NOT_AUDITED),
        (ruling.audited && is_inferred, INFERRED),
        (ruling.tag == Some(Tag::Outdated), OUTDATED),
    ];
    ruling.cautions.extend(cautions.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()));
    ruling.cautions.extend(sums.into_iter().map(|sum| sum.unwrap_or_else(|fault| fault)));
    let behind = basis.into_iter().flat_map(|finding| {
        run.journal.cited_by(&finding.statement).into_iter().map(|excerpt| (finding.part, excerpt.source))
    });
    qualify(&mut ruling, case, &Vec::from_iter(behind));
    Ok(Ruling { findings, ..ruling })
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

fn reason_for(verdict: Verdict, parts: &[Settled]) -> String {
    let first = |wanted: Verdict| parts.iter().find(|part| part.verdict == wanted);
    first(verdict).or(first(Verdict::False)).map(|part| part.reason.clone()).unwrap_or_default()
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
