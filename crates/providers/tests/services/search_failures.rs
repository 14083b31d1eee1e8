use serde_json::json;
use sourcebound_ports::{FailureKind as Kind, Host};
use sourcebound_providers::{Role, Service};

use crate::rig::*;

#[test]
fn being_blocked_is_never_no_results() {
    let blocks = [
        typed("text/html", "<h1>Are you a robot?</h1>"),
        Scripted { status: 403, ..typed("text/html", "<h1>Forbidden</h1>") },
        status(429, json!({})),
        status(500, json!({"error": format!("bad {KEY}")})),
        ok(json!({"error": {"code": "cirrussearch-too-busy-error", "info": "Search is too busy."}})),
        ok(json!({"notice": "Blocked by the network"})),
        no_answer(Kind::Unreachable),
        no_answer(Kind::Timeout),
        typed("application/json", "{").then(Then::Hang),
    ];
    for service in Service::with_role(Role::Search) {
        for block in &blocks {
            let rig = Rig::new(service).on("", [block.clone()]);
            rig.net.host.replace(Host::CommandLine);
            let Err(failure) = rig.search("bridge") else {
                panic!("{service:?} took {} for a result", block.body)
            };
            let repeats_key = rig.connections.key(service).is_some() && failure.cause.contains(KEY);
            assert!(failure.cause.contains(service.name()) && !repeats_key, "{failure}");
            assert!(rig.seconds() <= 60 && rig.sent("").len() <= 3, "{failure}");
        }
    }
}

#[test]
fn each_services_own_refusals_are_explained() {
    let blocked = json!({"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]});
    let cases = [
        (
            Service::Tavily,
            status(432, json!({"detail": {"error": "Plan limit"}})),
            Kind::NoCredit,
            "Plan limit",
        ),
        (Service::Tavily, status(401, json!({"detail": {"error": "Unauthorized"}})), Kind::WrongKey, "key"),
        (Service::Serper, status(403, json!({"message": "Unauthorized."})), Kind::WrongKey, "key"),
        (Service::Serper, status(400, json!({"message": "Not enough credits"})), Kind::NoCredit, "credit"),
        (Service::Jina, status(402, json!({})), Kind::NoCredit, "credit"),
        (Service::Searxng, status(403, json!({})), Kind::Service, "search.formats"),
        (Service::Searxng, ok(blocked), Kind::Service, "google: CAPTCHA"),
    ];
    for (service, reply, kind, words) in cases {
        let rig = Rig::new(service).on("", [reply]);
        assert_fails(rig.search("q"), kind, words);
        assert_eq!(rig.sent("").len(), 1);
    }
}

#[test]
fn an_openrouter_model_that_does_not_search_is_not_no_results() {
    let answering = |usage| {
        let reply = json!({"choices": [{"message": {"content": "From memory."}, "finish_reason": "stop"}], "usage": usage});
        Rig::new(Service::OpenRouterWeb).on("", [ok(reply)])
    };
    let rig = answering(json!({"cost": 0.25}));
    let searcher = rig.searcher();
    assert_fails(rig.run(searcher.search(&query("q"))), Kind::Service, "can use tools");
    assert_eq!(searcher.take_usage().unwrap().dollars, Some(0.25));
    for field in ["server_tool_use", "server_tool_use_details"] {
        assert_eq!(answering(json!({field: {"web_search_requests": 1}})).search("q").unwrap(), []);
    }
}

#[test]
fn jinas_error_for_no_results_is_no_results() {
    let none = status(422, json!({"message": "No search results available for query q"}));
    assert_eq!(Rig::new(Service::Jina).on("", [none]).search("q").unwrap(), []);
}

#[test]
fn keyless_tavily_fails_at_once_and_softly() {
    let limit =
        status(429, json!({"error": {"code": "limit", "message": "Later", "retry_after_seconds": 60}}));
    let mut rig = Rig::new(Service::Tavily).on("", [limit]);
    rig.connections.set_key(Service::Tavily, "");
    assert_fails(rig.search("q"), Kind::RateLimited, "free Tavily key");
    assert_eq!(rig.seconds(), 0);
}

#[test]
fn a_rate_limit_is_waited_out() {
    let replies = [status(429, json!({})).header("retry-after", "5"), ok(json!({"batchcomplete": true}))];
    let rig = Rig::new(Service::Wikipedia).on("", replies);
    assert_eq!((rig.search("q").unwrap(), rig.seconds()), (vec![], 5));
}

#[test]
fn brave_is_not_even_tried_from_a_web_page() {
    let rig = Rig::new(Service::Brave);
    assert_fails(rig.search("q"), Kind::Unreachable, "needs the extension");
    assert!(rig.sent("").is_empty());
}

#[test]
fn only_web_addresses_are_results() {
    let links = [
        "javascript:alert(1)",
        " JavaScript://a.example/%0Aalert(1)",
        "data:text/html,x",
        "",
        "https://a.example",
    ];
    let rig =
        Rig::new(Service::Serper).on("", [ok(json!({"organic": links.map(|link| json!({"link": link}))}))]);
    let urls: Vec<_> = rig.search("q").unwrap().into_iter().map(|hit| hit.url).collect();
    assert_eq!(urls, ["https://a.example"]);
}
