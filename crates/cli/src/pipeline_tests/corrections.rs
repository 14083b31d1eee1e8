use std::sync::Arc;

use serde_json::json;
use sourcebound_ports::{Failure, FailureKind, Timestamp};
use sourcebound_report::*;

use super::{desk::*, *};

fn checked(desk: Desk) -> (Desk, Report) {
    let desk = desk.finding([page("history", OPENED)]);
    let report = desk.check(CLAIM);
    assert_eq!(report.ruled().verdict, Verdict::True);
    desk.model.calls.take();
    desk.search.queries.take();
    (desk, report)
}

fn assert_free(desk: &Desk) {
    assert!(desk.model.calls.borrow().is_empty() && desk.search.queries.borrow().is_empty());
}

fn falsehood(report: &Report) -> Correction {
    Correction::EditSentence { sentence: report.sentence("1931").id, text: CLAIM.replace("1931", "1950") }
}

#[test]
fn an_edit_is_audited_at_once_and_can_be_undone() {
    let (desk, before) = checked(Desk::with_key());
    assert_eq!(desk.correct(falsehood(&before)).sentence("1950").state(), SentenceState::Contradicted);
    assert_eq!(desk.append(Event::Undone), before);
    assert_free(&desk);
}

#[test]
fn rejecting_the_only_source_takes_the_verdict_and_its_conclusion_with_it() {
    for desk in [Desk::with_key(), Desk::without_key()] {
        let (desk, _) = checked(desk);
        let report = desk.correct(Correction::RejectSource(SourceId(0)));
        assert!(report.ruled().verdict == Verdict::Unknown && report.cited_sources().is_empty());
        assert!(report.article.last().unwrap().text.contains("settle the claim"), "{}", report.cited_text());
        assert_free(&desk);
    }
}

#[test]
fn an_added_source_is_weighed_without_repeating_the_research_or_losing_an_edit() {
    let (desk, before) = checked(Desk::with_key());
    desk.correct(falsehood(&before));
    let report = desk.correct(Correction::AddSource(Arc::new(page("mine", CONFIRMS))));
    assert!(report.sentence("1950").edited_by_person);
    let agents: Vec<_> = desk.model.calls.borrow().iter().map(|call| call.agent).collect();
    assert_eq!(agents, ["self_contained", "helpfulness", "classifier"]);
}

#[test]
fn searching_further_can_change_the_headline() {
    let (desk, _) = checked(Desk::without_key());
    desk.search.finds("opening date", [page("other", DIFFERS)]);
    let report = desk.correct(Correction::SearchFurther { query: "opening date".into() });
    assert_eq!(report.ruled().headline(), "Sources disagree");
    assert_eq!(*desk.search.queries.borrow(), ["opening date"]);
}

#[test]
fn a_correction_that_was_cut_off_is_finished_for_free() {
    let (desk, before) = checked(Desk::with_key());
    desk.append(Event::Corrected { correction: falsehood(&before), at: Timestamp::UNIX_EPOCH });
    assert_eq!(desk.resume().sentence("1950").state(), SentenceState::Contradicted);
    assert_free(&desk);
}

#[test]
fn a_rejection_that_was_cut_off_is_finished_by_the_next_correction() {
    for desk in [Desk::with_key(), Desk::without_key()] {
        let (desk, before) = checked(desk);
        let correction = Correction::RejectSource(SourceId(0));
        desk.append(Event::Corrected { correction, at: Timestamp::UNIX_EPOCH });
        desk.append(Event::Cancelled);
        let report = desk.correct(falsehood(&before));
        assert_eq!((&report.status, report.ruled().verdict), (&Status::Finished, Verdict::Unknown));
        assert!(report.cited_sources().is_empty());
        assert_free(&desk);
    }
}

#[test]
fn a_correction_leaves_a_stopped_check_to_be_finished() {
    let desk = Desk::with_key().finding([page("history", OPENED)]);
    desk.model.tries("planner", |_| Err(Failure::new(FailureKind::Offline, "Offline.", "Retry.")));
    desk.check(CLAIM).failure();
    let overrule =
        Correction::Overrule { verdict: Verdict::Mixed, rating: "Half".into(), note: String::new() };
    assert_eq!(desk.correct(overrule).status, Status::Cancelled);
    desk.model.says("planner", json!({ "steps": [] }));
    let report = desk.resume();
    assert!(report.verdict() == Some((Verdict::Mixed, "Half")) && !report.article.is_empty());
}

#[test]
fn an_import_is_audited_again_whatever_the_file_says() {
    for desk in [Desk::with_key(), Desk::without_key()] {
        let (desk, before) = checked(desk);
        let honest = desk.log();
        let import = |log: Vec<Event>| {
            desk.record.replace(Record::from_log(log));
            desk.append(Event::Imported { at: Timestamp::UNIX_EPOCH });
            desk.resume()
        };
        let states = |report: &Report| Vec::from_iter(report.article.iter().map(Sentence::state));
        assert_eq!(states(&import(honest.clone())), states(&before));

        let forged = serde_json::to_string(&honest).unwrap().replace(OPENED, &OPENED.replace("1931", "1936"));
        let report = import(serde_json::from_str(&forged).unwrap());
        assert!(report.ruled().verdict != Verdict::True && report.sentence("1931").state().is_failure());
        assert_free(&desk);
    }
}
