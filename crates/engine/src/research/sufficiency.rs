//! Decides whether the evidence is enough to stop.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_ports::Tier;
use sourcebound_report::{Reason, Ruling, Verdict};

use super::Held;
use crate::{
    ask::{Prompt, Question},
    case::Case,
};

pub struct Sufficiency<'a> {
    pub case: &'a Case,
    pub held: &'a [Held],
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(default)]
    #[schemars(length(max = 200))]
    pub reason: String,
    pub enough: bool,
}

impl Question for Sufficiency<'_> {
    type Reply = Reply;
    type Answer = Reply;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "sufficiency",
            tier: Tier::Small,
            instructions: "Decide whether these passages are enough to rule on every part of the claim, either \
                way, without anything that you happen to remember. They are not if they only repeat or report the \
                claim, concern another time or place, or disagree in a way that another source could resolve. \
                Give a one-sentence reason."
                .into(),
            task: self.case.brief(),
            material: self.held.iter().map(Held::line).collect(),
            reply_tokens: 150,
        }
    }

    fn check(&self, reply: Reply) -> Result<Reply, String> {
        Ok(reply)
    }
}

pub fn on_device(headline: &Ruling) -> Reply {
    let enough =
        headline.verdict != Verdict::Unknown || matches!(headline.reason, Reason::ClosestToQuestion(_));
    let reason = if enough { "A passage speaks to the claim." } else { "No passage settles the claim yet." };
    Reply { reason: reason.into(), enough }
}
