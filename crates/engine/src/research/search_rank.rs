//! Orders search results by relevance and credibility, and rejects those on another subject.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use sourcebound_ports::{Hit, Tier};
use sourcebound_text::{KeywordIndex, shorten, terms};

use crate::{
    ask::{Prompt, Question},
    case::Case,
    retrieval::fuse,
    sentence_pool::is_named_in,
    sources::is_primary,
};

pub struct SearchRank<'a> {
    pub case: &'a Case,
    pub hits: &'a [&'a Hit],
    /// As published, every result is only given a place.
    pub may_reject: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[schemars(length(max = 40))]
    order: Vec<usize>,
    #[serde(default)]
    #[schemars(length(max = 40))]
    rejected: Vec<usize>,
}

impl Question for SearchRank<'_> {
    type Reply = Reply;
    /// Indexes of `hits`, best first. There is at least one.
    type Answer = Vec<usize>;

    fn prompt(&self) -> Prompt {
        let material = (1..).zip(self.hits).map(|(number, hit)| {
            json!({
                "result": number,
                "title": shorten(&hit.title, 120),
                "address": shorten(&hit.url, 120),
                "published": hit.published,
                "snippet": shorten(&hit.snippet, 240),
            })
        });
        let rejected = if self.may_reject {
            "the results that are on another subject, or plainly could not help to rule either way. They are not read."
        } else {
            "leave it empty."
        };
        Prompt {
            agent: "search_rank",
            tier: Tier::Small,
            instructions: format!(
                "order: list the numbers of the search results, the one most worth reading first. Put first \
                those likely to settle the claim either way. Among those, a record, study or official body comes \
                before a report of it, and an accountable publisher before an anonymous one. Whether a result \
                agrees with the claim must not affect its place.\nrejected: {rejected}"
            ),
            task: self.case.brief(),
            material: material.collect(),
            reply_tokens: 200,
        }
    }

    fn check(&self, reply: Reply) -> Result<Vec<usize>, String> {
        let named = reply.order.into_iter().filter_map(|number| number.checked_sub(1));
        let mut order = Vec::new();
        for at in named.chain(0..self.hits.len()) {
            if at < self.hits.len() && !order.contains(&at) {
                order.push(at);
            }
        }
        let is_rejected = |at: &usize| self.may_reject && reply.rejected.contains(&(at + 1));
        // A weak model may reject them all, which must not read as "no record found".
        if order.iter().all(is_rejected) {
            return Ok(on_device(self.case, self.hits).into_iter().take(1).collect());
        }
        order.retain(|at| !is_rejected(at));
        Ok(order)
    }
}

/// Keywords only, so that the first pages are read before any model has been downloaded.
pub fn on_device(case: &Case, hits: &[&Hit]) -> Vec<usize> {
    let texts: Vec<String> = hits.iter().map(|hit| format!("{} {}", hit.title, hit.snippet)).collect();
    let ranked = KeywordIndex::new(texts.iter().map(String::as_str)).rank(case.text(), hits.len());
    let mut matching: Vec<usize> = ranked.into_iter().map(|(at, _)| at).collect();
    matching.sort_by_key(|&at| !is_primary(&hits[at].url));
    let mut order = fuse(&(0..hits.len()).collect::<Vec<_>>(), &matching);
    // A false claim's words are on many pages, and the one that corrects it is most often its subject's own.
    order.sort_by_cached_key(|&at| {
        let Hit { title, suggestion, .. } = hits[at];
        let named = format!("{} {}", case.text(), suggestion.as_deref().unwrap_or_default());
        Reverse(is_named_in(title, &named).then(|| terms(title).len().min(2)))
    });
    order
}
