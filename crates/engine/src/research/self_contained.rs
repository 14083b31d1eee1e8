//! Decides whether a page can be understood alone, or with the evidence so far.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_ports::Tier;
use sourcebound_text::terms;

use super::{PageReview, keywords::names};
use crate::ask::{Prompt, Question};

pub struct SelfContained<'a>(pub &'a PageReview<'a>);

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(default)]
    #[schemars(length(max = 200))]
    reason: String,
    understandable: bool,
}

impl Question for SelfContained<'_> {
    type Reply = Reply;
    /// Why the page cannot be understood yet, if it cannot.
    type Answer = Option<String>;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "self_contained",
            tier: Tier::Small,
            instructions: "You see passages of one page, then any evidence already held. Decide whether a reader \
                could tell who and what the page speaks of, from the page itself or from that evidence. It is not \
                understandable if it turns on a person, thing or term that neither explains. Whether it is \
                relevant or true is not your question. Give a one-sentence reason."
                .into(),
            task: self.0.case.brief(),
            material: self.0.material(),
            reply_tokens: 150,
        }
    }

    fn check(&self, reply: Reply) -> Result<Option<String>, String> {
        Ok((!reply.understandable).then_some(reply.reason))
    }
}

/// A page that names nothing that the claim names may be about anything, unless the evidence ties it in.
pub fn on_device(review: &PageReview<'_>) -> Option<String> {
    let mut known = names(review.case.text());
    if known.is_empty() {
        return None;
    }
    // The first word may be a name too.
    known.extend(review.case.text().split(' ').next());
    known.extend(review.held.iter().flat_map(|held| names(held.excerpt.text())));
    let document = &review.source.document;
    let page = format!("{} {}", document.title, document.text).to_lowercase();
    let is_named = known.into_iter().flat_map(terms).any(|stem| page.contains(stem.trim_end_matches('i')));
    (!is_named).then(|| "It names nothing that the claim or the evidence so far names.".into())
}
