use sourcebound_export::{MAX_REPORT_BYTES, read_report, report_json};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::*;

use crate::sample;

fn exported(more: impl IntoIterator<Item = Event>) -> String {
    report_json(&Record::from_log(sample::log(Basis::LanguageModel).into_iter().chain(more).collect()))
}

fn refusal(json: &str) -> String {
    read_report(json).unwrap_err().cause
}

#[test]
fn a_report_of_format_version_1_still_reads() {
    let json = include_str!("../../../../e2e/fixtures/format-1/report.json");
    let record = Record::from_log(read_report(json).unwrap());
    let report = record.report();
    assert_eq!(report.overruling(), Some((Verdict::Mixed, "Mixed", "Only the footpath opened that year.")));
    assert_eq!((report.decisions.len(), report.rejected.len()), (3, 1));
    let edited = report.article.iter().find(|sentence| sentence.edited_by_person).unwrap();
    assert_eq!(edited.state(), SentenceState::Contradicted);
    assert!(report.quote(&edited.citations[0]).unwrap().1.contains("opened to traffic in 1931"));
}

#[test]
fn a_report_imports_again_without_the_files_own_model_replies() {
    let overruled = || sample::overrule(Verdict::Mixed, "Half true");
    let log = read_report(&exported(overruled())).unwrap();
    assert!(!log.iter().any(|event| matches!(event, Event::Remembered { .. })));
    assert_eq!(Record::from_log(log).report(), &sample::report(Basis::LanguageModel, overruled()));
}

#[test]
fn a_check_that_was_stopped_before_it_began_imports() {
    let after = |first: Vec<Event>| {
        report_json(&Record::from_log([first, sample::log(Basis::LanguageModel)].concat()))
    };
    let failed = Event::Failed(Failure::new(FailureKind::Internal, "The engine did not load.", "Retry."));
    let log = read_report(&after(vec![Event::Cancelled, failed])).unwrap();
    assert_eq!(Record::from_log(log).report(), &sample::report(Basis::LanguageModel, []));
    assert!(refusal(&after(vec![Event::Finished])).contains("exactly one check"));
}

#[test]
fn a_report_that_an_editor_saved_reads_the_same() {
    let value: serde_json::Value = serde_json::from_str(&exported([])).unwrap();
    let saved = format!("\u{feff}{value:#}\n").replace('\n', "\r\n");
    assert_eq!(read_report(&saved).unwrap(), read_report(&exported([])).unwrap());
}

#[test]
fn a_newer_version_is_named_before_its_log_is_read() {
    let newer = r#"{"log":[{"a_new_event":1}],"format":"sourcebound-report","version":3}"#;
    assert!(refusal(newer).contains("newer release of Sourcebound: it has format version 3"));
}

#[test]
fn other_files_are_told_apart() {
    let whole = exported([]);
    for (json, cause) in [
        ("", "not a Sourcebound report"),
        ("<!DOCTYPE html>", "not a Sourcebound report"),
        (r#"{"@type":"ClaimReview"}"#, "not a Sourcebound report"),
        (&"[".repeat(100_000), "not a Sourcebound report"),
        ("{\"format\":\"sourcebound-backup\",\"version\":1}\n\"end\"\n", "is a backup"),
        (&whole[..whole.len() - 40], "cut short"),
        (r#"{"format":"sourcebound-report","log":[]}"#, "no format version"),
        (r#"{"format":"sourcebound-report","version":1,"log":[]}"#, "exactly one check"),
        (&whole.replace("\"finished\"", "\"done\""), "damaged: unknown variant `done`"),
    ] {
        assert!(refusal(json).contains(cause), "{cause}: {}", refusal(json));
    }
}

#[test]
fn a_log_that_points_outside_itself_is_refused() {
    let passage =
        |source, range| Event::PassageAdded(Passage { id: PassageId(2), source: SourceId(source), range });
    for (event, cause) in [
        (passage(9, 0..1), "a passage is not in its source"),
        (passage(0, 0..2), "a passage is not in its source"),
        (Event::EvidenceListed(vec![PassageId(9)]), "names a passage"),
        (
            Event::Audited(sample::sentence(Section::Evidence, "A", 9, Outcome::Supported)),
            "a quotation is not",
        ),
        (sample::started("Another"), "exactly one check"),
    ] {
        assert!(refusal(&exported([event])).contains(cause), "{cause}");
    }
}

#[test]
fn size_is_limited() {
    let article = vec![Sentence::new(Section::Body, Role::Fact, "A"); 20_000];
    assert!(refusal(&exported([Event::Drafted(article)])).contains("20002 sentences"));
    assert_eq!(read_report(&" ".repeat(MAX_REPORT_BYTES + 1)).unwrap_err().kind, FailureKind::TooLarge);
    assert_eq!(
        read_report(&exported(vec![Event::Finished; 50_000])).unwrap_err().kind,
        FailureKind::TooLarge
    );
}
