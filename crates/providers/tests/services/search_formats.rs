use serde_json::{Value, json};
use sourcebound_ports::{Date, Hit, Host, SearchQuery};
use sourcebound_providers::Service;

use crate::rig::*;

const URL: &str = "https://news.example/a";
const DAY: Option<Date> = Some(Date::constant(2021, 3, 14));

fn answering(service: Service, reply: Value) -> Rig {
    Rig::new(service).on("", [ok(reply)])
}

fn snippet_hit() -> Hit {
    Hit { url: URL.into(), title: "T".into(), snippet: "R&D rose".into(), published: DAY, ..Hit::default() }
}

#[test]
fn wikipedia_is_searched_in_the_claims_language_and_read_whole() {
    let page = |index, title: &str| json!({"pageid": 7, "index": index, "title": title, "fullurl": format!("https://de.wikipedia.org/wiki/{title}")});
    let rig = Rig::new(Service::Wikipedia)
        .on("gsrsearch", [ok(json!({"query": {"pages": [page(2, "B"), page(1, "A")]}}))])
        .on("page=A", [ok(json!({"parse": {"title": "A", "text": "<p>Lead.</p>"}}))]);
    let german = SearchQuery { language: "de".into(), ..query("Brücke & 1931?") };
    let hits = rig.run(rig.searcher().search(&german)).unwrap();
    assert_eq!(hits.iter().map(|hit| hit.title.as_str()).collect::<String>(), "AB");
    assert_eq!(
        rig.head(),
        "https://de.wikipedia.org/w/api.php?action=query&format=json&formatversion=2&origin=*&explaintext=1\
         &generator=search&gsrsearch=Br%C3%BCcke+1931&gsrwhat=text&gsrlimit=3&gsrinfo=suggestion\
         &prop=extracts%7Cinfo&inprop=url&exintro=1\n\
         api-user-agent: Sourcebound/"
            .to_owned()
            + env!("CARGO_PKG_VERSION")
    );
    let article = rig.read_hit(&hits[0]).unwrap();
    assert_eq!(
        (article.text.as_str(), article.snippet_only),
        ("[text/html; charset=utf-8] <p>Lead.</p>", false)
    );
}

#[test]
fn wikipedia_is_asked_again_for_any_of_the_words_but_not_for_a_phrase() {
    let rig = answering(Service::Wikipedia, json!({"batchcomplete": true}));
    assert_eq!(rig.search("old bridge opened").unwrap(), []);
    assert!(rig.head().contains("gsrsearch=old+OR+bridge+OR+opened&"));
    rig.search("\"old bridge\" opened 1931").unwrap();
    assert_eq!(rig.sent("").len(), 3);
    rig.run(rig.searcher().search(&SearchQuery { language: "a.example/".into(), ..query("x") })).unwrap();
    assert!(rig.head().starts_with("https://en.wikipedia.org/"));
}

#[test]
fn wikipedias_suggestion_is_followed_and_handed_on() {
    let nothing = json!({"query": {"searchinfo": {"suggestion": "old bridge"}}});
    let found = json!({"query": {"pages": [{"index": 1, "title": "Old Bridge", "fullurl": URL}]}});
    let rig = Rig::new(Service::Wikipedia).on("", [ok(nothing), ok(found)]);
    let hits = rig.search("old brigde").unwrap();
    assert_eq!((&*hits[0].title, hits[0].suggestion.as_deref()), ("Old Bridge", Some("old bridge")));
    assert!(rig.head().contains("gsrsearch=old+bridge&") && rig.sent("").len() == 2);
}

#[test]
fn tavily_with_a_key_and_without() {
    let result = json!({
        "title": "T", "url": URL, "content": "R&D rose", "raw_content": "Whole text.",
        "published_date": "Sun, 14 Mar 2021 10:00:00 GMT",
    });
    let mut rig = answering(Service::Tavily, json!({"results": [result]}));
    let hits = rig.run(rig.searcher().search(&SearchQuery { published_by: DAY, ..query("q") })).unwrap();
    assert_eq!(hits, [Hit { text: Some("Whole text.".into()), ..snippet_hit() }]);
    assert_eq!(rig.read_hit(&hits[0]).unwrap().text, "Whole text.");
    assert_eq!(rig.head(), "https://api.tavily.com/search\nauthorization: Bearer KEY");
    let expected = json!({
        "query": "q", "max_results": 3, "search_depth": "basic", "include_raw_content": "text", "end_date": "2021-03-14",
    });
    assert_eq!(rig.bodies(""), [expected]);
    rig.connections.set_key(Service::Tavily, "");
    rig.search("q").unwrap();
    assert_eq!(rig.head(), "https://api.tavily.com/search\nx-tavily-access-mode: keyless");
}

#[test]
fn jina_sends_markdown() {
    let result = json!({"title": "T", "url": URL, "description": "R&D rose", "content": "# A", "date": "Mar 14, 2021"});
    let rig = answering(Service::Jina, json!({"code": 200, "data": [result]}));
    let hits = rig.search("a/b c").unwrap();
    assert_eq!(hits, [Hit { text: Some("# A".into()), ..snippet_hit() }]);
    assert_eq!(
        rig.head(),
        "https://s.jina.ai/?q=a%2Fb+c\naccept: application/json\nauthorization: Bearer KEY"
    );
    assert_eq!(rig.read_hit(&hits[0]).unwrap().text, "[text/markdown; charset=utf-8] # A");
}

#[test]
fn serper() {
    let result =
        json!({"title": "T", "link": URL, "snippet": "R&D rose", "date": "Mar 14, 2021", "position": 1});
    let rig = answering(Service::Serper, json!({"organic": [result]}));
    assert_eq!(rig.search("q").unwrap(), [snippet_hit()]);
    assert_eq!(rig.head(), "https://google.serper.dev/search\nx-api-key: KEY");
    assert_eq!(rig.bodies(""), [json!({"q": "q", "num": 10, "hl": "en"})]);
}

#[test]
fn brave() {
    let result = json!({"title": "T", "url": URL, "description": "<strong>R&amp;D</strong> rose", "page_age": "2021-03-14T00:00:00"});
    let rig = answering(Service::Brave, json!({"type": "search", "web": {"results": [result]}}));
    rig.net.host.replace(Host::Extension { origin: "chrome-extension://a".into() });
    assert_eq!(rig.search("q").unwrap(), [snippet_hit()]);
    assert_eq!(
        rig.head(),
        "https://api.search.brave.com/res/v1/web/search?q=q&count=3\naccept: application/json\nx-subscription-token: KEY"
    );
}

#[test]
fn searxng() {
    let result =
        json!({"title": "T", "url": URL, "content": "R&D rose", "publishedDate": "2021-03-14T00:00:00"});
    let rig =
        answering(Service::Searxng, json!({"results": [result], "unresponsive_engines": [["a", "timeout"]]}));
    assert_eq!(rig.search("!!g bridge").unwrap(), [snippet_hit()]);
    assert_eq!(rig.head(), "https://own.example/v1/search?q=g+bridge&format=json");
}

#[test]
fn openrouter_gives_its_citations_and_its_bill_but_not_its_prose() {
    let note =
        json!({"type": "url_citation", "url_citation": {"url": URL, "title": "T", "content": "R&D rose"}});
    let message = json!({"content": "See https://made-up.example", "annotations": [note, note]});
    let rig = answering(
        Service::OpenRouterWeb,
        json!({"choices": [{"message": message}], "usage": {"cost": 0.25}}),
    );
    let searcher = rig.searcher();
    for _ in 0..2 {
        assert_eq!(
            rig.run(searcher.search(&query("q"))).unwrap(),
            [Hit { published: None, ..snippet_hit() }]
        );
    }
    assert_eq!(rig.head(), "https://openrouter.ai/api/v1/chat/completions\nauthorization: Bearer KEY");
    let parameters = json!({"engine": "exa", "max_results": 3, "max_uses": 1});
    assert_eq!(
        rig.bodies("")[0]["tools"],
        json!([{"type": "openrouter:web_search", "parameters": parameters}])
    );
    assert_eq!(rig.bodies("")[0].get("plugins"), None);
    assert_eq!(searcher.take_usage().map(|usage| (usage.calls, usage.dollars)), Some((2, Some(0.5))));
    assert_eq!(searcher.take_usage(), None);
}

#[test]
fn europe_pmc_leaves_out_retracted_papers_and_marks_preprints() {
    let paper = |source, kind| {
        json!({
            "id": "1", "source": source, "title": "A trial.", "abstractText": "<h4>Results</h4>It worked (p<0.05).",
            "firstPublicationDate": "2021-03-14", "pubTypeList": {"pubType": [kind]},
        })
    };
    let papers = [
        paper("MED", "Retracted Publication"),
        json!({"id": "2", "source": "MED"}),
        paper("PPR", "Preprint"),
    ];
    let rig = answering(Service::EuropePmc, json!({"resultList": {"result": papers}}));
    let [hit] = &rig.search("the trial").unwrap()[..] else { panic!("not one hit") };
    assert_eq!(
        rig.head(),
        "https://www.ebi.ac.uk/europepmc/webservices/rest/search?query=trial&format=json&resultType=core&pageSize=6"
    );
    let paper = rig.read_hit(hit).unwrap();
    assert_eq!((paper.url.as_str(), paper.published), ("https://europepmc.org/article/PPR/1", DAY));
    assert_eq!(paper.title, "A trial (preprint, not peer reviewed)");
    assert_eq!(paper.text, "Results\nIt worked (p<0.05).");
}

#[test]
fn earlier_fact_checks_are_credited_and_their_claims_are_no_evidence() {
    let review = json!({
        "publisher": {"site": "checks.example"}, "url": URL, "reviewDate": "2021-03-14T00:00:00Z", "textualRating": "False",
    });
    let claims = json!({"claims": [{"text": "Bees are birds", "claimReview": [review]}, {}]});
    let rig = Rig::new(Service::FactCheck).on("claims:search", [ok(claims), ok(json!({}))]);
    let hit = rig.search("bees").unwrap().remove(0);
    assert_eq!(
        rig.head(),
        "https://factchecktools.googleapis.com/v1alpha1/claims:search?query=bees&languageCode=en&pageSize=3\n\
         x-goog-api-key: KEY"
    );
    assert_eq!((hit.snippet.as_str(), hit.text, hit.published), ("", None, DAY));
    let check = hit.earlier_check.unwrap();
    assert_eq!([check.publisher, check.claim, check.rating], ["checks.example", "Bees are birds", "False"]);
    assert_eq!(rig.search("wasps").unwrap(), []);
}

#[test]
fn wikipedia_gets_at_most_three_requests_at_once() {
    let rig = Rig::new(Service::Wikipedia).on("", [no_answer(sourcebound_ports::FailureKind::Timeout)]);
    let (searcher, query) = (rig.searcher(), query("bridge"));
    let searches = futures::future::join_all((0..8).map(|_| searcher.search(&query)));
    assert!(futures::FutureExt::now_or_never(searches).is_none());
    assert_eq!(rig.sent("").len(), 3);
}
