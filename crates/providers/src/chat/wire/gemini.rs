use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Call;
use crate::{
    chat::reply::{Ending, Reply},
    json::Lenient,
};

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub fn request(call: &Call) -> (String, Value) {
    let (system, user) = call.prompts();
    let mut config = json!({"maxOutputTokens": call.max_tokens()});
    if call.wants_json() {
        config["responseMimeType"] = "application/json".into();
        if let Some(schema) = call.schema() {
            config["responseJsonSchema"] = schema;
        }
    }
    let body = json!({
        "systemInstruction": system.map(|system| json!({"parts": [{"text": system}]})),
        "contents": [{"role": "user", "parts": [{"text": user}]}],
        "generationConfig": config,
    });
    let model = utf8_percent_encode(call.profile.model.trim_start_matches("models/"), SEGMENT);
    let method = if call.streams() { "streamGenerateContent?alt=sse" } else { "generateContent" };
    (format!("/models/{model}:{method}"), body)
}

pub fn absorb(event: &Value, reply: &mut Reply) {
    let candidate = &event["candidates"][0];
    for part in candidate["content"]["parts"].items() {
        if part["thought"] == true {
            reply.content.hide(part["text"].text());
        } else {
            reply.content.push(part["text"].text());
        }
    }
    let count = |field| event["usageMetadata"][field].as_u64();
    let output =
        ["candidatesTokenCount", "thoughtsTokenCount"].into_iter().filter_map(count).reduce(|a, b| a + b);
    reply.count(count("promptTokenCount"), output);
    reply.ending = match candidate["finishReason"].text() {
        "" if event["promptFeedback"]["blockReason"].is_string() => Some(Ending::Refused),
        "" => reply.ending,
        "STOP" => Some(Ending::Complete),
        "MAX_TOKENS" => Some(Ending::Cut),
        "SAFETY" | "RECITATION" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII" | "LANGUAGE" => {
            Some(Ending::Refused)
        }
        _ => Some(Ending::Failed),
    };
}
