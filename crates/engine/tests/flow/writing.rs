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
    assert_eq!(report.sentence("From “").state(), SentenceState::Supported);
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

#[test]
fn a_remark_on_the_check_is_audited_and_gives_way_to_the_rulings_own_account() {
    let desk = drafting(|asked| {
        format!(
            "{CLAIM} [{}]\nNo passage names the builder.\n## unknown\nIt is unclear why the mayor took bribes.",
            asked.id("ferry")
        )
    });
    let report = desk.check(CLAIM);
    let texts = Vec::from_iter(report.article[1..].iter().map(|sentence| sentence.text.as_str()));
    assert_eq!(
        texts,
        [CLAIM, "The verdict rests on a single source.", "On this evidence, the claim is true."]
    );
    assert_eq!(desk.model.count("critic") + desk.model.count("rewriter"), 0);
}

#[test]
fn credit_to_the_sources_own_site_counts() {
    for (name, state) in [("Almanac", true), ("Reuters", false)] {
        let untitled = sourcebound_ports::Document { title: String::new(), ..page("almanac", OPENED) };
        let desk =
            drafting(move |_| format!("{name} says the bridge replaced a ferry. [P1]")).finding([untitled]);
        assert_eq!(desk.check(CLAIM).sentence("says").state() == SentenceState::Supported, state, "{name}");
    }
}

#[test]
fn the_rewriter_gets_the_fault_and_the_title_and_its_quote_is_the_last_resort() {
    let desk = drafting(|asked| format!("The Harbour Bridge is a lovely colour. [{}]", asked.id("412")));
    let rewrite = json!({ "number": 1, "sentence": "The bridge is emerald.", "quote": "painted green" });
    desk.model.says("rewriter", json!({ "rewrites": [rewrite] }));
    let report = desk.check(CLAIM);
    let asked = &desk.model.asked("rewriter").0[1];
    assert!(
        asked["passages"][0]["title"] == "survey" && asked["faults"].as_str().unwrap().contains("supported")
    );
    assert_eq!(report.sentence("“The Harbour Bridge is painted green”").state(), SentenceState::Supported);
}

#[test]
fn all_that_the_classifier_cited_reaches_the_planner_and_the_writer() {
    let paragraph =
        |n| format!("{CLAIM} {}\n", format!("Worker {n} remembers the opening day well. ").repeat(6));
    let desk = drafting(|_| CLAIM.into()).finding([page("long", &(0..3).map(paragraph).collect::<String>())]);
    let remembers = |n| format!("Worker {n} remembers the opening day well.");
    desk.model.on("classifier", move |asked| {
        let finding = |(n, side)| asked.finding(&remembers(n), &remembers(n), side);
        ruling("true", &[(0, "for"), (1, "for"), (2, "against")].map(finding))
    });
    desk.check(CLAIM);
    for asked in [desk.model.asked("planner"), desk.model.asked("writer")] {
        let second = asked.0[2]["text"].as_str().unwrap();
        assert!(
            asked.0.len() == 4 && second.contains(&remembers(2)),
            "the counterpoint comes next: {second}"
        );
    }
}

#[test]
fn the_models_own_talk_of_the_verdict_and_the_sources_is_never_printed() {
    let desk = drafting(|asked| {
        let id = asked.id("ferry");
        format!(
            "## answer\nNo. No, it replaced a ferry. [{id}]\n## evidence\n{CLAIM} [{id}] Two independent sources agree.\n\
             ## ruling\nThe claim does not stand. The evidence disproves the claim."
        )
    });
    let report = desk.check(CLAIM);
    let text = report.cited_text();
    assert!(report.article.iter().all(|sentence| sentence.role != Role::Reasoning), "{text}");
    assert!(!text.contains("No,") && text.ends_with("On this evidence, the claim is true."), "{text}");
}
