//! Ollama's own API. Its OpenAI-style one cannot set the context size, and cuts a long prompt in silence.

use serde_json::{Value, json};

use super::{Call, TEMPERATURE};
use crate::{
    chat::{
        concession::Concession,
        reply::{Ending, Reply},
    },
    json::Lenient,
};

pub fn request(call: &Call) -> (String, Value) {
    let body = json!({
        "model": call.profile.model,
        "messages": call.messages(),
        "format": call.schema().or_else(|| call.wants_json().then(|| "json".into())),
        "stream": call.streams(),
        "think": call.unless(Concession::NoThinkingSwitch, false),
        "truncate": false,
        "shift": false,
        "options": {"num_ctx": call.profile.context, "num_predict": call.max_tokens(), "temperature": TEMPERATURE},
    });
    ("/api/chat".into(), body)
}

pub fn absorb(event: &Value, reply: &mut Reply) {
    reply.content.hide(event["message"]["thinking"].text());
    reply.content.push(event["message"]["content"].text());
    reply.count(event["prompt_eval_count"].as_u64(), event["eval_count"].as_u64());
    reply.ending = match event["done_reason"].text() {
        "length" => Some(Ending::Cut),
        "" if event["done"] != true => reply.ending,
        _ => Some(Ending::Complete),
    };
}
