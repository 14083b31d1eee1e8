//! The verdict on one part of a claim. A finding that passed can still be beside the point or be read the wrong
//! way round, so the auditor also reads the part itself against the findings' passages.

use sourcebound_audit::{Rule, Support, figures};
use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Finding, Side, Source, Tag, Verdict};
use sourcebound_text::share_a_term;

use super::{arithmetic::accounts_for, headline::stance};
use crate::{citations::Cited, run::Run};

pub struct Part<'a> {
    pub text: &'a str,
    pub proposed: Verdict,
    /// Those on this part that passed the audit.
    pub findings: Vec<&'a Finding>,
    pub tag: Option<Tag>,
    /// The sums that were redone. The part's figure may be the result of one, and so stand in no passage.
    pub sums: &'a [&'a str],
}

pub struct Settled {
    pub verdict: Verdict,
    pub reason: String,
    pub is_conflict: bool,
    /// No passage says so outright.
    pub is_inferred: bool,
}

impl Settled {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), is_conflict: false, is_inferred: false }
    }
}

pub fn agrees(side: Side, verdict: Verdict) -> bool {
    matches!(
        (verdict, side),
        (Verdict::True, Side::For) | (Verdict::False, Side::Against) | (Verdict::Mixed, _)
    )
}

impl Part<'_> {
    pub async fn settle(&self, run: &Run) -> Result<Settled, Failure> {
        if self.proposed == Verdict::Unknown {
            return Ok(Settled::new(self.proposed, "The sources found do not settle this."));
        }
        let (mut agreeing, mut others) = (Vec::new(), Vec::new());
        for finding in &self.findings {
            let readings = if agrees(finding.side, self.proposed) { &mut agreeing } else { &mut others };
            readings
                .extend(run.auditor.judge_each(self.text, &run.journal.cited_by(&finding.statement)).await?);
        }
        let settled =
            self.decide(&agreeing, &others).unwrap_or_else(|fault| Settled::new(Verdict::Unknown, fault));
        if settled.verdict != self.proposed {
            let (proposed, verdict) = (self.proposed.label(), settled.verdict.label());
            run.journal.note(Agent::Auditor, format!("{proposed} becomes {verdict}. {}", settled.reason));
        }
        Ok(settled)
    }

    /// Takes the auditor's readings of the part against the passages of the findings that agree with the
    /// proposed verdict, and of the others. The error is why the verdict is withheld.
    fn decide(&self, agreeing: &[Cited], others: &[Cited]) -> Result<Settled, &'static str> {
        let deciding = (self.findings.iter().find(|finding| finding.deciding))
            .ok_or("The finding that would have decided this did not pass the audit.")?;
        if !agrees(deciding.side, self.proposed) || !share_a_term(&deciding.statement.text, self.text) {
            return Err("The finding that would have decided this does not lead to the verdict.");
        }
        let settled = Settled::new(self.proposed, deciding.statement.text.clone());
        if self.proposed == Verdict::Mixed {
            return self.mixed(settled);
        }

        let (with, against) = match self.proposed {
            Verdict::True => (Support::Supported, Support::Contradicted),
            _ => (Support::Contradicted, Support::Supported),
        };
        let any = |support| agreeing.iter().any(|cited| cited.judgement.support == support);
        // A tag explains why a source has the words of a false claim.
        let is_explained = self.proposed == Verdict::False && self.tag.is_some();
        if any(against) && !any(with) && !is_explained {
            return Err("The passages behind the verdict read the other way to the auditor.");
        }
        let all_have = |rules: &[Rule]| {
            agreeing
                .iter()
                .all(|cited| cited.judgement.objections.iter().any(|finding| rules.contains(&finding.rule)))
        };
        if self.proposed == Verdict::True && all_have(&[Rule::Allegation, Rule::Debunked, Rule::Hedge]) {
            return Err("The passages behind the verdict report or suppose the claim, and do not assert it.");
        }
        let cited =
            Vec::from_iter(agreeing.iter().chain(others).flat_map(|cited| figures(cited.excerpt.text())));
        let lacks_figure =
            all_have(&[Rule::Number, Rule::Date]) && !accounts_for(self.text, self.sums, &cited);
        if self.proposed == Verdict::True && lacks_figure {
            return Err("No passage behind the verdict has the claim's figure or date.");
        }
        match self.dissenter(agreeing, others, with).filter(|_| !is_explained) {
            Some(source) => {
                let reason = format!("Sources disagree: “{}” points the other way.", source.name());
                Ok(Settled { is_conflict: true, ..Settled::new(Verdict::Mixed, reason) })
            }
            None => Ok(Settled { is_inferred: !any(with), ..settled }),
        }
    }

    fn mixed(&self, settled: Settled) -> Result<Settled, &'static str> {
        let has = |side: Side| self.findings.iter().any(|finding| finding.side == side);
        let is_conflict = has(Side::For) && has(Side::Against);
        if is_conflict || has(Side::Context) {
            Ok(Settled { is_conflict, ..settled })
        } else {
            Err("Only one side of the evidence passed the audit.")
        }
    }

    /// A source that plainly says the opposite. A record outweighs reports that differ from it, if the auditor
    /// reads it as `with` the verdict.
    fn dissenter<'c>(&self, agreeing: &'c [Cited], others: &'c [Cited], with: Support) -> Option<&'c Source> {
        let dissents = |cited: &&Cited| match self.proposed {
            Verdict::True => cited.judgement.support == Support::Contradicted,
            _ => stance(&cited.judgement) == Side::For,
        };
        let has_record =
            agreeing.iter().any(|cited| cited.excerpt.source.primary && cited.judgement.support == with);
        let mut dissenters =
            agreeing.iter().chain(others).filter(dissents).map(|cited| &cited.excerpt.source);
        dissenters.find(|source| source.primary || !has_record)
    }
}
