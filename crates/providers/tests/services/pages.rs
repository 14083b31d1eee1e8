use serde_json::json;
use sourcebound_ports::{FailureKind as Kind, Hit, Purpose};
use sourcebound_providers::Service;

use crate::rig::*;

const URL: &str = "https://news.example/a";

fn site(reply: Scripted) -> Rig {
    Rig::new(Service::Serper).on("news.example", [reply])
}

fn hit() -> Hit {
    Hit { url: URL.into(), title: "T".into(), snippet: "The bridge opened.".into(), ..Hit::default() }
}

#[test]
fn a_page_is_fetched_with_no_key_or_header() {
    let rig = site(typed("text/html; charset=latin1", "Whole"));
    let page = rig.read_hit(&hit()).unwrap();
    assert_eq!([page.text, page.title], ["[text/html; charset=latin1] Whole", "T"]);
    assert_eq!(
        (rig.head().as_str(), rig.sent("")[0].purpose, page.snippet_only),
        (URL, Purpose::Page, false)
    );
    assert_eq!(rig.read(" news.example/a ").unwrap().url, URL);
}

#[test]
fn a_page_out_of_reach_is_a_labelled_snippet_and_no_reader_hears_of_it() {
    for kind in [Kind::Unreachable, Kind::Timeout] {
        let rig = site(no_answer(kind));
        let page = rig.read_hit(&hit()).unwrap();
        assert_eq!(
            (page.text.as_str(), page.snippet_only, rig.sent("").len()),
            ("The bridge opened.", true, 1)
        );
    }
    assert_fails(site(no_answer(Kind::Unreachable)).read(URL), Kind::Unreachable, "CORS");
}

#[test]
fn a_wall_or_an_error_page_is_never_evidence() {
    for (code, words) in [(402, "paywall"), (403, "bot check"), (404, "error page"), (500, "error page")] {
        assert_fails(
            site(status(code, json!("The bridge opened."))).read_hit(&hit()),
            Kind::Unreadable,
            words,
        );
    }
    let walled =
        Hit { text: Some("The bridge will cost more.\nSubscribe to continue reading.".into()), ..hit() };
    assert_fails(Rig::new(Service::Tavily).read_hit(&walled), Kind::Unreadable, "paywall");
}

#[test]
fn a_huge_or_endless_page_is_given_up() {
    let huge = site(typed("text/html", "").then(Then::Repeat("x".repeat(5_000_000))));
    assert_fails(huge.read(URL), Kind::TooLarge, "25 MB");
    assert_eq!(huge.seconds(), 6);
    assert_fails(
        site(typed("text/html", "").then(Then::Repeat("x".into()))).read(URL),
        Kind::Timeout,
        "30 seconds",
    );
}

#[test]
fn the_first_and_the_final_address_must_be_public() {
    let rig = Rig::new(Service::JinaReader);
    for address in ["http://127.0.0.1:9/a", "localhost:9", "javascript:alert(1)", "not an address"] {
        assert_fails(rig.read(address), Kind::BadInput, "not a public web address");
    }
    assert!(rig.sent("").is_empty());
    let redirected =
        Scripted { redirected_to: Some("http://127.0.0.1:9/a"), ..typed("text/html", "Private") };
    assert_fails(site(redirected).read(URL), Kind::Unreadable, "not public");
}

fn through(reader: Service, reply: serde_json::Value) -> Rig {
    let api = if reader == Service::JinaReader { "r.jina.ai" } else { "api.tavily.com" };
    Rig::new(reader).on(api, [ok(reply)]).on("news.example", [no_answer(Kind::Unreachable)])
}

#[test]
fn jina_reads_what_this_device_cannot() {
    let data = json!({"title": "T", "url": URL, "content": "Whole", "publishedTime": "2021-03-14T10:00:00Z"});
    let rig = through(Service::JinaReader, json!({"data": data}));
    let page = rig.read(URL).unwrap();
    assert!(page.text.ends_with("Whole") && page.url == URL && page.published.is_some(), "{page:?}");
    assert_eq!(
        rig.head(),
        format!("https://r.jina.ai/{URL}\naccept: application/json\nauthorization: Bearer KEY")
    );
    let warned =
        json!({"data": {"content": "Some words", "warning": "Target URL returned error 404: Not Found"}});
    assert_fails(through(Service::JinaReader, warned).read(URL), Kind::Unreadable, "404");
}

#[test]
fn so_does_tavily() {
    let rig = through(Service::TavilyReader, json!({"results": [{"url": URL, "raw_content": "Whole"}]}));
    assert_eq!(rig.read(URL).unwrap().text, "Whole");
    assert_eq!(rig.bodies("https://api.tavily.com/extract"), [json!({"urls": [URL], "format": "text"})]);
    let failed = json!({"results": [], "failed_results": [{"url": URL, "error": "Failed to fetch url"}]});
    assert_fails(through(Service::TavilyReader, failed).read(URL), Kind::Unreadable, "Failed to fetch");
}

#[test]
fn a_wikipedia_address_is_read_through_its_api() {
    let reply = ok(json!({"parse": {"title": "Pont Neuf", "text": "Un pont."}}));
    let rig = Rig::new(Service::Serper).on("https://fr.wikipedia.org/w/api.php", [reply]);
    assert_eq!(rig.read("https://fr.m.wikipedia.org/wiki/Pont_Neuf#Histoire").unwrap().title, "Pont Neuf");
    assert!(rig.head().contains("&page=Pont+Neuf&"));
}

#[test]
fn a_missing_wikipedia_article_is_an_unreadable_page() {
    let rig = Rig::new(Service::Serper).on("", [ok(json!({"error": {"code": "missingtitle"}}))]);
    assert_fails(rig.read("https://en.wikipedia.org/wiki/No_Bridge"), Kind::Unreadable, "no such article");
}
