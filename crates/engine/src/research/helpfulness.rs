//! Decides whether a page adds something, and which of its passages do.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_ports::Tier;
use sourcebound_report::Fate;

use super::{Held, PageReview};
use crate::{
    Ranked,
    ask::{PassageLabel, Prompt, Question},
    retrieval::RELATED,
};

const MAX_PASSAGES: usize = 3;

pub struct Helpfulness<'a>(pub &'a PageReview<'a>);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Worth {
    Settles,
    Helps,
    Irrelevant,
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(default)]
    #[schemars(length(max = 200))]
    reason: String,
    worth: Worth,
    #[serde(default)]
    #[schemars(length(max = 3))]
    passages: Vec<PassageLabel>,
}

pub struct Judged {
    pub fate: Fate,
    pub reason: String,
    pub passages: Vec<Held>,
}

impl Judged {
    pub fn without_passages(fate: Fate, reason: String) -> Self {
        Self { fate, reason, passages: Vec::new() }
    }
}

impl Question for Helpfulness<'_> {
    type Reply = Reply;
    type Answer = Judged;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "helpfulness",
            tier: Tier::Small,
            instructions: "You see passages of one page, then any evidence already held. Say what the page is \
                worth for the claim: \"settles\" if it alone shows the claim true or false, \"helps\" if it bears \
                on any part of it, for or against, and otherwise \"irrelevant\". A page that confirms what is \
                already held helps, since a second source matters. Name up to three of the page's passages that \
                matter, including any that deny or qualify the others. Give a one-sentence reason."
                .into(),
            task: self.0.case.brief(),
            material: self.0.material(),
            reply_tokens: 200,
        }
    }

    fn check(&self, reply: Reply) -> Result<Judged, String> {
        let fate = match reply.worth {
            Worth::Settles => Fate::Settles,
            Worth::Helps => Fate::Helps,
            Worth::Irrelevant => Fate::Irrelevant,
        };
        let shown = &self.0.passages;
        let is_named = |held: &&Held| reply.passages.iter().any(|label| label.id() == Some(held.id));
        let mut passages: Vec<Held> = shown.iter().filter(is_named).cloned().collect();
        // Made-up ids are dropped. The page was still judged to help, so its best passages stand in.
        if passages.is_empty() {
            passages.clone_from(shown);
        }
        passages.truncate(if fate.is_kept() { MAX_PASSAGES } else { 0 });
        Ok(Judged { fate, reason: reply.reason, passages })
    }
}

/// `ranked` is the review's passages. Relevance says nothing of which side a page is on, so none "settles".
pub fn on_device(review: &PageReview<'_>, ranked: &[Ranked]) -> Judged {
    let is_related = |ranked: &&Ranked| ranked.relevance.is_none_or(|relevance| relevance >= RELATED);
    let held = |ranked: &Ranked| review.passages.iter().find(|held| held.excerpt == ranked.excerpt).cloned();
    let passages: Vec<Held> = ranked.iter().filter(is_related).filter_map(held).take(MAX_PASSAGES).collect();
    let (fate, reason) = match passages.len() {
        0 => (Fate::Irrelevant, "No passage bears on the claim."),
        1 => (Fate::Helps, "One passage bears on the claim."),
        _ => (Fate::Helps, "Several passages bear on the claim."),
    };
    Judged { fate, reason: reason.into(), passages }
}
