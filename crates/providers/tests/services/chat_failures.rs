//! Requests that a service refuses or never gets.

use serde_json::{Value, json};
use sourcebound_ports::{FailureKind as Kind, Host};
use sourcebound_providers::Service;

use crate::rig::*;

fn error(code: u16, fields: Value) -> Scripted {
    status(code, json!({"error": fields}))
}

fn attempts(rig: &Rig) -> usize {
    rig.sent("").iter().filter(|request| request.body.is_some() && !request.url.ends_with("/show")).count()
}

#[track_caller]
fn assert_final(service: Service, reply: Scripted, kind: Kind, words: &str) {
    let rig = Rig::new(service).on("", [reply]);
    assert_fails(rig.chat(), kind, words);
    assert_eq!((attempts(&rig), rig.seconds(), rig.spent().0), (1, 0, 0));
}

#[test]
fn a_wrong_key_is_named_and_not_repeated() {
    let echo = format!("Incorrect API key provided: {KEY}");
    let google =
        json!({"code": 400, "message": "API key not valid.", "details": [{"reason": "API_KEY_INVALID"}]});
    assert_final(
        Service::OpenAi,
        error(401, json!({"message": echo})),
        Kind::WrongKey,
        "did not accept the key",
    );
    assert_final(
        Service::Gemini,
        status(400, json!([{"error": google}])),
        Kind::WrongKey,
        "did not accept the key",
    );
    assert_final(Service::Groq, error(403, json!({"message": echo})), Kind::Service, "provided: [key]");
    let cors = json!({"type": "authentication_error", "message": "CORS requests are not allowed for this Organization"});
    assert_final(Service::Anthropic, error(401, cors), Kind::Service, "through OpenRouter");
}

#[test]
fn an_anthropic_key_for_many_workspaces_is_sent_with_the_one_chosen() {
    let message = "anthropic-workspace-id is required when authenticating with an identity-linked API key";
    let refusal = error(400, json!({"type": "invalid_request_error", "message": message}));
    assert_final(Service::Anthropic, refusal, Kind::WrongKey, "workspace’s ID");

    let answer = ok(json!({"content": [{"type": "text", "text": "Yes"}], "stop_reason": "end_turn"}));
    let mut rig = Rig::new(Service::Anthropic).on("", [answer]);
    rig.connections.edit(Service::Anthropic).workspace = " wrkspc_01 ".into();
    rig.chat().unwrap();
    let header = ("anthropic-workspace-id".to_owned(), "wrkspc_01".to_owned());
    assert_eq!(
        rig.sent("").iter().map(|request| request.headers.contains(&header)).collect::<Vec<_>>(),
        [true, true]
    );
}

#[test]
fn a_google_key_that_is_limited_to_a_website_is_explained() {
    let fields = json!({
        "code": 403, "message": "Requests from referer <empty> are blocked.", "status": "PERMISSION_DENIED",
        "details": [{"reason": "API_KEY_HTTP_REFERRER_BLOCKED"}],
    });
    let advice = "application restrictions to None";
    assert_final(Service::Gemini, error(403, fields.clone()), Kind::WrongKey, advice);
    assert_fails(
        Rig::new(Service::FactCheck).on("", [error(403, fields)]).search("q"),
        Kind::WrongKey,
        advice,
    );
}

#[test]
fn a_missing_key_sends_nothing_and_says_where_to_put_one() {
    let mut rig = Rig::new(Service::OpenAi);
    rig.connections.set_key(Service::OpenAi, "");
    assert_fails(rig.chat(), Kind::WrongKey, "Settings");
    rig.net.host.replace(Host::CommandLine);
    assert_fails(rig.chat(), Kind::WrongKey, "SOURCEBOUND_LLM_KEY");
    assert!(rig.sent("").is_empty());
}

#[test]
fn no_credit_is_not_retried() {
    let cases = [
        (Service::OpenAi, error(429, json!({"type": "insufficient_quota"}))),
        (Service::OpenAi, error(429, json!({"code": "project_spend_limit_exceeded"}))),
        (Service::Anthropic, error(429, json!({"details": {"error_code": "enforced_spend_limit_reached"}}))),
        (
            Service::Anthropic,
            error(400, json!({"message": "Your credit balance is too low to access the API."})),
        ),
        (
            Service::OpenAiStyle,
            error(429, json!({"code": "1113", "message": "Insufficient balance. Please recharge."})),
        ),
        (Service::OpenRouter, error(402, json!({"code": 402}))),
        (Service::OpenRouter, error(200, json!({"code": 402}))),
    ];
    for (service, reply) in cases {
        assert_final(service, reply, Kind::NoCredit, "no credit");
    }
    let daily = json!({"details": [{"violations": [{"quotaId": "GenerateRequestsPerDayPerProject"}]}]});
    assert_final(Service::Gemini, error(429, daily), Kind::RateLimited, "tomorrow");
}

#[test]
fn the_wait_that_a_service_asks_for_is_kept() {
    let limited = || error(429, json!({"message": "Slow down"}));
    let cases = [
        limited().header("retry-after", "17"),
        limited().header("retry-after", "1").header("retry-after-ms", "17000"),
        limited().header("retry-after", "Thu, 01 Jan 2026 00:00:17 GMT"),
        error(
            429,
            json!({"message": "You exceeded your current quota", "details": [{}, {"retryDelay": "17s"}]}),
        ),
        error(529, json!({"type": "overloaded_error"})).header("retry-after", "17"),
    ];
    for reply in cases {
        let rig = Rig::new(Service::OpenAi).on("", [reply, completion("Yes", "stop")]);
        assert_eq!((rig.chat().unwrap().as_str(), rig.seconds()), ("Yes", 17));
    }
    assert_final(Service::OpenAi, limited().header("retry-after", "3600"), Kind::RateLimited, "60 minutes");
}

#[test]
fn lasting_overload_is_backed_off_and_then_reported() {
    for (code, kind, words) in [(429, Kind::RateLimited, "rate"), (503, Kind::Service, "overloaded")] {
        let rig = Rig::new(Service::OpenAi).on("", [error(code, json!({})).header("retry-after", "soon")]);
        assert_fails(rig.chat(), kind, words);
        assert!(attempts(&rig) == 5 && (15..=30).contains(&rig.seconds()), "{}", rig.seconds());
    }
}

#[test]
fn an_error_inside_a_200_is_an_error() {
    let down = json!({"code": 502, "message": "Model is down"});
    let cases = [
        error(200, down.clone()),
        ok(json!({"choices": [{"message": {"content": "Half"}, "error": down}]})),
        sse(&[delta("Half"), json!({"error": down, "choices": [{"finish_reason": "error"}]})]),
        sse(&[json!({"type": "error", "error": {"type": "overloaded_error", "message": "Model is down"}})]),
        typed("application/x-ndjson", "{\"error\":\"Model is down\"}\n"),
    ];
    for reply in cases {
        let recovers = Rig::new(Service::OpenAi).on("", [reply.clone(), completion("Yes", "stop")]);
        assert_eq!((recovers.chat().unwrap().as_str(), recovers.streamed().as_str()), ("Yes", "Yes"));
        assert_fails(Rig::new(Service::OpenAi).on("", [reply]).chat(), Kind::Service, "Model is down");
    }
    assert_final(Service::OpenAi, typed("text/html", "<h1>Hotel wifi</h1>"), Kind::Service, "usual format");
}

#[test]
fn a_refused_parameter_is_dropped_and_stays_dropped() {
    let refusal = |message: &str| error(400, json!({"message": message}));
    let replies = [
        refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        error(400, json!({"param": "temperature", "code": "unsupported_value"})),
        refusal("Unknown field stream_options"),
        refusal("response_format of type json_schema is not supported"),
        refusal("response_format is not supported"),
        refusal("Your organization must be verified to stream this model"),
        refusal("System role not supported"),
        completion("Yes", "stop"),
    ];
    let rig = Rig::new(Service::OpenAiStyle).on("/chat", replies);
    let model = rig.model();
    for _ in 0..2 {
        assert_eq!(rig.ask(&*model, &request()).unwrap(), "Yes");
    }
    let bodies = rig.bodies("/chat");
    assert_eq!(bodies[4]["response_format"], json!({"type": "json_object"}));
    let messages = json!([{"role": "user", "content": "Rules\n\nQuestion"}]);
    let plain = json!({"model": "m", "messages": messages, "max_completion_tokens": 10, "stream": false});
    assert_eq!((&bodies[7..], rig.seconds()), ([plain.clone(), plain].as_slice(), 0));
}

#[test]
fn a_refusal_that_nothing_mends_is_reported() {
    let rig = Rig::new(Service::OpenAi).on("", [error(400, json!({"message": "Bad temperature"}))]);
    assert_fails(rig.chat(), Kind::Service, "Bad temperature");
    assert_eq!(attempts(&rig), 2);
    assert_final(
        Service::Ollama,
        error(404, "model 'm' not found".into()),
        Kind::Service,
        "does not offer that model",
    );
}

#[test]
fn a_context_that_is_too_small_is_told_apart() {
    let cases = [
        (Service::OpenAi, json!({"code": "context_length_exceeded", "param": "max_tokens"})),
        (Service::Anthropic, json!({"message": "prompt is too long: 210000 tokens > 200000 maximum"})),
        (
            Service::Gemini,
            json!({"message": "The input token count (9) exceeds the maximum number of tokens (8)."}),
        ),
        (Service::LlamaServer, json!({"type": "exceed_context_size_error"})),
        (Service::Ollama, json!("the input length exceeds the context length")),
    ];
    for (service, fields) in cases {
        assert_final(service, error(400, fields), Kind::ContextTooSmall, "context");
    }
}

#[test]
fn no_answer_brings_the_advice_for_that_service() {
    let origins = "OLLAMA_ORIGINS=https://desk.example ollama serve";
    let cases = [
        (Service::Ollama, origins),
        (Service::Ollama, "Safari"),
        (Service::LmStudio, "lms server start --cors"),
        (Service::OpenAiStyle, "https://desk.example (CORS)"),
        (Service::Serper, "needs the extension"),
        (Service::EuropePmc, "extension can still reach it"),
    ];
    for (service, words) in cases {
        let rig = Rig::new(service).on("", [no_answer(Kind::Unreachable)]);
        assert_fails(rig.run_probe(sourcebound_providers::Probe::Test(service)), Kind::Unreachable, words);
        assert!(rig.seconds() <= 2);
    }
    assert_final(Service::Ollama, Scripted { status: 403, ..typed("", "") }, Kind::Service, origins);
    assert_final(Service::OpenAi, no_answer(Kind::Offline), Kind::Offline, "offline");
}
