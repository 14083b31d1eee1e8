//! Reads one page for the claim, and gives it its fate.

use serde_json::{Value, json};
use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Fate, Source};
use sourcebound_text::find_quote;

use super::{
    Researcher,
    helpfulness::{self, Helpfulness, Judged},
    self_contained::{self, SelfContained},
};
use crate::{Excerpt, case::Case, held::Held};

/// How many passages of a page the language model sees, and how many the cross-encoder picks them from.
const SHOWN: usize = 6;
const SHORTLISTED: usize = 9;
/// Without a language model a page only has to show that it is relevant: all are searched again together.
const SHORTLISTED_ON_DEVICE: usize = 2;
const HELD_SHOWN: usize = 6;

pub struct PageReview<'a> {
    pub case: &'a Case,
    pub source: &'a Source,
    /// The page's best passages, best first.
    pub passages: Vec<Held>,
    /// The evidence so far.
    pub held: &'a [Held],
}

impl PageReview<'_> {
    pub fn material(&self) -> Vec<Value> {
        let held =
            self.held.iter().take(HELD_SHOWN).map(|held| json!({ "already_held": held.excerpt.text() }));
        self.passages.iter().map(Held::line).chain(held).collect()
    }
}

/// `queries` widen the claim's words, which matters most where the page is in another language.
pub async fn judge_page(
    with: &Researcher<'_>,
    source: &Source,
    held: &[Held],
    queries: &str,
) -> Result<Judged, Failure> {
    let passages = best_passages(with, source, queries).await?;
    let passages = passages.into_iter().map(|excerpt| Held::new(with.journal, excerpt)).collect();
    let review = PageReview { case: with.case, source, passages, held };
    let (unclear, judged) = futures::join!(why_unclear(with, &review), worth(with, &review));
    match unclear? {
        Some(reason) => Ok(Judged { fate: Fate::SetAside, reason, passages: Vec::new() }),
        None => judged,
    }
}

async fn why_unclear(with: &Researcher<'_>, review: &PageReview<'_>) -> Result<Option<String>, Failure> {
    if with.options.ablations.no_self_contained_check {
        return Ok(None);
    }
    let answer = with.agents.consult(Agent::SelfContained, &SelfContained(review)).await?;
    Ok(answer.unwrap_or_else(|| self_contained::on_device(review)))
}

async fn worth(with: &Researcher<'_>, review: &PageReview<'_>) -> Result<Judged, Failure> {
    if let Some(judged) = with.agents.consult(Agent::Helpfulness, &Helpfulness(review)).await? {
        return Ok(judged);
    }
    let excerpts = review.passages.iter().map(|held| held.excerpt.clone()).collect();
    Ok(helpfulness::on_device(review, &with.finder.rerank(review.case, excerpts).await?))
}

async fn best_passages(
    with: &Researcher<'_>,
    source: &Source,
    queries: &str,
) -> Result<Vec<Excerpt>, Failure> {
    let case = with.case;
    let pool = with.finder.pool(std::slice::from_ref(source));
    let mut best = if with.agents.asker.is_none() {
        pool.shortlist(case.text(), SHORTLISTED_ON_DEVICE)
    } else {
        pool.shortlist(
            &format!("{} {queries}", case.text()),
            if case.is_english() { SHORTLISTED } else { SHOWN },
        )
    };
    if best.len() > SHOWN {
        best = with.finder.rerank(case, best).await?.into_iter().map(|ranked| ranked.excerpt).collect();
    }
    // What stands before and after a quotation shows whether it was taken out of context.
    if let Some(said) = case.quotation().and_then(|said| find_quote(&source.document.text, said)) {
        let all = pool.excerpts();
        let at = all.partition_point(|excerpt| excerpt.range.end <= said.start);
        let around: Vec<Excerpt> =
            [at, at + 1, at.wrapping_sub(1)].into_iter().filter_map(|at| all.get(at).cloned()).collect();
        best.retain(|excerpt| !around.contains(excerpt));
        best.splice(..0, around);
        with.journal.note(Agent::Reader, format!("The quoted words stand in “{}”.", source.name()));
    }
    best.truncate(SHOWN);
    Ok(best)
}
