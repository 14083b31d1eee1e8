//! Reads one page for the claim, and gives it its fate.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Fate, Source};
use sourcebound_text::{find_quote, language};

use super::{
    Researcher,
    helpfulness::{self, Helpfulness, Judged},
    self_contained::{self, SelfContained},
};
use crate::{
    Excerpt,
    ask::{Prompt, Question},
    case::Case,
    held::Held,
    verdict::{closest_row, table_rows},
};

/// How many passages of a page the language model sees, and how many the cross-encoder picks them from.
const SHOWN: usize = 6;
const SHORTLISTED: usize = 9;
/// Without a language model a page only has to show that it is relevant: all are searched again together.
const SHORTLISTED_ON_DEVICE: usize = 4;
/// Passages of prose that are kept with the rows of a table, since they may qualify it.
const BESIDE_TABLE: usize = 2;
const HELD_SHOWN: usize = 6;
/// The cross-encoder gives unrelated text about -10. Evidence that shares few of the claim's words can get -7.
const OTHER_SUBJECT: f32 = -9.0;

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
    let mut rows = table_rows(with.case, source);
    if rows.is_empty() && with.agents.asker.is_none() {
        rows.extend(closest_row(with.case.text(), source));
    }
    if !rows.is_empty() {
        let prose = passages.into_iter().filter(|excerpt| source.document.table_at(&excerpt.range).is_none());
        let passages = rows
            .into_iter()
            .chain(prose.take(BESIDE_TABLE))
            .map(|excerpt| Held::new(with.journal, excerpt))
            .collect();
        return Ok(Judged {
            fate: Fate::Helps,
            reason: "A table in it bears on the claim.".into(),
            passages,
        });
    }
    let passages = passages.into_iter().map(|excerpt| Held::new(with.journal, excerpt)).collect();
    let review = PageReview { case: with.case, source, passages, held };
    if with.agents.asker.is_none() || with.options.ablations.as_published {
        let (unclear, judged) = futures::join!(why_unclear(with, &review), worth(with, &review));
        return unclear?.map_or(judged, |reason| Ok(Judged::without_passages(Fate::SetAside, reason)));
    }
    if is_on_another_subject(with, &review).await? {
        let reason = "It is on another subject, so the language model was not asked.".into();
        return Ok(Judged::without_passages(Fate::Irrelevant, reason));
    }
    let answer = match with.options.ablations.no_self_contained_check {
        true => with.agents.consult(Agent::Helpfulness, &Helpfulness(&review)).await?,
        false => with.agents.consult(Agent::Helpfulness, &BothDecisions(&review)).await?,
    };
    match answer {
        Some(judged) => Ok(judged),
        None => worth_on_device(with, &review).await,
    }
}

/// The user's own documents, and pages that the cross-encoder cannot read, always reach the model.
async fn is_on_another_subject(with: &Researcher<'_>, review: &PageReview<'_>) -> Result<bool, Failure> {
    let is_readable = |held: &Held| language(held.excerpt.text()) == "en";
    if review.source.found_by.is_none() || !with.case.is_english() || !review.passages.iter().all(is_readable)
    {
        return Ok(false);
    }
    for held in &review.passages {
        let ranked = with.finder.rerank(with.case, vec![held.excerpt.clone()]).await?;
        if ranked.iter().any(|ranked| ranked.relevance >= Some(OTHER_SUBJECT)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The two page agents in one call.
struct BothDecisions<'a>(&'a PageReview<'a>);

#[derive(Deserialize, JsonSchema)]
struct BothReplies {
    #[serde(flatten)]
    helpfulness: helpfulness::Reply,
    #[schemars(with = "bool")]
    #[serde(default)]
    understandable: Option<bool>,
}

impl Question for BothDecisions<'_> {
    type Reply = BothReplies;
    type Answer = Judged;

    fn prompt(&self) -> Prompt {
        let mut prompt = Helpfulness(self.0).prompt();
        prompt.instructions += self_contained::BESIDE_HELPFULNESS;
        prompt
    }

    fn check(&self, reply: BothReplies) -> Result<Judged, String> {
        let judged = Helpfulness(self.0).check(reply.helpfulness)?;
        let is_unclear = reply.understandable == Some(false);
        Ok(if is_unclear { Judged::without_passages(Fate::SetAside, judged.reason) } else { judged })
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
    worth_on_device(with, review).await
}

async fn worth_on_device(with: &Researcher<'_>, review: &PageReview<'_>) -> Result<Judged, Failure> {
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
        with.finder.sentence_pool(std::slice::from_ref(source)).shortlist(case.text(), SHORTLISTED_ON_DEVICE)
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
