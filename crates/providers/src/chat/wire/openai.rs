use serde_json::{Value, json};

use super::{Call, TEMPERATURE};
use crate::{
    Service,
    chat::{
        concession::Concession,
        reply::{Ending, Reply},
    },
    json::Lenient,
};

pub fn request(call: &Call) -> (String, Value) {
    let dialect = call.profile.dialect;
    let format = match call.schema() {
        Some(schema) => Some(json!({
            "type": "json_schema",
            "json_schema": {"name": call.request.agent, "strict": true, "schema": schema},
        })),
        None => call.wants_json().then(|| json!({"type": "json_object"})),
    };
    let prefers_new_field = matches!(dialect, Service::OpenAi | Service::Groq);
    let uses_new_field = prefers_new_field != call.concedes(Concession::OtherTokenField);
    let token_field = if uses_new_field { "max_completion_tokens" } else { "max_tokens" };
    let mut body = json!({
        "model": call.profile.model,
        "messages": call.messages(),
        token_field: call.max_tokens(),
        "temperature": call.unless(Concession::NoTemperature, TEMPERATURE),
        "response_format": format,
        "stream": call.streams(),
    });
    if call.streams() && dialect != Service::OpenRouter {
        body["stream_options"] = call.unless(Concession::NoStreamUsage, json!({"include_usage": true}));
    }
    if dialect == Service::OpenRouter && format.is_some() {
        body["provider"] = json!({"require_parameters": true});
    }
    if dialect == Service::LlamaServer {
        body["chat_template_kwargs"] =
            call.unless(Concession::NoThinkingSwitch, json!({"enable_thinking": false}));
    }
    ("/chat/completions".into(), body)
}

pub fn absorb(event: &Value, reply: &mut Reply) {
    let choice = &event["choices"][0];
    let message = &choice[if choice["delta"].is_object() { "delta" } else { "message" }];
    reply.content.hide(message["reasoning"].text());
    reply.content.hide(message["reasoning_content"].text());
    reply.reasoning.push_str(message["reasoning_content"].text());
    reply.content.push(message["content"].text());
    for part in message["content"].items() {
        reply.content.push(part["text"].text());
    }
    reply.refusal.push_str(message["refusal"].text());
    reply.ending = match choice["finish_reason"].text() {
        "" => reply.ending,
        "length" => Some(Ending::Cut),
        "content_filter" => Some(Ending::Refused),
        "error" => Some(Ending::Failed),
        _ => Some(Ending::Complete),
    };
    for usage in [&event["x_groq"]["usage"], &event["usage"]] {
        reply.count(usage["prompt_tokens"].as_u64(), usage["completion_tokens"].as_u64());
        reply.dollars = usage["cost"].as_f64().or(reply.dollars);
    }
}
