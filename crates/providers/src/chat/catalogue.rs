//! A provider's list of models.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sourcebound_ports::{Failure, FailureKind};

use super::cloud;
use crate::{Service, json::Lenient, transport::Endpoint};

/// Parts of the names of models that cannot chat. Most lists do not say which those are.
#[rustfmt::skip]
const NOT_FOR_CHAT: [&str; 14] = [
    "embed", "whisper", "tts", "dall-e", "moderation", "transcribe", "realtime", "-audio", "-image", "sora",
    "babbage", "davinci", "guard", "gemini-omni",
];
/// The start of a name, and its end.
#[rustfmt::skip]
const CHEAP_FAMILIES: [(&str, &str); 5] = [
    ("gpt-", "-mini"), ("claude-haiku", ""), ("gemini-flash-latest", ""), ("gemini-", "-flash"), ("gpt-oss", ""),
];
const CONTEXT_FIELDS: [&str; 5] =
    ["context_length", "context_window", "max_model_len", "max_input_tokens", "inputTokenLimit"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedModel {
    pub id: String,
    pub context_tokens: Option<u32>,
    /// Dollars for a million tokens in, and out.
    pub prices: Option<(f64, f64)>,
}

impl ListedModel {
    /// The models in the order to try them: each cheap and able family from its last by name, then the rest.
    pub fn suggested(models: &[Self]) -> impl Iterator<Item = &Self> {
        let family = |model: &Self| CHEAP_FAMILIES.iter().position(|family| is_of(&model.id, family));
        let mut cheap: Vec<_> = models.iter().rev().filter(|model| family(model).is_some()).collect();
        cheap.sort_by_key(|model| family(model));
        cheap.into_iter().chain(models.iter().filter(move |model| family(model).is_none()))
    }

    /// As far as a name tells.
    pub fn may_chat(name: &str) -> bool {
        !name.is_empty() && !NOT_FOR_CHAT.iter().any(|part| name.contains(part))
    }
}

/// Only a version may stand between a family's two ends. A word there, such as "codex", names another product.
fn is_of(id: &str, (start, end): &(&str, &str)) -> bool {
    let name = id.rsplit('/').next().unwrap_or(id);
    let version = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    version
        .is_some_and(|version| version.split(['-', ':']).all(|piece| !piece.starts_with(char::is_alphabetic)))
}

/// The models that can chat, by name.
pub async fn list_models(mut endpoint: Endpoint) -> Result<Vec<ListedModel>, Failure> {
    // Long enough for a person to answer the browser's question about reaching this device.
    let entries = entries(&mut endpoint, Duration::from_secs(60)).await?;
    let generates = |entry: &&Value| {
        let methods = entry["supportedGenerationMethods"].as_array();
        methods.is_none_or(|methods| methods.iter().any(|method| method == "generateContent"))
    };
    let runs_there = |entry: &&Value| !cloud::is_listed_as_cloud(endpoint.service, entry);
    let mut models: Vec<_> = entries.iter().filter(generates).filter(runs_there).map(describe).collect();
    models.retain(|model| ListedModel::may_chat(&model.id));
    models.sort_by(|a, b| a.id.cmp(&b.id));
    if models.is_empty() {
        let next_step = match endpoint.service {
            Service::Ollama => {
                "Download one with “ollama pull”, then test again. Its cloud models are not used."
            }
            _ => "Load one there, or type its name here.",
        };
        return Err(Failure::new(
            FailureKind::Service,
            format!("{} lists no models.", endpoint.name()),
            next_step,
        ));
    }
    Ok(models)
}

/// The list as sent. An address that was typed without its `/v1` is mended on the way.
pub async fn entries(endpoint: &mut Endpoint, limit: Duration) -> Result<Vec<Value>, Failure> {
    let first = fetch(endpoint, limit).await;
    let is_bare_host = endpoint.service == Service::OpenAiStyle && endpoint.address.matches('/').count() == 2;
    if is_bare_host && first.as_ref().is_err_and(|failure| failure.kind == FailureKind::Service) {
        let mut mended = endpoint.clone();
        mended.address.push_str("/v1");
        if let Ok(entries) = fetch(&mended, limit).await {
            *endpoint = mended;
            return Ok(entries);
        }
    }
    first
}

async fn fetch(endpoint: &Endpoint, limit: Duration) -> Result<Vec<Value>, Failure> {
    let request = match endpoint.service {
        Service::Ollama => endpoint.get("/api/tags", &[]),
        Service::Anthropic => endpoint.get("/models", &[("limit", "1000")]),
        Service::Gemini => endpoint.get("/models", &[("pageSize", "1000")]),
        _ => endpoint.get("/models", &[]),
    };
    let reply = endpoint.json_once(request, limit).await.map_err(|fault| fault.failure)?;
    let list = [&reply["data"], &reply["models"], &reply].into_iter().find_map(Value::as_array);
    list.cloned().ok_or_else(|| endpoint.not_understood())
}

pub fn describe(entry: &Value) -> ListedModel {
    let per_million = |side: &str| {
        let per_token: f64 = entry["pricing"][side].as_str()?.parse().ok()?;
        // OpenRouter gives -1 for a model whose price varies.
        (per_token >= 0.0).then_some(per_token * 1e6)
    };
    ListedModel {
        id: entry["id"].as_str().unwrap_or(entry["name"].text().trim_start_matches("models/")).to_owned(),
        context_tokens: CONTEXT_FIELDS.iter().find_map(|field| entry[field].tokens()),
        prices: per_million("prompt").zip(per_million("completion")),
    }
}
