//! What a server says of a model before the first call. Every question may go unanswered.

use std::time::Duration;

use serde_json::{Value, json};
use sourcebound_ports::{Failure, HttpRequest};

use super::{catalogue, cloud};
use crate::{Service, json::Lenient, transport::Endpoint};

const ASKING_TIME: Duration = Duration::from_secs(10);
/// Ollama reserves memory for the whole context, and a check needs no more than this.
const OLLAMA_CONTEXT: u32 = 16_384;

pub struct Profile {
    pub model: String,
    pub endpoint: Endpoint,
    /// The service that the server turned out to be, which decides the wire format.
    pub dialect: Service,
    pub context: u32,
    pub prices: Option<(f64, f64)>,
}

impl Profile {
    /// One of the large services, as against a server that may be running a small model.
    pub fn is_hosted(&self) -> bool {
        !self.dialect.is_model_server() && self.dialect != Service::OpenAiStyle
    }

    pub async fn discover(
        mut endpoint: Endpoint,
        model: &str,
        chosen_context: Option<u32>,
    ) -> Result<Self, Failure> {
        // OpenAI's list says nothing of use.
        let entries = match endpoint.service {
            Service::OpenAi => Vec::new(),
            _ => catalogue::entries(&mut endpoint, ASKING_TIME).await.unwrap_or_default(),
        };
        let names = [model.to_owned(), format!("{model}:latest")];
        let entry = entries.iter().find(|entry| names.contains(&catalogue::describe(entry).id));
        let listed = entry.map(catalogue::describe);
        let owned_by = |owner: &str| entries.iter().any(|entry| entry["owned_by"] == owner);
        let root = endpoint.root();
        let mut dialect = endpoint.service;
        let mut reported = None;
        if dialect == Service::LlamaServer || owned_by("llamacpp") {
            reported =
                ask(&root, root.get("/props", &[])).await["default_generation_settings"]["n_ctx"].tokens();
            dialect = if dialect == Service::OpenAiStyle { Service::LlamaServer } else { dialect };
        } else if dialect == Service::LmStudio {
            let models = ask(&root, root.get("/api/v0/models", &[])).await;
            let entry = models["data"].items().iter().find(|entry| entry["id"] == model);
            reported = entry.and_then(|entry| entry["loaded_context_length"].tokens());
        } else if dialect == Service::Ollama || owned_by("library") || root.address.ends_with(":11434") {
            if cloud::is_cloud_name(model) || entry.is_some_and(cloud::has_remote_host) {
                return Err(cloud::refusal(model));
            }
            let shown = ask(&root, root.post("/api/show", &json!({"model": model}))).await;
            if cloud::has_remote_host(&shown) {
                return Err(cloud::refusal(model));
            }
            if let Some(facts) = shown["model_info"].as_object() {
                let length = facts.iter().find(|(name, _)| name.ends_with(".context_length"));
                reported =
                    length.and_then(|(_, length)| length.tokens()).map(|length| length.min(OLLAMA_CONTEXT));
                (dialect, endpoint) = (Service::Ollama, root);
            }
        }
        let known = chosen_context.or(reported).or(listed.as_ref().and_then(|listed| listed.context_tokens));
        Ok(Self {
            model: model.to_owned(),
            endpoint,
            dialect,
            context: known.unwrap_or(usual_context(dialect)),
            prices: listed.and_then(|listed| listed.prices),
        })
    }
}

async fn ask(endpoint: &Endpoint, request: HttpRequest) -> Value {
    endpoint.json_once(request, ASKING_TIME).await.unwrap_or_default()
}

/// Too large a guess costs one refused request, after which the engine sends less.
fn usual_context(service: Service) -> u32 {
    match service {
        Service::LmStudio | Service::LlamaServer => 4_096,
        Service::Ollama => OLLAMA_CONTEXT,
        Service::OpenAiStyle | Service::OpenRouter | Service::Groq => 32_768,
        _ => 128_000,
    }
}
