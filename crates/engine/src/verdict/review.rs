//! What a language model's fresh proposal goes through before it is settled.

use futures::future::try_join_all;
use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Finding, Proposal, Proposer, SecondOpinion, Side, Source, Verdict};

use super::{Weigher, second_opinion::Reviewer, settle::passes};
use crate::{Excerpt, Pool, ask::Asker, held::Held, journal::Journal, quoting::as_quotation};

impl Weigher<'_> {
    pub async fn review(
        &self,
        asker: &Asker,
        proposal: Proposal,
        sources: &[Source],
    ) -> Result<Proposal, Failure> {
        let pool = self.finder.pool(sources);
        let audits =
            proposal.findings.into_iter().map(|finding| self.audit_or_quote(finding, sources, &pool));
        let mut proposal = Proposal { findings: try_join_all(audits).await?, ..proposal };
        if let Proposer::LanguageModel(answer) = &mut proposal.proposer {
            answer.second_opinion = Some(self.ask_afresh(asker, &answer.verdicts, &proposal.findings).await?);
        }
        Ok(proposal)
    }

    /// Where the model's words for a passage fail, the words that it quoted get one try in their place.
    async fn audit_or_quote(
        &self,
        proposed: Finding,
        sources: &[Source],
        pool: &Pool,
    ) -> Result<Finding, Failure> {
        let audited = self.audit_finding(proposed.clone(), sources, pool).await?;
        let quoted = proposed.statement.citations.iter().find(|citation| !citation.quote.is_empty());
        let quotation = quoted
            .filter(|_| !passes(&audited.statement))
            .and_then(|citation| as_quotation(self.journal, self.case, &proposed.statement, citation));
        let Some(statement) = quotation else { return Ok(audited) };
        let second = self.audit_finding(Finding { statement, ..proposed }, sources, pool).await?;
        Ok(if passes(&second.statement) { second } else { audited })
    }

    async fn ask_afresh(
        &self,
        asker: &Asker,
        verdicts: &[Verdict],
        findings: &[Finding],
    ) -> Result<SecondOpinion, Failure> {
        let passed = || findings.iter().filter(|finding| passes(&finding.statement));
        let ruled = (0..verdicts.len())
            .filter(|&part| verdicts[part] != Verdict::Unknown && passed().any(|found| found.part == part));
        let Some(denied) = ruled.min_by_key(|&part| verdicts[part] == Verdict::Mixed) else {
            return Ok(SecondOpinion::default());
        };
        let cited = passages_behind(self.journal, passed()).into_iter();
        let passages = Vec::from_iter(cited.map(|excerpt| Held::new(self.journal, excerpt)));
        let opinion = asker.ask(&Reviewer { case: self.case, passages: &passages, denied }).await?;
        let labels = Vec::from_iter(opinion.parts.iter().map(|part| part.verdict.label())).join(", ");
        let doubt = if opinion.is_reliable { "" } else { " It was wrong on a test statement." };
        self.journal.note(Agent::SecondOpinion, format!("On the cited passages alone: {labels}.{doubt}"));
        Ok(opinion)
    }
}

/// Each passage that the findings cite, once. The deciding ones lead, and then the sides take turns, so that a small
/// context has room for the main counterpoint.
pub fn passages_behind<'a>(journal: &Journal, findings: impl Iterator<Item = &'a Finding>) -> Vec<Excerpt> {
    let mut findings = Vec::from_iter(findings);
    findings.sort_by_key(|finding| !finding.deciding);
    let turn = |at: usize| {
        let Finding { deciding, side, .. } = findings[at];
        let earlier = findings[..at].iter().filter(|earlier| earlier.side == *side).count();
        (!deciding, earlier, *side == Side::Context)
    };
    let mut order = Vec::from_iter(0..findings.len());
    order.sort_by_cached_key(|&at| turn(at));
    let mut passages = Vec::new();
    for excerpt in order.into_iter().flat_map(|at| journal.cited_by(&findings[at].statement)) {
        if !passages.contains(&excerpt) {
            passages.push(excerpt);
        }
    }
    passages
}
