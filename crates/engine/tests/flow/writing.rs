use serde_json::json;
use sourcebound_report::*;

use super::*;

fn drafting(draft: impl Fn(&Asked) -> String + 'static) -> Desk {
    let desk = Desk::with_key().finding([
        page("history", OPENED),
        page("survey", LENGTH),
        page("minutes", CONFIRMS),
    ]);
    desk.model.on("writer", move |asked| json!(draft(asked)));
    desk
}

#[test]
fn only_a_verbatim_quote_reaches_the_writer_as_a_step() {
    let desk = drafting(|_| CLAIM.into());
    desk.model.on("planner", |asked| {
        let step = |fact, quote| json!({ "passage": asked.id("ferry"), "quote": quote, "fact": fact, "side": "for" });
        json!({ "steps": [step("real", "it REPLACED a ferry"), step("invented", "It replaced a tunnel")] })
    });
    desk.check(CLAIM).ruled();
    let lines = desk.model.asked("writer").0;
    let steps = lines.iter().filter(|line| line.get("plan_step").is_some());
    assert_eq!(Vec::from_iter(steps.map(|step| &step["quote"])), ["It replaced a ferry"]);
}

#[test]
fn an_independent_source_stays_as_corroboration() {
    let report =
        drafting(|asked| format!("{CLAIM} [{}, {}]", asked.id("ferry"), asked.id("minutes"))).check(CLAIM);
    assert_eq!(report.cited(report.sentence("1931")), ["history", "minutes"]);
}

#[test]
fn a_sentence_that_needs_two_passages_keeps_both() {
    let both = "The Harbour Bridge replaced a ferry, and it is 412 metres long.";
    let report =
        drafting(move |asked| format!("{both} [{}, {}]", asked.id("ferry"), asked.id("412"))).check(CLAIM);
    assert_eq!(report.sentence("412").state(), SentenceState::Supported);
    assert_eq!(report.cited(report.sentence("412")), ["history", "survey"]);
}

#[test]
fn a_failed_sentence_is_rewritten_once_or_stays_marked_with_its_passage() {
    let desk = drafting(|asked| {
        let id = asked.id("412");
        format!("The Harbour Bridge is 900 metres long. [{id}] The Harbour Bridge cost $5 million. [{id}]")
    });
    let rewrite = |number, sentence| json!({ "number": number, "sentence": sentence });
    let rewrites = [
        rewrite(1, "The Harbour Bridge is 412 metres long."),
        rewrite(2, "The Harbour Bridge cost $4 million."),
    ];
    desk.model.says("rewriter", json!({ "rewrites": rewrites }));
    let report = desk.check(CLAIM);
    let from = "The Harbour Bridge is 900 metres long.".to_owned();
    assert_eq!(report.sentence("412").changes, [Change::Rewritten { from }]);
    assert!(report.sentence("$5 million").state().is_failure());
    assert_eq!(report.cited(report.sentence("$5 million")), ["survey"]);
    assert_eq!(desk.model.count("rewriter"), 1);
}

#[test]
fn a_conclusion_that_disagrees_with_the_verdict_is_replaced() {
    let desk = drafting(|asked| format!("{CLAIM} [{}]\n## ruling\nThe claim is false.", asked.id("ferry")));
    let report = desk.check(CLAIM);
    assert_eq!(desk.model.count("critic"), 2, "asked, and asked again after its empty reply");
    assert_eq!(report.article.last().unwrap().text, "On this evidence, the claim is true.");
}

#[test]
fn invented_quotes_and_addresses_never_reach_the_reader() {
    let report = drafting(|_| "It was “a triumph of steel”, see https://made-up.example/a for more.".into())
        .check(CLAIM);
    let sentence = report.sentence("triumph");
    assert_eq!(sentence.text, "It was a triumph of steel, see for more.");
    assert!(sentence.changes.contains(&Change::RefusedInvented("https://made-up.example/a".into())));
}

#[test]
fn without_a_usable_draft_the_article_is_quotations() {
    let report = drafting(|_| String::new()).check(CLAIM);
    assert_eq!(report.sentence("According to").state(), SentenceState::Supported);
}

#[test]
fn no_source_gives_more_than_two_passages_and_writing_searches_nothing() {
    let paragraph =
        |n| format!("{CLAIM} {}\n", format!("Worker {n} remembers the opening day well. ").repeat(6));
    let documents = [page("long", &(0..8).map(paragraph).collect::<String>()), page("minutes", CONFIRMS)];
    let desk = Desk::with_key();
    let report = desk.start(Task::Write { claim: Claim::new(CLAIM), verdict: Verdict::True }, documents);
    let sources = report.evidence.iter().map(|id| report.passage(*id).unwrap().1.name());
    assert_eq!(sources.filter(|name| name == "long").count(), 2);
    assert!(report.evidence.len() == 3 && desk.search.queries.borrow().is_empty());
}
