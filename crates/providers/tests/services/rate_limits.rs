//! Groq counts a request's prompt and its whole reply limit against an allowance of tokens a minute, and gives
//! the allowance and the wait only in its error's text.

use futures::future::join_all;
use serde_json::json;
use sourcebound_ports::{ChatNotice, FailureKind as Kind, Tier};
use sourcebound_providers::Service;

use crate::rig::*;

fn groq_error(code: u16, opening: &str, ending: &str) -> Scripted {
    let message = format!(
        "{opening} for model `m` in organization `org_1` service tier `on_demand` on tokens per minute (TPM): \
         Limit 8000, {ending} Need more tokens? Upgrade at https://console.groq.com/settings/billing"
    );
    status(code, json!({"error": {"message": message, "type": "tokens", "code": "rate_limit_exceeded"}}))
}

fn too_large() -> Scripted {
    groq_error(413, "Request too large", "Requested 9100, please reduce your message size and try again.")
}

fn used_up(wait: &str) -> Scripted {
    groq_error(429, "Rate limit reached", &format!("Used 7000, Requested 3000. Please try again in {wait}."))
}

#[test]
fn the_allowance_bounds_each_request() {
    let rig = Rig::new(Service::Groq).on("/chat", [too_large(), completion("Yes", "stop")]);
    let model = rig.model();
    assert_eq!(rig.ask(&*model, &request()).unwrap(), "Yes");
    let limits: Vec<_> =
        rig.bodies("/chat").iter().map(|body| body["max_completion_tokens"].clone()).collect();
    assert_eq!(limits, [3010, 1010]);
    assert_eq!(rig.run(model.context_tokens(Tier::Strong)), 7_000);
}

#[test]
fn a_prompt_beyond_the_allowance_is_not_blamed_on_the_context() {
    let rig = Rig::new(Service::Groq).on("/chat", [too_large()]);
    assert_fails(rig.chat(), Kind::ContextTooSmall, "fewer tokens a minute");
    assert_eq!((rig.sent("/chat").len(), rig.seconds()), (2, 0));
}

#[test]
fn the_wait_is_read_from_the_text() {
    for (wait, seconds) in [("17.25s", 17), ("0m41s", 41), ("250ms", 0)] {
        let rig = Rig::new(Service::Groq).on("/chat", [used_up(wait), completion("Yes", "stop")]);
        assert_eq!((rig.chat().unwrap().as_str(), rig.seconds()), ("Yes", seconds));
    }
    assert_fails(
        Rig::new(Service::Groq).on("/chat", [used_up("2m59.56s")]).chat(),
        Kind::RateLimited,
        "3 minutes",
    );
}

#[test]
fn a_wait_is_announced_and_so_is_its_end() {
    let rig = Rig::new(Service::Groq).on("/chat", [used_up("54.2s"), completion("Yes", "stop")]);
    rig.chat().unwrap();
    let notices = rig.notices.take();
    assert!(
        matches!(notices[1..3], [ChatNotice::Waiting { seconds: 55, .. }, ChatNotice::Waited]),
        "{notices:?}"
    );
}

#[test]
fn calls_take_turns_once_the_allowance_is_known() {
    let yes = || completion("Yes", "stop");
    let rig = Rig::new(Service::Groq)
        .on("/chat", [too_large(), yes(), used_up("20s"), yes(), used_up("20s"), yes()]);
    let (model, request) = (rig.model(), request());
    rig.ask(&*model, &request).unwrap();
    let replies = rig.run(join_all([(); 2].map(|()| model.chat(&request, &|_| {}))));
    assert_eq!((replies, rig.seconds()), (vec![Ok("Yes".into()); 2], 40));
}
