//! Stage 2: a chain from the evidence to the verdict, in which code checks every quote.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use sourcebound_ports::{Failure, Tier};
use sourcebound_report::{Agent, Side};
use sourcebound_text::{find_quote, words};

use super::Brief;
use crate::{
    ask::{Agents, PassageLabel, Prompt, Question, SideReply},
    held::Held,
};

/// A word or two can be found almost anywhere.
const MIN_QUOTE_WORDS: usize = 3;

struct Planner<'a>(&'a Brief<'a>);

#[derive(Deserialize, JsonSchema)]
struct Reply {
    #[schemars(length(max = 6))]
    steps: Vec<Link>,
}

#[derive(Deserialize, JsonSchema)]
struct Link {
    passage: PassageLabel,
    #[schemars(length(max = 240))]
    quote: String,
    #[schemars(length(max = 240))]
    fact: String,
    side: SideReply,
    #[serde(default)]
    #[schemars(length(max = 160))]
    so: String,
}

struct Plan {
    steps: Vec<Value>,
    refused: usize,
}

impl Question for Planner<'_> {
    type Reply = Reply;
    type Answer = Plan;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "planner",
            tier: Tier::Strong,
            instructions: "Plan a fact-check article as a chain of steps from the passages to the given verdict. \
                Each step has a passage id, a quote copied from it exactly, the one fact that the quote shows, its \
                side (for or against the claim, whatever the verdict), and under \"so\" what that means for the verdict. Put the deciding fact first. \
                Include what cuts the other way, and leave out what does not move the argument."
                .into(),
            task: self.0.task(),
            material: self.0.passages.iter().map(Held::line).collect(),
            reply_tokens: 1_100,
        }
    }

    fn check(&self, reply: Reply) -> Result<Plan, String> {
        let steps: Vec<Value> = reply.steps.iter().filter_map(|link| self.checked(link)).collect();
        Ok(Plan { refused: reply.steps.len() - steps.len(), steps })
    }
}

impl Planner<'_> {
    /// A real quote under the wrong id gets the right one.
    fn checked(&self, link: &Link) -> Option<Value> {
        let quote = Some(link.quote.trim()).filter(|quote| words(quote).len() >= MIN_QUOTE_WORDS)?;
        let holders =
            self.0.passages.iter().filter_map(|held| Some((held, find_quote(held.excerpt.text(), quote)?)));
        let (held, found) = holders.min_by_key(|(held, _)| Some(held.id) != link.passage.id())?;
        Some(json!({
            "plan_step": link.fact,
            "passage": PassageLabel::of(held.id),
            "quote": held.excerpt.text()[found],
            "side_on_the_claim": Side::from(link.side),
            "so": link.so,
        }))
    }
}

/// The plan as lines for the writer.
pub async fn plan(agents: &Agents, brief: &Brief<'_>) -> Result<Vec<Value>, Failure> {
    let Some(plan) = agents.consult(Agent::Planner, &Planner(brief)).await? else {
        return Ok(Vec::new());
    };
    let mut note = format!("Steps planned, each with its quote found word for word: {}.", plan.steps.len());
    if plan.refused > 0 {
        note += &format!(" Dropped because the quote is in no passage: {}.", plan.refused);
    }
    agents.journal.note(Agent::Planner, note);
    Ok(plan.steps)
}
