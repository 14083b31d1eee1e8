//! "Add a source" and "Search further" on a finished report.

use serde_json::json;
use sourcebound_ports::{Failure, FailureKind, Timestamp};
use sourcebound_report::*;

use super::*;

fn add(site: &str, text: &str) -> Correction {
    Correction::AddSource(page(site, text).into())
}

fn agents_asked(desk: &Desk) -> Vec<&'static str> {
    desk.model.calls.take().iter().map(|call| call.agent).collect()
}

fn cited(report: &Report) -> Vec<String> {
    report.cited_sources().into_iter().map(Source::name).collect()
}

/// Rules on the first passage that gives a year, and writes from it.
fn following_the_first_passage(desk: Desk) -> Desk {
    let year =
        |asked: &Asked| if asked.0[1]["text"].as_str().unwrap().contains("1936") { "1936" } else { "1931" };
    let verdict =
        move |asked: &Asked| if year(asked) == "1931" { ("true", "for") } else { ("false", "against") };
    desk.model.on("classifier", move |asked| {
        let (verdict, side) = verdict(asked);
        ruling(verdict, &[asked.finding(year(asked), &CLAIM.replace("1931", year(asked)), side)])
    });
    desk.model.on("writer", move |asked| {
        let (fact, id) = (CLAIM.replace("1931", year(asked)), asked.id(year(asked)));
        json!(format!("## answer\n{fact} [{id}]\n## ruling\nThe claim is {}.", verdict(asked).0))
    });
    desk
}

#[test]
fn only_the_added_source_is_judged_and_nothing_is_searched_again() {
    let (desk, _) = checked(Desk::with_key());
    desk.search.is_down.set(true);
    let report = desk.correct(add("mine", CONFIRMS));
    assert_eq!(agents_asked(&desk), ["helpfulness", "classifier", "second_opinion", "planner", "writer"]);
    assert!(desk.search.queries.borrow().is_empty());
    let texts = desk_texts(&report);
    assert!(texts.contains(&OPENED) && texts.contains(&CONFIRMS), "{texts:?}");
}

fn desk_texts(report: &Report) -> Vec<&str> {
    let passages = report.evidence.iter().filter_map(|id| report.passage(*id));
    passages.map(|(passage, source)| source.text_at(&passage.range)).collect()
}

#[test]
fn what_was_found_stays_when_the_search_has_since_been_switched_off() {
    let (mut desk, _) = checked(Desk::without_key());
    desk.has_search = false;
    let report = desk.correct(add("mine", DIFFERS));
    assert_eq!((report.ruled().headline(), cited(&report).len()), ("Sources disagree", 2));
}

#[test]
fn a_source_that_adds_nothing_costs_no_new_verdict() {
    let (desk, before) = checked(Desk::with_key());
    desk.model.says("helpfulness", json!({ "worth": "irrelevant" }));
    let report = desk.correct(add("mine", LENGTH));
    assert!(!agents_asked(&desk).contains(&"classifier"));
    assert_eq!((report.ruled(), &report.article), (before.ruled(), &before.article));
}

#[test]
fn an_edit_stays_and_the_rest_follows_the_sources_and_the_verdict() {
    const OWN: &str = "The Harbour Bridge replaced a ferry.";
    for desk in [following_the_first_passage(Desk::with_key()), Desk::without_key()] {
        let (desk, before) = checked(desk);
        desk.correct(Correction::EditSentence { sentence: before.article[0].id, text: OWN.into() });
        desk.correct(add("other", DIFFERS));
        let report = desk.correct(Correction::RejectSource(SourceId(0)));
        let text = report.cited_text();
        assert_eq!(
            (report.ruled().verdict, cited(&report)),
            (Verdict::False, vec!["other".into()]),
            "{text}"
        );
        assert!(report.article[0].edited_by_person && report.article[0].text == OWN, "{text}");
        assert!(text.contains("1936") && !text.contains("1931") && !text.contains("history"), "{text}");
    }
}

#[test]
fn an_edited_quotation_is_not_quoted_again_beside_its_edit() {
    let (desk, before) = checked(Desk::without_key());
    let sentence = before.sentence("1931").id;
    desk.correct(Correction::EditSentence { sentence, text: CLAIM.into() });
    let report = desk.correct(add("mine", LENGTH));
    assert_eq!(report.article[sentence.0].text, CLAIM);
    assert!(report.article.iter().all(|other| other.text != before.article[sentence.0].text));
}

#[test]
fn a_report_stays_whole_while_a_source_is_weighed_and_after_that_fails() {
    let (desk, before) = checked(Desk::with_key());
    desk.model.tries("writer", |_| Err(Failure::new(FailureKind::WrongKey, "401.", "Paste it again.")));
    let begun = desk.log().len();
    let report = desk.correct(add("mine", CONFIRMS));
    let setback = report.setback.clone().unwrap();
    assert_eq!(setback.failure.unwrap().kind, FailureKind::WrongKey);
    assert!(report.usage.calls > before.usage.calls);
    assert_eq!(Report { setback: None, usage: before.usage, ..report }, before);
    for length in begun + 1..desk.log().len() {
        let shown = Record::from_log(desk.log()[..length].to_vec()).report().clone();
        assert!(
            shown.standing().is_some()
                && (&shown.ruling, &shown.article) == (&before.ruling, &before.article)
        );
    }

    desk.model.on("writer", |asked| json!(format!("{CLAIM} [{}]", asked.id("minutes"))));
    desk.model.calls.take();
    let report = desk.correct(setback.correction);
    assert_eq!((agents_asked(&desk), &report.setback, report.decisions.len()), (vec!["writer"], &None, 1));
}

#[test]
fn a_search_that_fails_changes_nothing_and_can_be_dismissed() {
    let (desk, before) = checked(Desk::without_key());
    desk.search.is_down.set(true);
    assert!(desk.correct(Correction::SearchFurther { query: "opening date".into() }).setback.is_some());
    assert_eq!(desk.append(Event::Dismissed), before);
}

#[test]
fn an_attempt_that_a_reload_cut_off_is_made_again() {
    let (desk, _) = checked(Desk::without_key());
    desk.append(Event::Attempted { correction: add("other", DIFFERS), at: Timestamp::UNIX_EPOCH });
    let report = desk.resume();
    assert_eq!((report.ruled().headline(), report.decisions.len()), ("Sources disagree", 1));
}

#[test]
fn searching_further_reads_only_new_pages_and_can_change_the_headline() {
    let (desk, _) = checked(Desk::without_key());
    desk.search.finds("opening date", [page("history", OPENED), page("other", DIFFERS)]);
    let report = desk.correct(Correction::SearchFurther { query: "opening date".into() });
    assert_eq!(report.ruled().headline(), "Sources disagree");
    assert_eq!(*desk.search.queries.borrow(), ["opening date"]);
    assert_eq!(report.trail.iter().filter(|step| matches!(step, Step::Judged { .. })).count(), 2);
}

#[test]
fn without_its_model_a_verdict_stays_unless_the_new_source_plainly_contradicts_it() {
    for (text, verdict) in [(CONFIRMS, Verdict::True), (DIFFERS, Verdict::Mixed)] {
        let (mut desk, _) = checked(Desk::with_key());
        desk.has_key = false;
        let report = desk.correct(add("mine", text));
        assert_eq!((report.ruled().verdict, report.ruled().basis), (verdict, Basis::LanguageModel));
        assert!(
            report.ruled().cautions.contains(&Caution::AddedWithoutModel)
                && cited(&report).contains(&"mine".into())
        );
    }
}

#[test]
fn a_source_added_to_a_written_article_is_weighed_against_the_verdict_given() {
    let desk = Desk::without_key();
    let before =
        desk.start(Task::Write { claim: Claim::new(CLAIM), verdict: Verdict::True }, [page("mine", LENGTH)]);
    assert_eq!(before.ruled().cautions, [Caution::Unconfirmed]);
    assert_eq!(desk.correct(add("history", OPENED)).ruled().cautions, [Caution::SingleSource]);
}

#[test]
fn an_opinion_gets_no_verdict_from_new_evidence() {
    let desk = Desk::with_key();
    desk.check("I think the bridge is the most beautiful in the world.");
    let report = desk.correct(add("mine", OPENED));
    assert!(report.ruled().is_uncheckable() && report.sources.len() == 1);
    desk.correct(Correction::SearchFurther { query: "bridge".into() }).failure();
    assert!(desk.model.calls.borrow().is_empty() && desk.search.queries.borrow().is_empty());
}
