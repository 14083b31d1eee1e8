//! Without a language model, the findings are the sources' own words, each with the side that it takes.

use sourcebound_audit::{Rule, figures};
use sourcebound_ports::Failure;
use sourcebound_report::{Bearing, Finding, Proposal, Proposer, Remark, Section, Side, Source};
use sourcebound_text::share_in;

use super::{
    Weigher,
    plainness::{excludes, is_plain_statement},
    stance::stance,
    wording::{has_pivots, without},
};
use crate::{
    Excerpt, Pool, assessment::assessment_of, citations::Cited, quoting::quotation_of, retrieval::RELATED,
    sources::is_satire, spot::opens_with_pronoun,
};

/// How many of the best passages the auditor reads the claim against.
const PASSAGES_JUDGED: usize = 5;
/// A different figure in a passage on something else is no conflict.
const CONFLICT_RELEVANCE: f32 = 3.0;
/// The share of the claim's terms that the quote needs to take a side, since a false claim often turns on the one
/// word that a page lacks, and the share that it needs to be on the claim's subject.
const SIDE_WORDS: f32 = 0.75;
const RELATED_WORDS: f32 = 0.3;
const PASSAGES_SCANNED: usize = 40;

impl Weigher<'_> {
    pub async fn propose_from(&self, sources: &[Source]) -> Result<Proposal, Failure> {
        let mut ranked = self.finder.retrieve(self.case, sources).await?;
        ranked.retain(|ranked| ranked.relevance.is_none_or(|relevance| relevance >= RELATED));
        ranked.truncate(PASSAGES_JUDGED);
        let excerpts: Vec<Excerpt> = ranked.iter().map(|ranked| ranked.excerpt.clone()).collect();
        let pool = self.finder.pool(sources);
        let mut findings = Vec::new();
        for (part, text) in self.case.framing.parts.iter().enumerate() {
            let judged = self.auditor.citations.judge_each(text, &excerpts).await?;
            let is_stated = judged.iter().any(|cited| stance(&assessment_of(&cited.judgement)) == Side::For);
            let elsewhere = (!is_stated).then_some(pool.as_ref());
            for (cited, ranked) in judged.into_iter().zip(&ranked) {
                let side = side_of(text, &cited, ranked.relevance, elsewhere);
                findings.push(self.finding_of(part, side, cited).await?);
            }
        }
        Ok(Proposal::new(Proposer::Sources, self.with_tables(findings, sources).await?))
    }

    /// The passage's own words, with how they differ from the claim.
    async fn finding_of(&self, part: usize, side: Side, cited: Cited) -> Result<Finding, Failure> {
        let (claim, judgement) = (&self.case.framing.parts[part], &cited.judgement);
        let section = if side == Side::Against { Section::Against } else { Section::Evidence };
        let quoted = (!judgement.quotes.is_empty()).then_some(cited.quote);
        let quotation = quotation_of(self.journal, self.case, &cited.excerpt, quoted, section);
        let bearing = |passage| Bearing { passage, assessment: assessment_of(judgement) };
        let bearings = quotation.citations.iter().map(|citation| bearing(citation.passage)).collect();
        let mut statement = self.auditor.audit(quotation, None).await?;
        let differences = judgement.objections.iter().filter(|objection| objection.rule != Rule::Language);
        let differences: Vec<String> = differences.map(|objection| objection.reason.clone()).collect();
        let lacking = judgement.lacking.iter().filter_map(|words| claim.get(words.clone()));
        let lacking: Vec<String> = lacking.map(String::from).collect();
        if !differences.is_empty() {
            statement.remarks.push(Remark::Differs(differences));
        } else if side == Side::Context && !lacking.is_empty() {
            statement.remarks.push(Remark::Lacks(lacking));
        }
        Ok(Finding { statement, side, part, deciding: false, bearings })
    }
}

fn side_of(claim: &str, cited: &Cited, relevance: Option<f32>, elsewhere: Option<&Pool>) -> Side {
    let (source, judgement) = (&cited.excerpt.source, &cited.judgement);
    if opens_with_pronoun(claim) {
        return Side::Context;
    }
    // A snippet may stop just short of "this is false".
    let document = &source.document;
    if document.snippet_only || is_satire(&document.url) || !is_plain_statement(claim, document, &cited.quote)
    {
        return Side::Context;
    }
    let said = format!("{} {}", source.document.title, source.text_at(&cited.quote));
    let rest = without(claim, &judgement.lacking);
    // The auditor has compared the figures, however each is spelled.
    let prose = without(&rest, &Vec::from_iter(figures(&rest).into_iter().map(|figure| figure.range)));
    let is_close = has_pivots(&rest, &said) && share_in(&prose, &said) >= SIDE_WORDS;
    let differs_in_one_thing = || match &judgement.objections[..] {
        [only] => is_close && excludes(claim, source.text_at(&cited.quote), only.rule == Rule::Name),
        _ => false,
    };
    match stance(&assessment_of(judgement)) {
        Side::For if is_close => Side::For,
        Side::Against
            if relevance >= Some(CONFLICT_RELEVANCE)
                && differs_in_one_thing()
                && !elsewhere.is_some_and(|pool| is_given_elsewhere(claim, cited, &rest, pool)) =>
        {
            Side::Against
        }
        _ => Side::Context,
    }
}

/// A club can win in 1952 and in 1991, so another year is no conflict where the sources have the claim's too.
fn is_given_elsewhere(claim: &str, cited: &Cited, rest: &str, pool: &Pool) -> bool {
    let disputed: Vec<&str> =
        cited.judgement.lacking.iter().filter_map(|words| claim.get(words.clone())).collect();
    let disputed = disputed.join(" ");
    let related = pool.by_keywords(claim, PASSAGES_SCANNED);
    related.iter().any(|other| {
        share_in(&disputed, other.text()) >= 1.0 && share_in(rest, other.text()) >= RELATED_WORDS
    })
}
