//! Frames the claim and decides what to search for first.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_ports::Tier;
use sourcebound_report::Framing;
use sourcebound_text::share_a_term;

use super::{fresh_queries, keywords};
use crate::{
    ask::{Prompt, Question},
    case::Case,
    typed::Reference,
};

const MAX_PARTS: usize = 4;

pub struct InitialQuery<'a>(pub &'a Case);

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(default)]
    #[schemars(length(max = 1_200))]
    checking_as: String,
    #[serde(default)]
    #[schemars(length(max = 4), inner(length(max = 400)))]
    parts: Vec<String>,
    #[schemars(length(min = 1, max = 4), inner(length(max = 120)))]
    queries: Vec<String>,
    #[serde(default)]
    #[schemars(length(max = 120))]
    query_against: String,
}

pub struct Opening {
    pub framing: Framing,
    pub queries: Vec<String>,
}

impl Question for InitialQuery<'_> {
    type Reply = Reply;
    type Answer = Opening;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "initial_query",
            tier: Tier::Small,
            instructions: "Prepare a claim for research. Do not judge it. Write in the claim's language.\n\
                checking_as: the claim word for word, with each pronoun replaced by what the speaker or the text \
                shows it to mean. Add nothing else, not even a date.\n\
                parts: if it asserts separate things that need separate evidence, each as a sentence that stands \
                alone, in the claim's words. Words that only say who or what is meant, and both sides of a \
                \"because\", \"if\" or \"or\", stay together. Most claims are one part.\n\
                queries: one short keyword search for each part, aimed at records and original reports.\n\
                query_against: one search that would find out if the claim is wrong, leaving out the disputed \
                detail."
                .into(),
            task: self.0.brief_with_origin(),
            material: Vec::new(),
            reply_tokens: 700,
        }
    }

    /// The wording and the parts are the model's own until `rewording` has passed them.
    fn check(&self, reply: Reply) -> Result<Opening, String> {
        let own = &self.0.framing;
        let checking_as = reply.checking_as.trim().to_owned();
        let framing = Framing { checking_as, parts: reply.parts, ..own.clone() };
        let mut queries = fresh_queries(reply.queries, &[]);
        queries.truncate(framing.parts.len().max(own.parts.len()).min(MAX_PARTS));
        // A small budget cuts off the last queries, so the one against the claim comes second.
        queries.insert(queries.len().min(1), reply.query_against);
        // Searching for something else and finding nothing would read as "no record found".
        queries.retain(|query| share_a_term(query, &own.checking_as));
        if queries.is_empty() {
            queries = on_device(self.0).queries;
        }
        Ok(Opening { framing, queries })
    }
}

/// The second query leaves out the figures, so that it finds the pages that give other ones.
pub fn on_device(case: &Case) -> Opening {
    let framing = case.tidied(&Reference::default());
    let mut queries: Vec<String> = framing.parts.iter().map(|part| keywords::all_of(part)).collect();
    queries.push(keywords::subject_of(&framing.checking_as, 4));
    Opening { framing, queries }
}
