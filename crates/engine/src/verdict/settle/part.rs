//! The verdict on one part of a claim. The auditor has said which findings hold, and the second opinion says
//! whether their passages settle the part. The auditor overrules it only on what it is sure of.

use sourcebound_audit::{Figure, figures};
use sourcebound_report::{
    Assessment, DefectKind, Finding, Opinion, Outcome, PassageId, Reason, Report, Side, Source, Sum, Verdict,
};

use crate::verdict::{
    arithmetic::{accounts_for, lacks_amount},
    stance::stance,
};

/// To overrule a language model, the auditor must be surer than for a headline.
const SURELY_DIFFERS: f32 = 0.9;

pub struct Part<'a> {
    pub text: &'a str,
    pub proposed: Verdict,
    /// Those on this part that passed the audit.
    pub findings: Vec<&'a Finding>,
    pub confirmation: Confirmation<'a>,
    /// A tag that both opinions gave explains why a source has the words of a false claim.
    pub has_tag: bool,
    /// The sums that hold. The part's figure may be the result of one, and so stand in no passage.
    pub sums: &'a [Sum],
    pub report: &'a Report,
}

/// What is left of the second opinion on a part.
#[derive(Clone, Copy)]
pub enum Confirmation<'a> {
    Stands(&'a Opinion),
    /// It rested on a passage that no audited finding cites any longer.
    Lapsed,
    Unreliable,
    /// Format 1 asked for none, and ruled on the deciding finding.
    NeverAsked,
}

pub struct Settled<'a> {
    pub verdict: Verdict,
    pub reason: Reason,
    /// The findings that the verdict rests on.
    pub behind: Vec<&'a Finding>,
    pub is_conflict: bool,
    /// No finding says so outright.
    pub is_inferred: bool,
}

impl<'a> Settled<'a> {
    fn new(verdict: Verdict, reason: Reason, behind: Vec<&'a Finding>) -> Self {
        Self { verdict, reason, behind, is_conflict: false, is_inferred: false }
    }

    pub fn withheld(reason: Reason) -> Self {
        Self::new(Verdict::Unknown, reason, Vec::new())
    }
}

impl<'a> Part<'a> {
    /// The error is why the verdict is withheld.
    pub fn settle(&self) -> Result<Settled<'a>, Reason> {
        let (side, other_side) = match self.proposed {
            Verdict::Unknown => return Err(Reason::Unsettled),
            _ if self.findings.is_empty() => return Err(Reason::DecidingFindingFailed),
            Verdict::Mixed => return self.mixed(),
            Verdict::True => (Side::For, Side::Against),
            Verdict::False => (Side::Against, Side::For),
        };
        let (opposed, mut behind): (Vec<&Finding>, Vec<&Finding>) =
            self.findings.iter().copied().partition(|finding| finding.side == other_side);
        if behind.iter().any(|finding| finding.side == side) {
            behind.retain(|finding| finding.side == side || finding.deciding);
        }
        if behind.is_empty() {
            return Err(Reason::DecidingFindingBesideThePoint);
        }
        behind.retain(|finding| !self.reads_the_other_way(finding));
        if behind.is_empty() {
            return Err(Reason::ReadsTheOtherWay);
        }
        if self.proposed == Verdict::True {
            self.check_true(&behind)?;
        }
        let is_outright = behind.iter().any(|finding| self.is_outright(finding));
        let dissenter = self.dissenter(&behind, &opposed);
        match self.confirmation {
            Confirmation::Unreliable => return Err(Reason::SecondOpinionUnreliable),
            Confirmation::Stands(opinion) if opinion.verdict == self.proposed => {}
            Confirmation::Stands(_) if dissenter.is_some() && is_outright => {}
            Confirmation::Stands(opinion) if opinion.verdict == Verdict::Unknown => {
                return Err(Reason::DecidingFindingBesideThePoint);
            }
            Confirmation::Stands(_) => return Err(Reason::SecondOpinionDiffers),
            _ if is_outright => {}
            Confirmation::NeverAsked if behind.iter().any(|finding| finding.deciding) => {}
            Confirmation::NeverAsked | Confirmation::Lapsed => return Err(Reason::DecidingFindingFailed),
        }
        Ok(match dissenter {
            Some(source) => Settled {
                is_conflict: true,
                ..Settled::new(Verdict::Mixed, Reason::Dissent(source.id), self.findings.clone())
            },
            None => Settled {
                is_inferred: !is_outright,
                ..Settled::new(self.proposed, self.reason_among(&behind), behind)
            },
        })
    }

    fn mixed(&self) -> Result<Settled<'a>, Reason> {
        let has = |side: Side| self.findings.iter().any(|finding| finding.side == side);
        let is_conflict = has(Side::For) && has(Side::Against);
        let reads = |outcome| {
            self.findings.iter().flat_map(|found| readings(found)).any(|read| read.outcome == outcome)
        };
        let is_plain_conflict = reads(Outcome::Supported) && reads(Outcome::Contradicted);
        match self.confirmation {
            _ if !is_conflict && !has(Side::Context) => Err(Reason::OneSided),
            Confirmation::Lapsed if !is_conflict => Err(Reason::OneSided),
            Confirmation::Unreliable => Err(Reason::SecondOpinionUnreliable),
            Confirmation::Stands(opinion) if opinion.verdict == Verdict::Unknown => {
                Err(Reason::DecidingFindingBesideThePoint)
            }
            Confirmation::Stands(opinion) if opinion.verdict != Verdict::Mixed && !is_plain_conflict => {
                Err(Reason::SecondOpinionDiffers)
            }
            _ => Ok(Settled {
                is_conflict,
                ..Settled::new(Verdict::Mixed, self.reason_among(&self.findings), self.findings.clone())
            }),
        }
    }

    fn check_true(&self, behind: &[&Finding]) -> Result<(), Reason> {
        let all_have = |kinds: &[DefectKind]| {
            behind.iter().all(|finding| readings(finding).any(|reading| reading.has_defect(kinds)))
        };
        if all_have(&[DefectKind::Allegation, DefectKind::Debunked]) {
            Err(Reason::NotAsserted)
        } else if all_have(&[DefectKind::Number]) && lacks_amount(self.text, self.sums, &self.cited_figures())
        {
            Err(Reason::FigureAbsent)
        } else {
            Ok(())
        }
    }

    /// The deciding finding, or failing that one that the auditor or the second opinion went by.
    fn reason_among(&self, findings: &[&Finding]) -> Reason {
        let is_relied_on = |finding: &Finding| match self.confirmation {
            Confirmation::Stands(opinion) => passages(finding).any(|id| opinion.rests_on.contains(&id)),
            _ => false,
        };
        let best = (findings.iter())
            .min_by_key(|finding| (!finding.deciding, !self.is_outright(finding), !is_relied_on(finding)));
        best.map_or(Reason::Unsettled, |finding| Reason::Stated(finding.statement.text.clone()))
    }

    fn is_outright(&self, finding: &Finding) -> bool {
        let with = if self.proposed == Verdict::True { Outcome::Supported } else { Outcome::Contradicted };
        readings(finding).any(|reading| reading.outcome == with)
    }

    /// Against True, that takes a difference that the auditor is sure of or can name, and that no sum explains.
    fn reads_the_other_way(&self, finding: &Finding) -> bool {
        let differs = |reading: &Assessment| {
            reading.contradiction >= SURELY_DIFFERS
                || reading.defects.iter().any(|defect| defect.conflict && defect.kind != DefectKind::Meaning)
        };
        readings(finding).any(|reading| match (self.proposed, reading.outcome) {
            (Verdict::True, Outcome::Contradicted) => {
                reading.working.is_some()
                    || differs(reading) && !accounts_for(self.text, self.sums, &self.cited_figures())
            }
            (Verdict::False, _) => stance(reading) == Side::For,
            _ => false,
        })
    }

    /// Another source that plainly says the opposite. A record that bears out the verdict outweighs reports.
    fn dissenter(&self, behind: &[&Finding], opposed: &[&Finding]) -> Option<&'a Source> {
        if self.proposed == Verdict::False && self.has_tag {
            return None;
        }
        let has_record = (behind.iter())
            .any(|finding| self.is_outright(finding) && self.sources(finding).any(|source| source.primary));
        let is_behind = |source: &Source| {
            behind.iter().flat_map(|finding| self.sources(finding)).any(|own| own.id == source.id)
        };
        let dissenting = opposed.iter().filter(|finding| self.reads_the_other_way(finding));
        let mut sources = dissenting.flat_map(|finding| self.sources(finding));
        sources.find(|source| !is_behind(source) && (source.primary || !has_record))
    }

    fn sources(&self, finding: &Finding) -> impl Iterator<Item = &'a Source> {
        let report = self.report;
        passages(finding).filter_map(move |id| Some(report.passage(id)?.1))
    }

    fn cited_figures(&self) -> Vec<Figure> {
        figures_cited_by(&self.findings, self.report)
    }
}

fn readings(finding: &Finding) -> impl Iterator<Item = &Assessment> {
    finding.bearings.iter().map(|bearing| &bearing.assessment)
}

pub fn passages(finding: &Finding) -> impl Iterator<Item = PassageId> {
    finding.statement.citations.iter().map(|citation| citation.passage)
}

pub fn figures_cited_by(findings: &[&Finding], report: &Report) -> Vec<Figure> {
    let cited = findings.iter().flat_map(|finding| passages(finding)).filter_map(|id| report.passage(id));
    cited.flat_map(|(passage, source)| figures(source.text_at(&passage.range))).collect()
}
