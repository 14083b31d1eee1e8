use sourcebound_ports::Document;
use sourcebound_report::*;

use super::*;

fn bridge(text: &str) -> Document {
    Document { title: "Harbour Bridge".into(), ..page("encyclopedia", text) }
}

fn checking_as(report: &Report) -> &str {
    &report.framing.as_ref().unwrap().checking_as
}

#[test]
fn a_hurried_claim_is_checked_as_its_sources_write_it() {
    let desk = Desk::without_key().finding([bridge(OPENED)]);
    for typed in [
        "the harbour bridge in samplewick opened to traffic in 1931",
        "did the harbour brigde in sampelwick open to traffic in 1931",
    ] {
        let report = desk.check(typed);
        assert_eq!((checking_as(&report), report.ruled().verdict), (CLAIM, Verdict::True));
        assert_eq!(report.claim().unwrap().text, typed);
    }
}

#[test]
fn a_persons_own_rewording_is_left_as_it_is() {
    let claim = Claim { checking_as: Some("the harbour brigde opened".into()), ..Claim::new(CLAIM) };
    let report = Desk::without_key().start(Task::Check { claim }, [bridge(OPENED)]);
    assert_eq!(checking_as(&report), "the harbour brigde opened");
}

#[test]
fn the_settling_sentence_leads_with_its_source_and_how_it_differs() {
    let report = Desk::without_key().finding([bridge(DIFFERS), page("recipes", UNRELATED)]).check(CLAIM);
    assert_eq!(report.ruled().headline(), "A source says otherwise");
    assert_eq!(
        report.reason(),
        "“The Harbour Bridge in Samplewick opened to traffic in 1936.” From “Harbour Bridge” \
         (encyclopedia.example, undated). The source says 1936, not 1931."
    );
    assert_eq!(report.leads()[0].finding, Some(0));
    let article = report.cited_text();
    assert!(
        !["brass band", "dough", "According to"].iter().any(|words| article.contains(words)),
        "{article}"
    );
}

#[test]
fn a_sentence_takes_its_subject_from_the_title_or_the_sentence_before() {
    let claim = "The Harbour Bridge is painted green.";
    let titled = bridge("Ferries once ran here.\nIt is painted green.");
    let untitled = page("notes", "The Harbour Bridge is old. It is painted green.");
    for document in [titled, untitled] {
        assert_eq!(Desk::without_key().finding([document]).check(claim).ruled().verdict, Verdict::True);
    }
}

#[test]
fn a_pronoun_for_someone_else_is_not_read_as_the_pages_subject() {
    for (text, verdict) in [
        ("She sails. She paints. He was born in Samplewick.", Verdict::Unknown),
        ("Her mother was a pilot. She was born in Samplewick.", Verdict::Unknown),
        ("Her mother was a pilot.\nShe was born in Samplewick.", Verdict::True),
        ("She has a brother. She was born in Samplewick.", Verdict::True),
    ] {
        let life = Document { title: "Captain Sample".into(), ..page("encyclopedia", text) };
        let report = Desk::without_key().finding([life]).check("Captain Sample was born in Samplewick.");
        assert_eq!(report.ruled().verdict, verdict, "{text}");
    }
}

#[test]
fn not_enough_evidence_is_kept_for_when_nothing_came_close() {
    let check = |text| Desk::without_key().finding([page("history", text)]).check(CLAIM);
    let close = check("The Harbour Bridge in Samplewick opened to walkers first.");
    assert_eq!((close.ruled().headline(), close.cautions().len()), ("Judge for yourself", 0));
    assert!(close.reason().starts_with("“The Harbour Bridge in Samplewick opened to walkers first.”"));
    let far = check("Samplewick is known for its plums.");
    assert_eq!(far.ruled().headline(), "Not enough evidence");
    assert!(!far.cited_text().contains("plums"));
}

#[test]
fn one_page_that_seems_to_say_both_is_left_to_the_reader() {
    let report = Desk::without_key().finding([bridge(&format!("{OPENED}\n{DIFFERS}"))]).check(CLAIM);
    assert_eq!((report.ruled().headline(), report.ruled().findings.len()), ("Judge for yourself", 2));
}

#[test]
fn an_open_question_gets_the_closest_sentence_and_asks_no_language_model() {
    for desk in [Desk::without_key(), Desk::with_key()] {
        let desk = desk.finding([bridge(OPENED)]);
        let report = desk.check("when did the harbour bridge open");
        assert!(matches!(report.ruled().reason, Reason::ClosestToQuestion(_)));
        assert!(report.reason().contains("1931") && desk.model.calls.borrow().is_empty());
    }
}

#[test]
fn a_language_model_is_given_a_yes_or_no_question_as_its_statement() {
    let desk = Desk::with_key().finding([bridge(OPENED)]);
    let report = desk.check("Did the Harbour Bridge in Samplewick open to traffic in 1931?");
    assert_eq!(desk.model.asked("classifier").0[0]["claim"], CLAIM);
    assert_eq!(report.ruled().headline(), "True");
}
