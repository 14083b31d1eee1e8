//! What stops a language model's verdict, and what does not.

use serde_json::{Value, json};
use sourcebound_ports::Timestamp;
use sourcebound_report::*;

use super::*;

const LONG: &str = "The Harbour Bridge is 412 metres long.";
const BEGUN: &str = "Work on the Harbour Bridge began after the war.";
const COMPOUND: &str =
    "The Harbour Bridge in Samplewick, which is 412 metres long, opened to traffic in 1931.";

/// Each text is a page, and a finding on its side.
fn proposing(verdict: &'static str, findings: &'static [(&str, &str)]) -> Desk {
    let desk =
        Desk::with_key().finding((0..).zip(findings).map(|(n, (text, _))| page(&format!("site{n}"), text)));
    desk.model.on("classifier", move |asked| {
        ruling(verdict, &Vec::from_iter(findings.iter().map(|(text, side)| asked.finding(text, text, side))))
    });
    desk.model.says("writer", json!(""));
    desk
}

fn afresh(desk: Desk, verdicts: &'static [&str]) -> Desk {
    desk.model.on("second_opinion", move |asked| opinion(asked, verdicts));
    desk
}

fn withheld_for(desk: &Desk, claim: &str) -> Reason {
    let report = desk.check(claim);
    assert_eq!(report.ruled().verdict, Verdict::Unknown);
    report.ruled().reason.clone()
}

#[test]
fn a_finding_beside_the_point_carries_neither_verdict() {
    for desk in [proposing("true", &[(LONG, "for")]), proposing("false", &[(LONG, "against")])] {
        let desk = afresh(desk, &["unknown"]);
        assert_eq!(withheld_for(&desk, CLAIM), Reason::DecidingFindingBesideThePoint);
    }
}

#[test]
fn a_finding_read_the_wrong_way_round_is_stopped_though_the_model_says_so_twice() {
    for desk in [proposing("false", &[(CLAIM, "against")]), proposing("true", &[(DIFFERS, "for")])] {
        assert_eq!(withheld_for(&desk, CLAIM), Reason::ReadsTheOtherWay);
    }
}

#[test]
fn a_tag_is_no_evidence() {
    let tagged = |text: &'static str| {
        let desk = proposing("false", &[]).finding([page("history", text)]);
        desk.model.on("classifier", move |asked| {
            let mut reply = ruling("false", &[asked.finding(text, text, "against")]);
            reply["tag"] = json!("outdated");
            reply
        });
        desk
    };
    assert_eq!(withheld_for(&tagged(CLAIM), CLAIM), Reason::ReadsTheOtherWay);
    let report = afresh(tagged(DIFFERS), &["false"]).check(CLAIM);
    assert_eq!((report.ruled().verdict, report.ruled().tag), (Verdict::False, None));
}

#[test]
fn a_model_that_fails_the_test_statements_gets_no_verdict() {
    for verdicts in [["true", "true", "true"], ["true", "true", "unknown"], ["true", "false", "true"]] {
        let desk = proposing("true", &[(CLAIM, "for")]);
        let answers = (1..).zip(verdicts).map(|(n, verdict)| json!({ "statement": n, "verdict": verdict }));
        desk.model.says("second_opinion", json!({ "answers": Vec::from_iter(answers) }));
        assert_eq!(withheld_for(&desk, CLAIM), Reason::SecondOpinionUnreliable);
    }
}

#[test]
fn the_second_opinion_sees_only_the_passages_of_findings_that_passed_and_must_agree() {
    let desk = afresh(proposing("true", &[]), &["false"]).finding([page("a", OPENED), page("b", LENGTH)]);
    desk.model.on("classifier", |asked| {
        let invented = json!({ "passages": [asked.id("412")], "statement": "It fell down.", "side": "for" });
        ruling("true", &[invented, asked.finding("1931", "The Harbour Bridge replaced a ferry.", "for")])
    });
    assert_eq!(withheld_for(&desk, CLAIM), Reason::SecondOpinionDiffers);
    let asked = desk.model.asked("second_opinion").0;
    assert!(asked.len() == 2 && asked[1]["text"] == OPENED && !asked[0].to_string().contains("ferry"));
}

#[test]
fn any_finding_that_passes_can_decide_and_a_failed_one_gives_way_to_its_quote() {
    let replies: [fn(&Asked) -> Value; 2] = [
        |asked| {
            let invented = json!({ "passages": ["P1"], "statement": "It fell down.", "side": "for" });
            ruling("true", &[invented, asked.finding("1931", CLAIM, "for")])
        },
        |asked| ruling("true", &[asked.finding("in 1931", "Cars first crossed it in 1931.", "for")]),
    ];
    for reply in replies {
        let desk = proposing("true", &[(OPENED, "for")]);
        desk.model.on("classifier", reply);
        let report = desk.check(CLAIM);
        assert_eq!(report.ruled().verdict, Verdict::True);
        assert!(report.reason().contains(CLAIM.trim_end_matches('.')), "{}", report.reason());
    }
}

#[test]
fn an_inference_outlasts_an_import_and_falls_only_with_the_passage_that_it_rested_on() {
    let desk = proposing("false", &[(BEGUN, "against"), (LONG, "against")]);
    desk.model.on("second_opinion", |asked| {
        let mut reply = opinion(asked, &["false"]);
        reply["answers"][0]["passages"] = json!([asked.id("war")]);
        reply
    });
    for (rejected, verdict) in [(1, Verdict::False), (0, Verdict::Unknown)] {
        assert!(desk.check(CLAIM).ruled().cautions.contains(&Caution::Inferred));
        desk.model.calls.take();
        desk.append(Event::Imported { at: Timestamp::UNIX_EPOCH });
        assert_eq!(desk.resume().ruled().verdict, Verdict::False);
        assert_eq!(desk.correct(Correction::RejectSource(SourceId(rejected))).ruled().verdict, verdict);
        assert!(desk.model.calls.borrow().is_empty());
    }
}

fn split(verdicts: [&'static str; 2], opened: &'static str, point: usize) -> Desk {
    let desk = proposing("true", &[]).finding([page("survey", LONG), page("history", opened)]);
    desk.model.says("initial_query", json!({ "parts": [LONG, CLAIM], "queries": ["bridge"] }));
    desk.model.on("classifier", move |asked| {
        let side = if verdicts[1] == "true" { "for" } else { "against" };
        let parts = (1..).zip(verdicts);
        let parts = parts
            .map(|(n, verdict)| json!({ "deciding_finding": n, "is_point": n == point, "verdict": verdict }));
        let findings = [asked.finding(LONG, LONG, "for"), asked.finding(opened, opened, side)];
        json!({ "findings": findings, "verdicts": Vec::from_iter(parts) })
    });
    desk
}

#[test]
fn a_false_point_makes_the_claim_false_and_false_background_makes_it_mixed() {
    let verdict = |point| split(["true", "false"], DIFFERS, point).check(COMPOUND).ruled().verdict;
    assert_eq!([verdict(2), verdict(1)], [Verdict::False, Verdict::Mixed]);
}

#[test]
fn true_parts_do_not_make_the_whole_true_unless_the_second_opinion_finds_it_so() {
    assert_eq!(split(["true"; 2], CLAIM, 2).check(COMPOUND).ruled().verdict, Verdict::True);
    let desk = afresh(split(["true"; 2], CLAIM, 2), &["true", "true", "unknown"]);
    assert_eq!(withheld_for(&desk, COMPOUND), Reason::SecondOpinionDiffers);
}

#[test]
fn the_classifier_is_told_the_parts_even_where_a_split_was_refused() {
    let desk = proposing("true", &[(CLAIM, "for")]);
    desk.model.says("initial_query", json!({ "parts": [CLAIM, LONG], "queries": ["bridge"] }));
    desk.check(CLAIM);
    assert_eq!(desk.model.asked("classifier").0[0]["parts"], json!([{ "part": 1, "text": CLAIM }]));
}

#[test]
fn the_article_names_the_part_that_is_left_open() {
    let desk = split(["unknown", "false"], DIFFERS, 2);
    desk.model.on("writer", |asked| json!(format!("{LONG} [{}]", asked.id("412"))));
    let report = desk.check(COMPOUND);
    let gap = report.sentence("did not settle");
    assert!(gap.section == Section::Unknown && gap.text.contains("412 metres long"));
}

#[test]
fn mixed_needs_a_second_opinion_that_agrees_or_a_conflict_that_the_auditor_sees() {
    let beside_the_point = proposing("mixed", &[(CLAIM, "for"), (LONG, "against")]);
    assert_eq!(withheld_for(&afresh(beside_the_point, &["true"]), CLAIM), Reason::SecondOpinionDiffers);
    let conflict = proposing("mixed", &[(CLAIM, "for"), (DIFFERS, "against")]);
    assert_eq!(afresh(conflict, &["true"]).check(CLAIM).ruled().verdict, Verdict::Mixed);
}
