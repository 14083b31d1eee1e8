use serde_json::{Value, json};
use sourcebound_report::*;

use super::*;

fn proposing(pages: &[&str], reply: impl Fn(&Asked) -> Value + 'static) -> Desk {
    let mut desk =
        Desk::with_key().finding((0..).zip(pages).map(|(n, text)| page(&format!("site{n}"), text)));
    desk.options.ablations.no_article = true;
    desk.model.on("classifier", reply);
    desk
}

#[test]
fn a_verdict_that_no_finding_carries_is_withheld_though_the_model_gives_it_twice() {
    type Reply = fn(&Asked) -> Value;
    let cases: [(&str, &str, Reply); 6] = [
        ("a finding that its passage denies", DIFFERS, |asked| {
            ruling("true", &[asked.finding("1936", CLAIM, "for")])
        }),
        ("an invented passage", LENGTH, |_| {
            ruling("true", &[json!({ "passages": ["P99"], "statement": CLAIM, "side": "for" })])
        }),
        ("no finding at all", OPENED, |_| ruling("true", &[])),
        ("a true finding read the wrong way", OPENED, |asked| {
            ruling("false", &[asked.finding("1931", CLAIM, "against")])
        }),
        ("another year read as the claim's", DIFFERS, |asked| {
            ruling("true", &[asked.finding("1936", &CLAIM.replace("1931", "1936"), "for")])
        }),
        ("mixed with one side", OPENED, |asked| ruling("mixed", &[asked.finding("1931", CLAIM, "for")])),
    ];
    for (case, text, reply) in cases {
        assert_eq!(proposing(&[text], reply).check(CLAIM).ruled().verdict, Verdict::Unknown, "{case}");
    }
}

#[test]
fn a_verdict_that_takes_some_reading_stands() {
    for (verdict, claim, text, statement) in [
        (
            "false",
            "Ada Okafor is the second highest scorer in the league's history.",
            "Okafor is one of the highest scorers in the league's history; her 214 goals rank seventh.",
            "Ada Okafor's 214 goals rank seventh in the league's history.",
        ),
        (
            "false",
            "Minister Lind said that the prince did nothing illegal in Samplewick.",
            "Did Minister Lind say that the prince did nothing illegal in Samplewick?\nNo. He said he was watching him.",
            "Minister Lind did not say that the prince did nothing illegal; he said he was watching him.",
        ),
        (
            "false",
            "Marlow shot down a Northland F-9 jet.",
            "Marlow's defence ministry on Friday dismissed the reports that claimed its guns shot down a Northland jet.",
            "Marlow's defence ministry denied reports that the country had downed a Northland fighter.",
        ),
        (
            "true",
            "Trials of a vaccine against marsh fever were paused.",
            "Orva Labs statement: marsh fever vaccine trials temporarily paused.",
            "Orva Labs stated that trials of its marsh fever vaccine were temporarily paused.",
        ),
        (
            "true",
            "Lines were cut from the play's second edition to avoid offending the queen.",
            "The second edition of the play omits about 70 lines (most likely to avoid offending the queen).",
            "The lines were most likely omitted to avoid offending the queen.",
        ),
    ] {
        let side = if verdict == "true" { "for" } else { "against" };
        let desk = proposing(&[text], move |asked| ruling(verdict, &[asked.finding(text, statement, side)]));
        let dated = format!("{}, as of 10 September 2020.", claim.trim_end_matches('.'));
        desk.model.says("initial_query", json!({ "checking_as": dated, "queries": [claim] }));
        let report = desk.check(claim);
        assert_eq!(report.ruled().verdict.key(), verdict, "{claim} {}", report.reason());
        assert_eq!(report.framing.unwrap().checking_as, claim);
    }
}

#[test]
fn a_difference_between_two_cited_figures_stands() {
    let texts = ["Eastshire reported 33,460 cases on 14 May.", "Westshire reported 23,640 cases on 14 May."];
    let desk = proposing(&texts, move |asked| {
        let mut reply = ruling("true", &texts.map(|text| asked.finding(text, text, "for")));
        let sum = json!({ "operation": "first_minus_second", "figures": [33_460, 23_640], "result": 9_820 });
        reply["calculations"] = json!([sum]);
        reply
    });
    let report = desk.check("Eastshire has almost 10,000 more cases than Westshire.");
    assert_eq!(report.ruled().verdict, Verdict::True, "{}", report.reason());
}

fn framed(claim: Claim, mut reply: Value) -> Framing {
    let desk = proposing(&[], |_| Value::Null);
    reply["queries"] = json!([claim.text]);
    desk.model.says("initial_query", reply);
    desk.start(Task::Check { claim }, []).framing.unwrap()
}

#[test]
fn a_rewording_may_resolve_a_pronoun_and_change_nothing_else() {
    let is_taken = |claim: &str, reworded: &str| {
        let claim = Claim { speaker: Some("Ana Ruiz".into()), ..Claim::new(claim) };
        framed(claim, json!({ "checking_as": reworded })).checking_as == reworded
    };
    assert!(is_taken(
        "She built three schools in Samplewick.",
        "Ana Ruiz built three schools in Samplewick."
    ));
    for (claim, other) in [
        ("She gets $500 a month.", "Ana Ruiz gets $500 a year."),
        ("She sued Coastal Steel.", "Coastal Steel sued Ana Ruiz."),
        ("She did not spend 40 million euros.", "Ana Ruiz spent 40 million euros."),
        ("She shut all the shops.", "Ana Ruiz shut some of the shops."),
        ("She left before the shops shut.", "Ana Ruiz left after the shops shut."),
        ("She shut the shops.", "Ana Ruiz shut the shops in 2020."),
        ("He was governor of Texas.", "Bush was governor of Texas."),
        ("Rents rose by 5%.", "Rents rose to 5%."),
    ] {
        assert!(!is_taken(claim, other), "{other}");
    }
}

#[test]
fn a_split_may_neither_drop_nor_add_a_part() {
    let claim = "Kettle Hall, founded in 1889 in Samplewick, closed in 2020.";
    let parts = |parts: [&str; 2]| framed(Claim::new(claim), json!({ "parts": parts })).parts.len();
    let founded = "Kettle Hall was founded in 1889 in Samplewick.";
    assert_eq!(parts([founded, "Kettle Hall closed in 2020."]), 2);
    for other in ["Kettle Hall closed.", "Kettle Hall closed in 2020 after a fire.", "It closed in 2020."] {
        assert_eq!(parts([founded, other]), 1, "{other}");
    }
}

#[test]
fn a_page_that_debunks_a_claim_cannot_make_it_true() {
    let debunk =
        "A viral post says that the Harbour Bridge in Samplewick opened to traffic in 1931. This is false.";
    let desk = proposing(&[debunk], |asked| ruling("true", &[asked.finding("1931", CLAIM, "for")]));
    assert_eq!(desk.check(CLAIM).ruled().verdict, Verdict::Unknown);
}

#[test]
fn a_true_report_of_an_allegation_cannot_make_it_true() {
    let alleged = "A post claims that the Harbour Bridge in Samplewick opened to traffic in 1931.";
    let desk = proposing(&[alleged], move |asked| ruling("true", &[asked.finding("1931", alleged, "for")]));
    assert_eq!(desk.check(CLAIM).ruled().verdict, Verdict::Unknown);
}

#[test]
fn copies_of_one_story_count_once() {
    let wire = format!(
        "{OPENED} Engineers had worked on the crossing for six years, through two floods and a strike."
    );
    let both = |asked: &Asked| {
        let ids: Vec<&Value> = asked.0[1..].iter().map(|line| &line["passage"]).collect();
        ruling("true", &[json!({ "passages": ids, "statement": CLAIM, "side": "for" })])
    };
    let copied = proposing(&[&wire, &format!("From the wires. {wire}")], both).check(CLAIM);
    assert!(copied.ruled().independent_sources == 1 && copied.has_caution("single source"));
    let corroborated = proposing(&[&wire, CONFIRMS], both).check(CLAIM);
    assert!(corroborated.ruled().independent_sources == 2 && !corroborated.has_caution("single source"));
}

#[test]
fn code_redoes_the_sum_behind_a_verdict() {
    let fares = "The ferry fare was 80 cents in 2020. The ferry fare was 120 cents in 2024.";
    let check = |claimed: f64, result: f64| {
        let desk = proposing(&[fares], move |asked| {
            let mut reply =
                ruling("true", &[asked.finding("120", "The ferry fare was 120 cents in 2024.", "for")]);
            let operation = "percent_change_first_to_second";
            reply["calculations"] =
                json!([{ "operation": operation, "figures": [80, 120], "result": result }]);
            reply
        });
        desk.check(&format!("The ferry fare rose by {claimed}% between 2020 and 2024."))
    };
    let (right, wrong) = (check(50.0, 50.0), check(40.0, 40.0));
    assert_eq!(check(90.0, 50.0).ruled().verdict, Verdict::Unknown);
    assert!(right.ruled().verdict == Verdict::True && right.has_caution("÷ 80 × 100 = 50"));
    assert!(wrong.ruled().verdict == Verdict::Unknown && wrong.has_caution("is 50, not 40"));
}

#[test]
fn a_claim_that_once_was_true_says_so() {
    let closed = "The Harbour Bridge closed to traffic in 2019.";
    let desk = proposing(&[closed], move |asked| {
        let mut reply = ruling("false", &[asked.finding("2019", closed, "against")]);
        reply["tag"] = json!("outdated");
        reply
    });
    let report = desk.check("The Harbour Bridge is open to traffic.");
    assert!(report.ruled().tag == Some(Tag::Outdated) && report.has_caution("once true"));
}

/// The verdict where the model says true on `OPENED` and lists a sentence of another page against it.
fn true_despite(against: &'static str, opened_at: &str) -> Verdict {
    let desk = proposing(&[], move |asked| {
        ruling("true", &[asked.finding("ferry", CLAIM, "for"), asked.finding(against, against, "against")])
    });
    let opened = sourcebound_ports::Document { url: opened_at.into(), ..page("history", OPENED) };
    desk.finding([opened, page("other", against)]).check(CLAIM).ruled().verdict
}

#[test]
fn a_source_that_negates_or_debunks_the_claim_makes_it_mixed() {
    for against in [
        "The Harbour Bridge in Samplewick never opened to traffic in 1931.",
        "Posts falsely claim that the Harbour Bridge in Samplewick opened to traffic in 1931.",
    ] {
        assert_eq!(true_despite(against, "https://history.example/a"), Verdict::Mixed, "{against}");
    }
}

#[test]
fn only_a_record_that_supports_the_claim_outweighs_a_report() {
    let against = "The Harbour Bridge in Samplewick opened to traffic in 1936.";
    assert_eq!(true_despite(against, "https://samplewick.gov/a"), Verdict::True);
    assert_eq!(true_despite(against, "https://europepmc.org/article/PPR/PPR1"), Verdict::Mixed);

    let desk = proposing(&[], move |asked| {
        let length = asked.finding("412", "The Harbour Bridge is 412 metres long.", "for");
        ruling(
            "true",
            &[asked.finding("ferry", CLAIM, "for"), length, asked.finding("1936", against, "against")],
        )
    });
    let silent =
        sourcebound_ports::Document { url: "https://samplewick.gov/a".into(), ..page("record", LENGTH) };
    let report = desk.finding([page("history", OPENED), page("other", against), silent]).check(CLAIM);
    assert_eq!(report.ruled().verdict, Verdict::Mixed);
}

#[test]
fn a_claim_about_nobody_in_particular_gets_no_verdict() {
    let bush = "Bush was governor of Texas.";
    let desk = proposing(&[bush], move |asked| ruling("true", &[asked.finding("Texas", bush, "for")]));
    assert_eq!(desk.check("He was governor of Texas.").ruled().verdict, Verdict::Unknown);
}

#[test]
fn a_small_context_keeps_the_added_source_and_the_report_says_what_was_seen() {
    let long = |n: usize| format!("{CLAIM} {}", format!("Worker {n} remembers it well. ").repeat(11));
    let desk = proposing(&[], |_| Value::Null);
    desk.model.tries("classifier", |asked| match asked.0.len() {
        ..=9 => Ok(ruling("true", &[asked.finding("1931", CLAIM, "for")])),
        _ => Err(sourcebound_ports::Failure::new(
            sourcebound_ports::FailureKind::ContextTooSmall,
            "Too long.",
            "",
        )),
    });
    let documents = (0..8).map(|n| page(&format!("site{n}"), &long(n)));
    assert!(!desk.start(Task::Check { claim: Claim::new(CLAIM) }, documents).has_caution("The model saw"));
    let report = desk.correct(Correction::AddSource(page("mine", CONFIRMS).into()));
    assert!(report.has_caution("The model saw"));
    assert_eq!(desk.model.asked("classifier").0[1]["text"], CONFIRMS);
}
