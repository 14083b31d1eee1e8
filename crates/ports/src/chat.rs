use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::Failure;

/// Which of the user's two models a request is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tier {
    Small,
    Strong,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChatRequest {
    /// The agent that asks, in snake case. It also names the schema.
    pub agent: &'static str,
    pub tier: Tier,
    pub system: String,
    pub user: String,
    /// A strict JSON Schema for the reply, or `None` for prose. `system` describes the form as well.
    pub schema: Option<serde_json::Value>,
    /// Room for the visible reply. The adapter adds room for hidden reasoning.
    pub reply_tokens: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub calls: u32,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// Known only where the provider gives prices.
    pub dollars: Option<f64>,
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.dollars = self.dollars.into_iter().chain(other.dollars).reduce(|a, b| a + b);
    }
}

/// What happens while a reply is awaited.
#[derive(Clone, Debug, PartialEq)]
pub enum ChatNotice {
    /// More visible text has arrived.
    Text(String),
    /// The attempt failed and will be made again, so the text so far is void.
    Retrying {
        reason: String,
    },
    /// Nothing is asked for this long, as after a rate limit. `Waited` follows.
    Waiting {
        cause: String,
        seconds: u64,
    },
    Waited,
    /// One attempt was billed, whether or not its reply could be used.
    Spent(Usage),
}

#[async_trait(?Send)]
pub trait LanguageModel {
    /// The provider and models, for the record.
    fn name(&self) -> String;
    /// How many tokens the prompt and the visible reply may take together.
    async fn context_tokens(&self, tier: Tier) -> u32;
    /// The whole visible reply, without hidden reasoning. An empty, cut or refused reply is a failure.
    async fn chat(&self, request: &ChatRequest, notify: &dyn Fn(ChatNotice)) -> Result<String, Failure>;
}
