//! From evidence to a ruling. No evidence, no verdict.
//!
//! The models' work ends with a proposal whose findings are audited. `settle` then rules on it with no model.

mod arithmetic;
mod headline;
mod plainness;
mod settle;
mod stance;
mod wording;

use futures::future::try_join_all;
pub use settle::settle;
use sourcebound_ports::Failure;
use sourcebound_report::{
    Agent, Basis, Bearing, Event, Finding, Proposal, Proposer, Reason, Ruling, SentenceState, Source,
};

use crate::{
    Pool, assessment::assessment_of, case::Case, finder::Finder, journal::Journal,
    quoting::unquote_inventions, sentence_auditor::SentenceAuditor,
};

#[derive(Clone, Copy)]
pub struct Weigher<'a> {
    pub case: &'a Case,
    pub journal: &'a Journal,
    pub auditor: &'a SentenceAuditor,
    pub finder: &'a Finder,
}

impl Weigher<'_> {
    /// Audits each finding, and reads its part of the claim against the passages that it cites.
    pub async fn audit(&self, proposal: Proposal, sources: &[Source]) -> Result<Proposal, Failure> {
        let pool = self.finder.pool(sources);
        let audits = proposal.findings.into_iter().map(|finding| self.audit_finding(finding, sources, &pool));
        Ok(Proposal { findings: try_join_all(audits).await?, ..proposal })
    }

    async fn audit_finding(
        &self,
        proposed: Finding,
        sources: &[Source],
        pool: &Pool,
    ) -> Result<Finding, Failure> {
        let mut statement = proposed.statement.clone();
        unquote_inventions(&mut statement, sources, "");
        let mut statement = self.auditor.audit(statement, Some(pool)).await?;
        if statement.state() == SentenceState::NotAudited {
            statement.citations.retain(|citation| !citation.quote.is_empty());
        }
        // Where no other source takes a rejected one's place, the finding goes with it.
        if !settle::passes(&statement)
            && self.journal.read(|report| settle::cites_rejected(report, &proposed))
        {
            return Ok(proposed);
        }
        let mut bearings = Vec::new();
        if let Some(part) = self.case.framing.parts.get(proposed.part).filter(|_| settle::passes(&statement))
        {
            for cited in self.auditor.citations.judge_each(part, &self.journal.cited_by(&statement)).await? {
                let passage = self.journal.passage_of(&cited.excerpt).id;
                bearings.push(Bearing { passage, assessment: assessment_of(&cited.judgement) });
            }
        }
        Ok(Finding { statement, bearings, ..proposed })
    }

    /// Records an audited proposal, and the ruling that follows from it.
    pub fn rule(&self, proposal: Proposal) {
        let ruling = self.journal.read(|report| settle(self.case, &proposal, report));
        if let Proposer::LanguageModel(answer) = &proposal.proposer {
            let labels: Vec<&str> = answer.verdicts.iter().map(|verdict| verdict.label()).collect();
            let note =
                format!("{} proposed {}. Its findings went to the auditor.", answer.model, labels.join(", "));
            self.journal.note(Agent::Classifier, note);
            let changed = answer
                .verdicts
                .iter()
                .zip(&ruling.parts)
                .filter(|(proposed, part)| **proposed != part.verdict);
            for (proposed, part) in changed {
                self.journal
                    .note(Agent::Auditor, format!("{} becomes {}.", proposed.label(), part.verdict.label()));
            }
        }
        self.journal.emit(Event::Proposed(proposal));
        self.journal.emit(Event::Ruled(ruling));
    }

    /// As published, the model's word is the verdict.
    pub fn rule_ungated(&self, proposal: Proposal) {
        let Proposer::LanguageModel(answer) = &proposal.proposer else { return self.rule(proposal) };
        for &verdict in answer.verdicts.iter().take(1) {
            let ruling = Ruling::new(verdict, Basis::LanguageModel, Reason::Ungated);
            self.journal.emit(Event::Ruled(Ruling { audited: false, ..ruling }));
        }
    }
}
