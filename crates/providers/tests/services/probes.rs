use serde_json::{Value, json};
use sourcebound_ports::FailureKind;
use sourcebound_providers::{Answer, Key, ListedModel, Probe, Service};

use crate::rig::*;

fn listed(service: Service, reply: Value) -> Vec<ListedModel> {
    match Rig::new(service).on("", [ok(reply)]).run_probe(Probe::ListModels(service)).unwrap() {
        Answer::Models(models) => models,
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_list_gives_the_models_that_chat() {
    let model = |context_tokens, prices| [ListedModel { id: "m".into(), context_tokens, prices }];
    let priced =
        json!({"id": "m", "context_length": 8000, "pricing": {"prompt": "0.000001", "completion": "0"}});
    assert_eq!(listed(Service::OpenRouter, json!({"data": [priced]})), model(Some(8000), Some((1.0, 0.0))));
    assert_eq!(
        listed(Service::OpenAi, json!({"data": [{"id": "whisper-1"}, {"id": "m"}]})),
        model(None, None)
    );
    assert_eq!(
        listed(Service::Groq, json!({"data": [{"id": "m", "context_window": 8000}]})),
        model(Some(8000), None)
    );
    assert_eq!(listed(Service::Ollama, json!({"models": [{"name": "m", "size": 1}]})), model(None, None));
    let gemini =
        |name, method| json!({"name": name, "inputTokenLimit": 8000, "supportedGenerationMethods": [method]});
    let models = [gemini("models/m", "generateContent"), gemini("models/aqa", "generateAnswer")];
    assert_eq!(listed(Service::Gemini, json!({"models": models})), model(Some(8000), None));
}

#[test]
fn a_cheap_model_is_suggested() {
    let ids = ["gpt-4o-mini", "gpt-5", "gpt-5-mini", "gpt-5.1-codex-mini", "o1-pro"];
    let models = listed(Service::OpenAi, json!({"data": ids.map(|id| json!({"id": id}))}));
    assert_eq!(ListedModel::suggested(&models).next().unwrap().id, "gpt-5-mini");
}

#[test]
fn gemini_starts_with_a_flash_model_that_chats() {
    let suggested = |ids: &[&str]| -> Vec<String> {
        let entry =
            |id| json!({"name": format!("models/{id}"), "supportedGenerationMethods": ["generateContent"]});
        let models = listed(Service::Gemini, json!({"models": ids.iter().map(entry).collect::<Vec<_>>()}));
        ListedModel::suggested(&models).map(|model| model.id.clone()).collect()
    };
    let ids = [
        "gemini-2.5-flash",
        "gemini-2.5-pro",
        "gemini-3.5-flash",
        "gemini-flash-latest",
        "gemini-omni-1.2-flash",
    ];
    assert_eq!(
        suggested(&ids),
        ["gemini-flash-latest", "gemini-3.5-flash", "gemini-2.5-flash", "gemini-2.5-pro"]
    );
    assert_eq!(suggested(&["gemini-2.5-flash", "gemini-sculpt-1-flash"])[0], "gemini-2.5-flash");
}

fn pick(service: Service) -> Probe {
    Probe::Pick(service, ["a", "b", "c", "d", "e"].map(String::from).into())
}

#[test]
fn a_picked_model_that_refuses_gives_way_to_the_next() {
    let error = |code, message| status(code, json!({"error": {"code": code, "message": message}}));
    let answer = json!({"candidates": [{"content": {"parts": [{"text": "{}"}]}, "finishReason": "STOP"}]});
    let rig = Rig::new(Service::Gemini)
        .on("/a:", [error(400, "This model only supports Interactions API.")])
        .on("/b:", [error(429, "Quota exceeded for requests per day, limit: 0")])
        .on("/c:", [ok(answer)]);
    let picked = Answer::Picked { model: "c".into(), words: "c (Gemini) answered.".into() };
    assert_eq!(rig.run_probe(pick(Service::Gemini)), Ok(picked));
}

#[test]
fn picking_stops_at_a_wrong_key_or_after_four_models() {
    let wrong_key = Rig::new(Service::OpenAi).on("", [status(401, json!({}))]);
    assert_fails(wrong_key.run_probe(pick(Service::OpenAi)), FailureKind::WrongKey, "key");
    let empty = Rig::new(Service::OpenAi).on("", [completion("", "stop")]);
    assert_fails(empty.run_probe(pick(Service::OpenAi)), FailureKind::UnusableReply, "The model a ");
    assert_eq!((wrong_key.sent("").len(), empty.sent("").len()), (1, 4));
}

#[test]
fn a_test_that_brings_no_words_fails() {
    let test =
        |reply| Rig::new(Service::LmStudio).on("/chat", [reply]).run_probe(Probe::Test(Service::LmStudio));
    assert_fails(test(completion(" ", "stop")), FailureKind::UnusableReply, "empty reply");
    assert_fails(test(completion("<think>Hm</think>", "stop")), FailureKind::UnusableReply, "no answer");
    let ran_on = test(completion(&"Ready! ".repeat(100), "length"));
    assert!(matches!(ran_on, Ok(Answer::Passed(words)) if words.contains("too weak")));
}

#[test]
fn an_empty_ollama_says_how_to_fill_it() {
    let rig = Rig::new(Service::Ollama).on("/api/tags", [ok(json!({"models": []}))]);
    assert_fails(rig.run_probe(Probe::ListModels(Service::Ollama)), FailureKind::Service, "ollama pull");
}

#[test]
fn a_test_tries_both_models() {
    let missing = status(404, json!({"error": {"message": "The model `big` does not exist"}}));
    let mut rig =
        Rig::new(Service::OpenAi).on("", [completion("{}", "stop"), completion("{}", "stop"), missing]);
    assert_eq!(
        rig.run_probe(Probe::Test(Service::OpenAi)),
        Ok(Answer::Passed("m (OpenAI) answered.".into()))
    );
    rig.connections.edit(Service::OpenAi).strong_model = "big".into();
    assert_fails(rig.run_probe(Probe::Test(Service::OpenAi)), FailureKind::Service, "`big` does not exist");
}

#[test]
fn a_sign_in_code_goes_to_openrouter_alone() {
    let mut rig =
        Rig::new(Service::OpenRouter).on("", [ok(json!({"key": "sk-or-new"})), status(403, json!({}))]);
    rig.connections.edit(Service::OpenRouter).address = "https://proxy.example".into();
    let sign_in = Probe::SignIn { code: Key::new("c").unwrap(), verifier: Key::new("v").unwrap() };
    assert_eq!(rig.run_probe(sign_in.clone()), Ok(Answer::Key(Key::new("sk-or-new").unwrap())));
    assert_eq!(rig.head(), "https://openrouter.ai/api/v1/auth/keys");
    assert_eq!(rig.bodies(""), [json!({"code": "c", "code_verifier": "v", "code_challenge_method": "S256"})]);
    assert_fails(rig.run_probe(sign_in), FailureKind::WrongKey, "Sign in again");
}
