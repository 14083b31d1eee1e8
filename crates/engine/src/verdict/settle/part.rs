//! The verdict on one part of a claim. A finding that passed can still be beside the point or be read the wrong
//! way round, so the auditor also reads the part itself against the findings' passages.

use sourcebound_audit::figures;
use sourcebound_report::{
    Assessment, DefectKind, Finding, Outcome, Reason, Report, Side, Source, Sum, Tag, Verdict,
};
use sourcebound_text::share_a_term;

use crate::verdict::{arithmetic::accounts_for, stance::stance};

pub struct Part<'a> {
    pub text: &'a str,
    pub proposed: Verdict,
    /// Those on this part that passed the audit.
    pub findings: Vec<&'a Finding>,
    pub tag: Option<Tag>,
    /// The sums, all of which hold. The part's figure may be the result of one, and so stand in no passage.
    pub sums: &'a [Sum],
    pub report: &'a Report,
}

pub struct Settled {
    pub verdict: Verdict,
    pub reason: Reason,
    pub is_conflict: bool,
    /// No passage says so outright.
    pub is_inferred: bool,
}

/// A passage that a finding cites, and how it bears on the part.
struct Witness<'a> {
    source: &'a Source,
    text: &'a str,
    assessment: &'a Assessment,
}

impl Settled {
    fn new(verdict: Verdict, reason: Reason) -> Self {
        Self { verdict, reason, is_conflict: false, is_inferred: false }
    }

    pub fn withheld(reason: Reason) -> Self {
        Self::new(Verdict::Unknown, reason)
    }
}

pub fn agrees(side: Side, verdict: Verdict) -> bool {
    matches!(
        (verdict, side),
        (Verdict::True, Side::For) | (Verdict::False, Side::Against) | (Verdict::Mixed, _)
    )
}

impl<'a> Part<'a> {
    pub fn settle(&self) -> Settled {
        self.decide().unwrap_or_else(Settled::withheld)
    }

    /// Those of the findings that agree with the proposed verdict, or of the others.
    fn witnesses(&self, agreeing: bool) -> Vec<Witness<'a>> {
        let findings = self.findings.iter().filter(|finding| agrees(finding.side, self.proposed) == agreeing);
        let witnesses = findings.flat_map(|finding| &finding.bearings).filter_map(|bearing| {
            let (passage, source) = self.report.passage(bearing.passage)?;
            Some(Witness { source, text: source.text_at(&passage.range), assessment: &bearing.assessment })
        });
        witnesses.collect()
    }

    /// The error is why the verdict is withheld.
    fn decide(&self) -> Result<Settled, Reason> {
        if self.proposed == Verdict::Unknown {
            return Err(Reason::Unsettled);
        }
        let deciding =
            self.findings.iter().find(|finding| finding.deciding).ok_or(Reason::DecidingFindingFailed)?;
        if !agrees(deciding.side, self.proposed) || !share_a_term(&deciding.statement.text, self.text) {
            return Err(Reason::DecidingFindingBesideThePoint);
        }
        let settled = Settled::new(self.proposed, Reason::Stated(deciding.statement.text.clone()));
        if self.proposed == Verdict::Mixed {
            return self.mixed(settled);
        }

        let (agreeing, others) = (self.witnesses(true), self.witnesses(false));
        let (with, against) = match self.proposed {
            Verdict::True => (Outcome::Supported, Outcome::Contradicted),
            _ => (Outcome::Contradicted, Outcome::Supported),
        };
        let any = |outcome| agreeing.iter().any(|witness| witness.assessment.outcome == outcome);
        // A tag explains why a source has the words of a false claim.
        let is_explained = self.proposed == Verdict::False && self.tag.is_some();
        if any(against) && !any(with) && !is_explained {
            return Err(Reason::ReadsTheOtherWay);
        }
        let all_have =
            |kinds: &[DefectKind]| agreeing.iter().all(|witness| witness.assessment.has_defect(kinds));
        if self.proposed == Verdict::True
            && all_have(&[DefectKind::Allegation, DefectKind::Debunked, DefectKind::Hedge])
        {
            return Err(Reason::NotAsserted);
        }
        let cited = Vec::from_iter(agreeing.iter().chain(&others).flat_map(|witness| figures(witness.text)));
        let lacks_figure =
            all_have(&[DefectKind::Number, DefectKind::Date]) && !accounts_for(self.text, self.sums, &cited);
        if self.proposed == Verdict::True && lacks_figure {
            return Err(Reason::FigureAbsent);
        }
        match self.dissenter(&agreeing, &others, with).filter(|_| !is_explained) {
            Some(source) => {
                Ok(Settled { is_conflict: true, ..Settled::new(Verdict::Mixed, Reason::Dissent(source.id)) })
            }
            None => Ok(Settled { is_inferred: !any(with), ..settled }),
        }
    }

    fn mixed(&self, settled: Settled) -> Result<Settled, Reason> {
        let has = |side: Side| self.findings.iter().any(|finding| finding.side == side);
        let is_conflict = has(Side::For) && has(Side::Against);
        if is_conflict || has(Side::Context) {
            Ok(Settled { is_conflict, ..settled })
        } else {
            Err(Reason::OneSided)
        }
    }

    /// A source that plainly says the opposite. A record outweighs reports that differ from it, if the auditor
    /// reads it as `with` the verdict.
    fn dissenter(
        &self,
        agreeing: &[Witness<'a>],
        others: &[Witness<'a>],
        with: Outcome,
    ) -> Option<&'a Source> {
        let dissents = |witness: &&Witness| match self.proposed {
            Verdict::True => witness.assessment.outcome == Outcome::Contradicted,
            _ => stance(witness.assessment) == Side::For,
        };
        let has_record =
            agreeing.iter().any(|witness| witness.source.primary && witness.assessment.outcome == with);
        let mut dissenters = agreeing.iter().chain(others).filter(dissents).map(|witness| witness.source);
        dissenters.find(|source| source.primary || !has_record)
    }
}
