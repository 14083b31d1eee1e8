//! Ollama offers its cloud's models beside its own, and passes their prompts on. The user is told that their
//! documents go to the address that they set up, so those models are neither listed nor called.

use serde_json::Value;
use sourcebound_ports::{Failure, FailureKind};

use super::catalogue::describe;
use crate::{Service, json::Lenient};

/// Ollama sends these to its cloud whether or not they have been pulled.
pub fn is_cloud_name(model: &str) -> bool {
    let tag = model.rsplit_once(':').map_or("", |(_, tag)| tag).to_ascii_lowercase();
    tag == "cloud" || tag.ends_with("-cloud")
}

/// For an entry of `/api/tags` or a reply of `/api/show`. It holds for a cloud model copied to any name.
pub fn has_remote_host(facts: &Value) -> bool {
    !facts["remote_host"].text().is_empty()
}

/// Ollama's OpenAI-style list gives only names, and calls their owner "library".
pub fn is_listed_as_cloud(service: Service, entry: &Value) -> bool {
    let is_ollama = service == Service::Ollama || entry["owned_by"] == "library";
    has_remote_host(entry) || is_ollama && is_cloud_name(&describe(entry).id)
}

pub fn refusal(model: &str) -> Failure {
    Failure::new(
        FailureKind::BadInput,
        format!("{model} runs in Ollama’s cloud, not on your computer, so nothing was sent to it."),
        "Choose a downloaded model in Settings. To use the cloud, give https://ollama.com as Ollama’s address, \
         with a key.",
    )
}
