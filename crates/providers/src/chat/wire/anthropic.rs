use serde_json::{Value, json};

use super::Call;
use crate::{
    chat::reply::{Ending, Reply},
    json::Lenient,
};

/// This version of the API refuses any temperature.
pub fn request(call: &Call) -> (String, Value) {
    let (system, user) = call.prompts();
    let body = json!({
        "model": call.profile.model,
        "max_tokens": call.max_tokens(),
        "system": system,
        "messages": [{"role": "user", "content": user}],
        "output_config": call.schema().map(|schema| json!({"format": {"type": "json_schema", "schema": schema}})),
        "stream": call.streams(),
    });
    ("/messages".into(), body)
}

pub fn absorb(event: &Value, reply: &mut Reply) {
    for block in event["content"].items().iter().chain([&event["content_block"], &event["delta"]]) {
        reply.content.hide(block["thinking"].text());
        reply.content.push(block["text"].text());
    }
    for usage in [&event["message"]["usage"], &event["usage"]] {
        let cached = usage["cache_read_input_tokens"].as_u64().unwrap_or(0);
        reply.count(
            usage["input_tokens"].as_u64().map(|input| input + cached),
            usage["output_tokens"].as_u64(),
        );
    }
    reply.ending = match event["stop_reason"].as_str().unwrap_or(event["delta"]["stop_reason"].text()) {
        "" => reply.ending,
        "max_tokens" => Some(Ending::Cut),
        "model_context_window_exceeded" => Some(Ending::ContextFull),
        "refusal" => Some(Ending::Refused),
        "schema_enforcement_failed" => Some(Ending::Failed),
        _ => Some(Ending::Complete),
    };
}
