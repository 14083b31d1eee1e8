use sourcebound_ports::Document;
use sourcebound_report::*;

use super::*;

/// Long enough that the two rows of a change are in different passages.
fn fires() -> Document {
    let mut table = sourcebound_ports::Table {
        columns: ["Dock", "Year", "Fires"].map(String::from).into(),
        ..Default::default()
    };
    let mut text = String::new();
    for year in 1990..=2020 {
        let cells = ["Ash".to_owned(), year.to_string(), (2050 - year).to_string()];
        let write = |(name, cell): (&String, &String)| {
            text += &format!("{name}: {cell}; ");
            text.len() - 2 - cell.len()..text.len() - 2
        };
        table.rows.push(table.columns.iter().zip(&cells).map(write).collect());
        text.replace_range(text.len() - 2.., "\n");
    }
    Document { title: "docks.csv".into(), text, tables: vec![table], ..Document::default() }
}

fn check(desk: Desk, claim: &str, documents: impl IntoIterator<Item = Document>) -> Report {
    Desk { has_search: false, ..desk }.start(Task::Check { claim: Claim::new(claim) }, documents)
}

#[test]
fn without_a_key_code_gives_the_headline_and_shows_its_sum() {
    for (direction, verdict) in [("fell", Verdict::True), ("rose", Verdict::False)] {
        let report = check(
            Desk::without_key(),
            &format!("Fires in Ash {direction} by 50% between 1990 and 2020."),
            [fires()],
        );
        assert_eq!(report.ruled().verdict, verdict);
        assert!(format!("{} {:?}", report.reason(), report.cautions()).contains("(30 − 60) ÷ 60 = −50%"));
        let working =
            report.article.iter().find_map(|sentence| sentence.working(sentence.citations.first()?)).unwrap();
        assert_eq!(
            Vec::from_iter(working.cells.iter().map(|cell| report.sources[0].text_at(cell))),
            ["30", "60"]
        );
    }
}

#[test]
fn a_row_that_code_cannot_place_is_shown_with_no_headline() {
    let report = check(Desk::without_key(), "Dock Ash had 30 fires.", [fires()]);
    assert_eq!(report.ruled().verdict, Verdict::Unknown);
    assert!(!report.ruled().findings.is_empty());
    let report =
        check(Desk::without_key(), "Ash ended up with 9 more fires than planned in 2001.", [fires()]);
    assert_eq!(report.ruled().verdict, Verdict::Unknown);
    assert!(report.reason().contains("Year: 2001"), "{}", report.reason());
}

#[test]
fn a_language_model_that_has_the_direction_wrong_gets_no_verdict() {
    for (direction, verdict) in [("fell", Verdict::True), ("rose", Verdict::Unknown)] {
        let mut desk = Desk::with_key();
        desk.options.ablations.no_article = true;
        desk.model.on("classifier", |asked| {
            ruling("true", &[asked.finding("Year: 2020", "Ash had 30 fires in 2020.", "for")])
        });
        let report =
            check(desk, &format!("Fires in Ash {direction} by 50% between 1990 and 2020."), [fires()]);
        assert_eq!(report.ruled().verdict, verdict, "{}", report.reason());
    }
}

#[test]
fn what_was_not_read_is_listed() {
    let failure =
        sourcebound_ports::Failure::new(sourcebound_ports::FailureKind::Unreadable, "It has a password.", "");
    let part = Document { unread: vec![sourcebound_ports::UnreadPart::Page(3)], ..page("history", OPENED) };
    let report = check(Desk::without_key(), CLAIM, [part, Document::unread("locked.pdf", &failure)]);
    assert_eq!(report.ruled().verdict, Verdict::True);
    let cautions = report.cautions().join(" ");
    assert!(cautions.contains("“history”: page 3") && cautions.contains("It has a password."), "{cautions}");
}
