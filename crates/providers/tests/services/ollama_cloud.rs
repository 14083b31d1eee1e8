//! Ollama's `/api/tags` and `/api/show` give `remote_host` for a model that runs in its cloud.

use serde_json::{Value, json};
use sourcebound_ports::FailureKind;
use sourcebound_providers::{Answer, Probe, Service};

use crate::rig::*;

fn remote(name: &str) -> Value {
    json!({"name": name, "remote_model": "gpt-oss:120b", "remote_host": "https://ollama.com:443"})
}

#[test]
fn cloud_models_are_not_listed() {
    let own = json!({"models": [remote("gpt-oss:120b-cloud"), remote("copy:latest"), {"name": "cloud:4b"}]});
    let compatible =
        ["gpt-oss:120b-cloud", "big:cloud", "cloud:4b"].map(|id| json!({"id": id, "owned_by": "library"}));
    for (service, list) in [(Service::Ollama, own), (Service::OpenAiStyle, json!({"data": compatible}))] {
        let answer = Rig::new(service).on("", [ok(list)]).run_probe(Probe::ListModels(service));
        let Ok(Answer::Models(models)) = answer else { panic!("{answer:?}") };
        assert_eq!(models.iter().map(|model| model.id.as_str()).collect::<Vec<_>>(), ["cloud:4b"]);
    }
}

#[test]
fn a_cloud_model_that_was_chosen_is_sent_nothing() {
    let compatible = || ok(json!({"data": [{"id": "copy:latest", "owned_by": "library"}]}));
    let cases = [
        (Rig::new(Service::Ollama), "gpt-oss:120b-cloud"),
        (Rig::new(Service::Ollama).on("/api/tags", [ok(json!({"models": [remote("copy:latest")]}))]), "copy"),
        (Rig::new(Service::Ollama).on("/api/show", [ok(remote("copy"))]), "copy"),
        (
            Rig::new(Service::OpenAiStyle)
                .on("/models", [compatible()])
                .on("/api/show", [ok(remote("copy"))]),
            "copy",
        ),
    ];
    for (mut rig, model) in cases {
        let service = rig.connections.language_model.unwrap();
        rig.connections.edit(service).strong_model = model.into();
        rig.connections.edit(service).model = model.into();
        assert_fails(rig.chat(), FailureKind::BadInput, "Ollama’s cloud");
        assert!(rig.sent("chat").is_empty());
    }
}
