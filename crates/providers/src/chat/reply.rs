use serde_json::Value;
use sourcebound_ports::{ChatRequest, Usage};

use super::visible::Visible;

/// For services that report no counts, so that a cap on tokens still holds.
pub const BYTES_PER_TOKEN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Complete,
    /// The token limit stopped it.
    Cut,
    ContextFull,
    Refused,
    /// The service gave up on it.
    Failed,
}

/// A reply as it builds up from the events of a stream, or from one whole body.
#[derive(Default)]
pub struct Reply {
    pub content: Visible,
    /// What an OpenAI-style server sent as `reasoning_content`.
    pub reasoning: String,
    pub refusal: String,
    pub ending: Option<Ending>,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub dollars: Option<f64>,
}

impl Reply {
    /// Services repeat their counts as a reply grows, and leave them out of most events.
    pub fn count(&mut self, input: Option<u64>, output: Option<u64>) {
        self.input_tokens = input.or(self.input_tokens);
        self.output_tokens = output.or(self.output_tokens);
    }

    pub fn bytes(&self) -> usize {
        self.content.text().len() + self.content.hidden_bytes() + self.refusal.len()
    }

    /// Where a schema binds a model from its first token, LM Studio files the JSON under reasoning. Real
    /// reasoning is never one JSON object from end to end.
    pub fn into_answer(self, request: &ChatRequest) -> String {
        let text = self.content.finish();
        let is_object = |text: &str| serde_json::from_str(text).is_ok_and(|json: Value| json.is_object());
        let is_misfiled = text.is_empty() && request.schema.is_some() && is_object(&self.reasoning);
        if is_misfiled { self.reasoning.trim().to_owned() } else { text }
    }

    /// Whether reasoning, shown or not, took the tokens that were meant for the answer.
    pub fn was_spent_thinking(&self, reply_tokens: u32) -> bool {
        self.content.hidden_bytes() > 0 || self.content.text().len() < reply_tokens as usize
    }

    /// `None` if nothing was generated. `prices` are dollars for a million tokens in and out.
    pub fn usage(&self, request: &ChatRequest, prices: Option<(f64, f64)>) -> Option<Usage> {
        let estimate = |bytes: usize| bytes.div_ceil(BYTES_PER_TOKEN) as u64;
        let input_tokens = self.input_tokens.unwrap_or(estimate(request.system.len() + request.user.len()));
        let output_tokens = self.output_tokens.unwrap_or(estimate(self.bytes()));
        let listed =
            prices.map(|(input, output)| (input_tokens as f64 * input + output_tokens as f64 * output) / 1e6);
        let usage = Usage { calls: 1, input_tokens, output_tokens, dollars: self.dollars.or(listed) };
        (self.bytes() > 0 || self.ending.is_some() || self.input_tokens.is_some()).then_some(usage)
    }
}
