//! Decides whether a page can be understood alone, or with the evidence so far.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_ports::Tier;
use sourcebound_text::{names, terms};

use super::PageReview;
use crate::{
    ask::{Prompt, Question},
    sentence_pool::is_named_in,
};

/// The same question, where it shares a call with the page's other agent.
pub const BESIDE_HELPFULNESS: &str = "\nunderstandable: false only if the page seems to matter but turns on a person, \
    thing or term that neither it, its title nor the evidence held explains. The claim does not count as an \
    explanation. Such a page is read again later.";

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
    let claim = review.case.text();
    // The first word has its capital anyway.
    let has_names = names(claim).iter().any(|name| claim[..name.end].contains(' '));
    if !has_names || is_named_in(&review.source.document.title, claim) {
        return None;
    }
    let texts = review.held.iter().map(|held| held.excerpt.text()).chain([claim]);
    let known = texts.flat_map(|text| names(text).into_iter().map(|name| &text[name]));
    let document = &review.source.document;
    let page = format!("{} {}", document.title, document.text).to_lowercase();
    let is_named = known.flat_map(terms).any(|stem| page.contains(stem.trim_end_matches('i')));
    (!is_named).then(|| "It names nothing that the claim or the evidence so far names.".into())
}
