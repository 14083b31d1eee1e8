use sourcebound_ports::Document;
use sourcebound_report::{SentenceState::*, *};

use super::*;

fn audit(desk: &Desk, text: &str, documents: impl IntoIterator<Item = Document>) -> Report {
    let report = desk.start(Task::AuditText { text: text.into(), background_links: false }, documents);
    assert_eq!(report.status, Status::Finished);
    report
}

fn states(report: &Report) -> Vec<SentenceState> {
    report.article.iter().map(Sentence::state).collect()
}

fn with_a_walled_source() -> Desk {
    let text = format!(
        "{CLAIM} [1]\nThe Harbour Bridge is 412 metres long. [2]\nThe bridge opened in 1931. [3]\n\n\
         Sources:\n[1] https://history.example/page\n[2] https://wall.example/page"
    );
    let desk = Desk::without_key().finding([page("history", OPENED)]);
    audit(&desk, &text, []);
    desk
}

#[test]
fn a_missing_or_unreadable_source_is_said_to_be_so_and_never_swapped_for_another() {
    let report = with_a_walled_source().report();
    assert_eq!(states(&report), [Supported, NotAudited, NotAudited]);
    assert!(matches!(report.article[1].remarks[..], [Remark::SourceUnread(_)]));
    assert_eq!(report.article[2].reasons(), ["The marker [3] has no source."]);
}

#[test]
fn a_missing_source_added_after_an_edit_has_its_sentences_audited() {
    let desk = with_a_walled_source();
    let edited = desk
        .correct(Correction::EditSentence { sentence: SentenceId(0), text: "It replaced a ferry.".into() });
    assert_eq!(edited.article[1..], with_a_walled_source().report().article[1..]);
    desk.search.pages.take();
    let report = desk.correct(Correction::AddSource(page("wall", LENGTH).into()));
    assert_eq!(states(&report), [Supported, Supported, NotAudited]);
    assert!(report.article[0] == edited.article[0] && report.article[1].remarks.is_empty());
}

#[test]
fn another_passage_of_the_cited_source_can_be_attached() {
    let desk = Desk::without_key();
    let text = format!("{CLAIM} [1] The Harbour Bridge is 412 metres long. [1]");
    let before = audit(&desk, &text, [page("history", &format!("{OPENED}\n{LENGTH}"))]);
    let passage = before.article[1].citations[0].passage;
    desk.correct(Correction::AttachPassage { sentence: SentenceId(0), passage });
    let report = desk.correct(Correction::EditSentence { sentence: SentenceId(0), text: CLAIM.into() });
    let attached = report.article[0].citations.iter().find(|citation| citation.passage == passage).unwrap();
    assert!(attached.attached_by_person && attached.state().is_failure());
    assert_eq!(report.article[0].state(), Supported);
}

#[test]
fn a_rejected_source_is_named_as_the_reason_until_it_is_added_again() {
    let desk = Desk::without_key();
    audit(&desk, &format!("{CLAIM} [1]"), [page("history", OPENED)]);
    let report = desk.correct(Correction::RejectSource(SourceId(0)));
    assert_eq!(
        (states(&report), &report.article[0].remarks[..]),
        (vec![NotAudited], &[Remark::SourceRejected][..])
    );
    assert_eq!(states(&desk.correct(Correction::AddSource(page("history", OPENED).into()))), [Supported]);
}

#[test]
fn an_uncited_sentence_is_tried_against_an_added_source() {
    let desk = Desk::without_key();
    assert_ne!(states(&audit(&desk, CLAIM, [page("survey", LENGTH)])), [Supported]);
    assert_eq!(states(&desk.correct(Correction::AddSource(page("history", OPENED).into()))), [Supported]);
}
