//! A language model's verdict stands only if its deciding finding passes the audit.

use futures::future::try_join_all;
use sourcebound_audit::{Support, figures};
use sourcebound_ports::Failure;
use sourcebound_report::{
    Agent, Basis, Finding, PartVerdict, Ruling, SentenceState, Side, Source, Tag, Verdict,
};
use sourcebound_text::{shorten, terms};

use super::{Calculation, SINGLE_SOURCE, SNIPPET, UNDATED, UNPROVEN, headline::stance, qualify};
use crate::{case::Case, job::Job, writing::{audit_sentence, unquote_inventions}};

const INFERRED: &str = "No passage says so outright. The verdict is the model's inference from the findings.";
const NOT_AUDITED: &str = "The auditor reads English only. The quotes were checked word for word, but the \
    verdict is not audited.";
const OUTDATED: &str = "The claim was once true, and no longer is.";
const FAILED_AUDIT: &str = "The finding that would have decided this did not pass the audit.";

/// What the classifier said, before the audit.
pub struct Proposal {
    /// One for each part of the claim.
    pub verdicts: Vec<Verdict>,
    pub findings: Vec<Finding>,
    pub tag: Option<Tag>,
    pub calculations: Vec<Calculation>,
    pub missing: String,
}

/// The verdict on one part, once audited.
struct Settled {
    verdict: Verdict,
    reason: String,
    is_conflict: bool,
    is_inferred: bool,
}

impl Settled {
    fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), is_conflict: false, is_inferred: false }
    }
}

pub async fn settle(job: &Job, case: &Case, sources: &[Source], proposal: Proposal) -> Result<Ruling, Failure> {
    let Proposal { verdicts, findings, tag, calculations, missing } = proposal;
    let findings = audit_findings(job, sources, findings).await?;
    let mut parts = Vec::new();
    for (at, (text, verdict)) in case.framing.parts.iter().zip(verdicts).enumerate() {
        let own: Vec<&Finding> = findings.iter().filter(|finding| finding.part == at && passes(finding)).collect();
        parts.push(settle_part(job, text, verdict, &own, tag).await?);
    }

    let passed = findings.iter().filter(|finding| passes(finding));
    let cited: Vec<f64> = (passed.flat_map(|finding| job.journal.cited_by(&finding.statement)))
        .flat_map(|excerpt| figures(excerpt.text()).into_iter().map(|figure| figure.value).collect::<Vec<_>>())
        .collect();
    let sums: Vec<_> = calculations.iter().map(|calculation| calculation.redo(&cited)).collect();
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
        let verdict = parts.get(finding.part).map_or(Verdict::Unknown, |part| part.verdict);
        passes(finding) && agrees(finding.side, verdict)
    };
    let basis: Vec<&Finding> = findings.iter().filter(rests_on).collect();
    ruling.audited = basis.iter().all(|finding| finding.statement.state() == SentenceState::Supported);
    let is_ruled = verdict != Verdict::Unknown;
    let cautions = [
        (!ruling.audited, NOT_AUDITED),
        (is_ruled && ruling.audited && parts.iter().any(|part| part.is_inferred), INFERRED),
        (ruling.tag == Some(Tag::Outdated), OUTDATED),
    ];
    ruling.cautions.extend(cautions.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()));
    ruling.cautions.extend(sums.into_iter().map(|sum| sum.unwrap_or_else(|fault| fault)));
    if parts.iter().any(|part| part.verdict == Verdict::Unknown) && !missing.trim().is_empty() {
        ruling.cautions.push(format!("What is missing, in the model's words: {}", shorten(&missing, 400)));
    }
    let excerpts = basis.into_iter().flat_map(|finding| job.journal.cited_by(&finding.statement));
    qualify(&mut ruling, case, &Vec::from_iter(excerpts.map(|excerpt| excerpt.source)));
    Ok(Ruling { findings, ..ruling })
}

/// Audits a ruling again, at no cost, after a source was rejected or the report came from a file.
pub async fn settle_again(job: &Job, case: &Case, sources: &[Source], before: Ruling) -> Result<Ruling, Failure> {
    let mut verdicts: Vec<Verdict> = before.parts.iter().map(|part| part.verdict).collect();
    if verdicts.is_empty() && before.verdict == Verdict::Unknown {
        return Ok(Ruling { findings: audit_findings(job, sources, before.findings).await?, audited: true, ..before });
    }
    verdicts.resize(case.framing.parts.len(), Verdict::Unknown);
    let tag = before.tag.filter(|tag| *tag != Tag::Conflict);
    let (findings, calculations, missing) = (before.findings, Vec::new(), String::new());
    let mut ruling = settle(job, case, sources, Proposal { verdicts, findings, tag, calculations, missing }).await?;
    let worked_out_anew = [INFERRED, NOT_AUDITED, OUTDATED, SINGLE_SOURCE, SNIPPET, UNDATED, UNPROVEN];
    ruling.cautions.extend(before.cautions.into_iter().filter(|caution| !worked_out_anew.contains(&caution.as_str())));
    Ok(ruling)
}

async fn audit_findings(job: &Job, sources: &[Source], findings: Vec<Finding>) -> Result<Vec<Finding>, Failure> {
    let pool = job.pool(sources);
    try_join_all(findings.into_iter().map(async |mut finding| {
        unquote_inventions(&mut finding.statement, sources, "");
        let mut statement = audit_sentence(job, finding.statement, Some(&pool)).await?;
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
    matches!(statement.state(), SentenceState::Supported | SentenceState::NotAudited) && !statement.citations.is_empty()
}

fn agrees(side: Side, verdict: Verdict) -> bool {
    matches!((verdict, side), (Verdict::True, Side::For) | (Verdict::False, Side::Against) | (Verdict::Mixed, _))
}

/// `findings` are those on this part that passed. A true finding can still be beside the point or be read the
/// wrong way round, so the auditor also reads the part itself against their passages.
async fn settle_part(
    job: &Job,
    part: &str,
    proposed: Verdict,
    findings: &[&Finding],
    tag: Option<Tag>,
) -> Result<Settled, Failure> {
    if proposed == Verdict::Unknown {
        return Ok(Settled::new(proposed, "The sources found do not settle this."));
    }
    let refuse = |reason: &str| {
        job.journal.note(Agent::Auditor, format!("Withheld the verdict {}. {reason}", proposed.label()));
        Ok(Settled::new(Verdict::Unknown, reason))
    };
    let Some(deciding) = findings.iter().find(|finding| finding.deciding) else { return refuse(FAILED_AUDIT) };
    let subject = terms(part);
    if !agrees(deciding.side, proposed) || !terms(&deciding.statement.text).iter().any(|term| subject.contains(term)) {
        return refuse("The finding that would have decided this does not lead to the verdict.");
    }

    let mut readings = Vec::new();
    for finding in findings {
        let cited = job.auditor.judge_each(part, &job.journal.cited_by(&finding.statement)).await?;
        readings.extend(cited.into_iter().map(|cited| (finding, cited)));
    }
    let sources_on = |side: Side| -> Vec<&Source> {
        let on_side = readings.iter().filter(|(_, cited)| stance(&cited.judgement) == side);
        on_side.map(|(_, cited)| &cited.excerpt.source).collect()
    };
    let (stating, denying) = (sources_on(Side::For), sources_on(Side::Against));
    let (with, against) = if proposed == Verdict::False { (&denying, &stating) } else { (&stating, &denying) };
    let is_on = |side: Side| findings.iter().any(|finding| finding.side == side);
    let mut settled = Settled::new(proposed, deciding.statement.text.clone());
    if proposed == Verdict::Mixed {
        settled.is_conflict = is_on(Side::For) && is_on(Side::Against);
        return Ok(settled);
    }
    // A tag explains why a source has the words of a false claim, and a record outweighs reports of it.
    let is_explained = (proposed == Verdict::False && tag.is_some())
        || (with.iter().any(|source| source.primary) && !against.iter().any(|source| source.primary));
    if against.is_empty() || is_explained {
        let speaks = |support| matches!(support, Support::Supported | Support::Contradicted);
        settled.is_inferred = !readings.iter().any(|(_, cited)| speaks(cited.judgement.support));
        return Ok(settled);
    }
    let agreeing = readings.iter().filter(|(finding, _)| agrees(finding.side, proposed));
    if agreeing.map(|(_, cited)| &cited.excerpt.source).all(|source| against.contains(&source)) {
        return refuse("The passages behind the verdict read the other way to the auditor.");
    }
    job.journal.note(Agent::Auditor, format!("Sources conflict, so {} becomes Mixed.", proposed.label()));
    let reason = format!("Sources disagree: “{}” says otherwise than the rest.", against[0].name());
    Ok(Settled { is_conflict: true, ..Settled::new(Verdict::Mixed, reason) })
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
