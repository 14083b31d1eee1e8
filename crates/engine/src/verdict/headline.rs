//! Without a language model, the findings are the sources' own sentences, each with the side that it takes.
//!
//! Whether a sentence states or contradicts the claim is the auditor's to say. This decides only which sentences
//! are close enough to be asked about, and to be shown.

use sourcebound_ports::Failure;
use sourcebound_report::{
    Assessment, Bearing, DefectKind, Finding, Outcome, Proposal, Proposer, Remark, Section, Side, Source,
};
use sourcebound_text::terms;

use super::{Weigher, stance::stance};
use crate::{
    Excerpt, Ranked, assessment::assessment_of, quoting::quotation_of, retrieval::RELATED,
    sources::is_satire, spot::opens_with_pronoun,
};

const SHORTLISTED: usize = 20;
const JUDGED: usize = 5;
// These four are in the cross-encoder's logits.
/// A sentence this close is on the claim's point, in whatever words.
const ON_THE_POINT: f32 = 5.5;
/// A less close one that differs is too often about another thing.
const ON_THE_MATTER: f32 = 3.0;
/// A sentence that has only the claim's subject may score this much.
const ON_THE_SUBJECT: f32 = 1.0;
/// Beside a sentence on the very claim, one this far behind is on something else.
const BEHIND_THE_BEST: f32 = 2.0;
/// The share of what the claim says of its subject that a close sentence has otherwise.
const CLOSE_IN_WORDS: f32 = 0.5;

impl Weigher<'_> {
    /// Each part's findings are in order of closeness.
    pub async fn propose_from(&self, sources: &[Source]) -> Result<Proposal, Failure> {
        let mut findings = Vec::new();
        for (part, text) in self.case.framing.parts.iter().enumerate() {
            let mut ranked = self.finder.sentences(self.case, text, sources, SHORTLISTED).await?;
            ranked.retain(|ranked| ranked.relevance.is_none_or(|relevance| relevance >= RELATED));
            ranked.truncate(JUDGED);
            findings.extend(self.findings_among(part, &ranked).await?);
        }
        Ok(Proposal::new(Proposer::Sources, self.with_tables(findings, sources).await?))
    }

    async fn findings_among(&self, part: usize, ranked: &[Ranked]) -> Result<Vec<Finding>, Failure> {
        let claim = &self.case.framing.parts[part];
        let best = ranked.first().and_then(|best| best.relevance);
        let floor = best.map_or(ON_THE_SUBJECT, |best| ON_THE_SUBJECT.max(best - BEHIND_THE_BEST));
        let is_near = |ranked: &Ranked| ranked.relevance.is_none_or(|relevance| relevance >= floor);
        let is_close = |ranked: &Ranked| {
            is_near(ranked)
                && (ranked.relevance >= Some(ON_THE_POINT) || has_its_words(claim, &ranked.excerpt))
        };
        // The claim's own figure lifts a sentence far above another page's that differs in that alone.
        let best_page = ranked.first().map(|best| best.excerpt.source.id);
        let is_rival = |ranked: &Ranked, assessment: &Assessment| {
            Some(ranked.excerpt.source.id) != best_page
                && ranked.relevance >= Some(ON_THE_POINT)
                && assessment.difference().is_some()
        };
        let mut findings = Vec::new();
        if self.case.is_question() {
            for Ranked { excerpt, .. } in ranked.iter().filter(|ranked| is_close(ranked)) {
                let quotation = quotation_of(
                    self.journal,
                    self.case,
                    excerpt,
                    Some(excerpt.range.clone()),
                    Section::Evidence,
                );
                let statement = self.auditor.audit(quotation, None).await?;
                findings.push(Finding {
                    statement,
                    side: Side::Context,
                    part,
                    deciding: false,
                    bearings: Vec::new(),
                });
            }
            return Ok(findings);
        }
        let excerpts: Vec<Excerpt> = ranked.iter().map(|ranked| ranked.excerpt.clone()).collect();
        for (cited, ranked) in
            self.auditor.citations.judge_each(claim, &excerpts).await?.into_iter().zip(ranked)
        {
            let assessment = assessment_of(&cited.judgement);
            let side = match stance(&assessment) {
                _ if !can_speak_to(claim, &cited.excerpt.source) => Side::Context,
                Side::For if ranked.relevance >= Some(ON_THE_SUBJECT) => Side::For,
                Side::Against if is_near(ranked) && ranked.relevance >= Some(ON_THE_MATTER) => Side::Against,
                Side::Against if is_rival(ranked, &assessment) => Side::Against,
                _ => Side::Context,
            };
            let may_support =
                assessment.outcome == Outcome::Supported && ranked.relevance >= Some(ON_THE_SUBJECT);
            let may_differ = assessment.outcome == Outcome::Contradicted && is_near(ranked);
            if side == Side::Context && !may_support && !may_differ && !is_close(ranked) {
                continue;
            }
            let section = if side == Side::Against { Section::Against } else { Section::Evidence };
            let quotation = quotation_of(self.journal, self.case, &cited.excerpt, Some(cited.quote), section);
            let bearing = |passage| Bearing { passage, assessment: assessment.clone() };
            let bearings = quotation.citations.iter().map(|citation| bearing(citation.passage)).collect();
            let mut statement = self.auditor.audit(quotation, None).await?;
            statement.remarks.extend(remark_on(&assessment));
            findings.push(Finding { statement, side, part, deciding: false, bearings });
        }
        Ok(findings)
    }
}

/// Every sentence of a page is about its title, so only the claim's other words count.
fn has_its_words(claim: &str, excerpt: &Excerpt) -> bool {
    let (title, said) = (terms(&excerpt.source.document.title), terms(excerpt.text()));
    let wanted: Vec<String> = terms(claim).into_iter().filter(|term| !title.contains(term)).collect();
    wanted.iter().filter(|term| said.contains(term)).count() as f32 >= CLOSE_IN_WORDS * wanted.len() as f32
}

/// A pronoun may mean anyone, and a snippet may stop just short of "this is false".
fn can_speak_to(claim: &str, source: &Source) -> bool {
    !opens_with_pronoun(claim) && !source.document.snippet_only && !is_satire(&source.document.url)
}

/// What a reader could miss in the sentence: how it differs, or that its page does not vouch for it.
fn remark_on(assessment: &Assessment) -> Option<Remark> {
    use DefectKind::{Allegation, Debunked, Hedge};
    let doubts =
        assessment.defects.iter().filter(|defect| matches!(defect.kind, Allegation | Debunked | Hedge));
    let ways = assessment.difference().into_iter().chain(doubts.map(|defect| defect.reason.as_str()));
    Some(ways.map(String::from).collect::<Vec<_>>()).filter(|ways| !ways.is_empty()).map(Remark::Differs)
}
