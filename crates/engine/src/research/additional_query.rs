//! Decides what is missing, and how to search for it.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use sourcebound_ports::Tier;
use sourcebound_text::{names, share_a_term};

use super::{Held, fresh_queries, keywords};
use crate::{
    ask::{Prompt, Question},
    case::Case,
};

pub struct AdditionalQuery<'a> {
    pub case: &'a Case,
    pub held: &'a [Held],
    pub tried: &'a [String],
    pub wanted: usize,
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub missing: String,
    #[schemars(length(min = 1, max = 2), inner(length(max = 120)))]
    pub queries: Vec<String>,
}

impl Question for AdditionalQuery<'_> {
    type Reply = Reply;
    type Answer = Reply;

    fn prompt(&self) -> Prompt {
        let mut task = self.case.brief();
        task["queries_tried"] = json!(self.tried);
        task["queries_wanted"] = json!(self.wanted);
        Prompt {
            agent: "additional_query",
            tier: Tier::Small,
            instructions: "The evidence so far, if any, does not settle the claim. Say in one sentence what is \
                missing. Then write new short keyword searches for it, unlike those tried: use fewer or other \
                words, or look for the original record. If all the evidence points one way, look for the other."
                .into(),
            task,
            material: self.held.iter().map(Held::line).collect(),
            reply_tokens: 200,
        }
    }

    fn check(&self, reply: Reply) -> Result<Reply, String> {
        let known = self
            .held
            .iter()
            .fold(self.case.text().to_owned(), |known, held| known + " " + held.excerpt.text());
        let mut queries = fresh_queries(reply.queries, self.tried);
        queries.retain(|query| share_a_term(query, &known));
        if queries.is_empty() {
            return Err("it holds no new query on the claim's subject".into());
        }
        Ok(Reply { queries, ..reply })
    }
}

/// Each name alone, since a wrong one hides the right one's page. Then other cuts of the claim's words.
pub fn on_device(case: &Case, tried: &[String]) -> Reply {
    let text = case.text();
    let cuts = [6, 2, 3, 4, 1].map(|limit| keywords::subject_of(text, limit));
    let mut named: Vec<String> = names(text).into_iter().map(|name| keywords::all_of(&text[name])).collect();
    named.sort_by_key(|name| !name.contains(' '));
    let queries = fresh_queries(std::iter::once(keywords::all_of(text)).chain(named).chain(cuts), tried);
    Reply { missing: "A passage that speaks to the claim.".into(), queries }
}
