#![cfg(test)]

mod support;

use sourcebound_documents::read_claim_list;
use sourcebound_ports::ClaimRow;
use support::{archive, file, resavings};

const CLEAN: &str =
    "id,claim,date\na,\"The café said \"\"no\"\", twice.\",2021-03-04\nb,Rents rose 5%.,2020-11-25";
const READ: [&str; 2] = ["a|The café said \"no\", twice.|2021-03-04", "b|Rents rose 5%.|2020-11-25"];

/// Each row as `id|claim|date` or `id!cause`.
fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let line = |ClaimRow { id, claim, .. }| match claim {
        Ok(claim) => {
            format!("{id}|{}|{}", claim.text, claim.date.map(|date| date.to_string()).unwrap_or_default())
        }
        Err(failure) => format!("{id}!{}", failure.cause),
    };
    read_claim_list(file(name, bytes)).unwrap().into_iter().map(line).collect()
}

fn refusal(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    read_claim_list(file(name, bytes)).unwrap_err().cause
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let separated = |by: &str| CLEAN.replace(", ", "~").replace(',', by).replace('~', ", ");
    let dated = |first, second| CLEAN.replace("2021-03-04", first).replace("2020-11-25", second);
    let lists = [
        CLEAN.to_owned(),
        separated(";"),
        separated("\t"),
        separated(", "),
        format!("sep=;\n{}", separated(";")),
        format!("Claims\nExported: Monday, late\n,,\n{CLEAN}\n,,"),
        format!("```csv\n{CLEAN}\n```"),
        CLEAN.replace("id,claim,date", "ID,CLAIM ,Claim Date").replace("\nb", "\n\n \nb"),
        CLEAN.replace("said ", "said\n"),
        dated("04/03/2021", "25/11/2020"),
        dated("3/4/2021", "11/25/2020"),
        dated("4.3.2021", "25 Nov 2020"),
        dated("44259", "44160"),
        r#"{"id": "a", "Claim": "The café said \"no\", twice.", "date": "2021-03-04", "text": "Other"}
           // From the radio
           {"date": "2020-11-25", "claim": "Rents rose 5%.", "id": "b"}"#
            .to_owned(),
    ];
    for list in lists {
        for bytes in resavings(&list) {
            assert_eq!(read("list.csv", bytes), READ, "{list}");
        }
    }
}

#[test]
fn a_workbook_is_read_below_its_title() {
    let text = |at: &str, text: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = [
        text("B1", "Claims of the week"),
        [text("B3", "Claim"), text("C3", "Date")].concat(),
        text("B4", "Rents rose.") + r#"<c r="C4"><v>44160</v></c><c r="XFD4"><v>1</v></c>"#,
        text("B900000", "Tolls fell."),
    ];
    let sheet =
        format!("<worksheet><sheetData><row>{}</row></sheetData></worksheet>", rows.join("</row><row>"));
    let relation = |kind, target| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let workbook = archive(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", &sheet),
    ]);
    assert_eq!(read("list.xlsx", workbook), ["1|Rents rose.|2020-11-25", "2|Tolls fell.|"]);
}

#[test]
fn plain_lines_keep_their_commas_and_quotation_marks() {
    let expected = ["1|Rents rose by 1,200, he said.|", "2|\"No\" won; \"Yes\" lost.|"];
    let lines = "Rents rose by 1,200, he said.\n\n\"No\" won; \"Yes\" lost.";
    for list in [lines, &format!("CLAIM\n{lines}"), &format!("1. {}", lines.replace("\n\n", "\n2. "))] {
        assert_eq!(read("list.txt", list), expected);
        assert_eq!(read("list.csv", list), expected);
    }
}

#[test]
fn a_column_of_numbers_is_not_taken_for_the_claims() {
    for header in ["Claim #,Statement", "Claim (#),Statement", "Claim No.,Claim", "Claim №,Text"] {
        assert_eq!(
            read("list.csv", format!("{header}\n7,Rents rose 5%.")),
            ["7|Rents rose 5%.|"],
            "{header}"
        );
    }
    assert_eq!(read("list.csv", "Claim,Statement\n7,Rents rose 5%."), ["1!Row 2 has a number for a claim."]);
}

#[test]
fn a_row_with_a_cell_like_a_columns_name_is_not_taken_for_the_header() {
    for list in [
        "claim,type\nRents rose 5%.,statement\nTolls fell.,tweet",
        ",claim,type\n0,Rents rose 5%.,statement\n1,Tolls fell.,text",
        "Claims\nclaim\nRents rose 5%.\nTolls fell.",
        "Claims,week 3\ntype,claim,notes\nstatement,Rents rose 5%.,a\ntweet,Tolls fell.,b",
    ] {
        assert_eq!(read("list.csv", list), ["1|Rents rose 5%.|", "2|Tolls fell.|"], "{list}");
    }
}

#[test]
fn a_bad_row_is_named_and_stops_no_other() {
    let list = "id,claim,date\na,\"Never closed,\nb,,\nc,Rents rose, he said,2020-01-01\nd,Fine,01/02/2024\n\
        e,\"Fine, too\",n/a\nf,Fine,2021-02-30";
    let expected = [
        "a!Row 2 has a quotation mark that is never closed.",
        "b!Row 3 has no claim.",
        "c!Row 4 has more cells than the header.",
        "d!Row 5 has the date “01/02/2024”, which can be read in more than one way.",
        "e|Fine, too|",
        "f!Row 7 has the date “2021-02-30”, which is not a day in the calendar.",
    ];
    assert_eq!(read("list.csv", list), expected);
    let lines = "{\"id\": 7, \"claim\": \"Cut\n{\"id\": 8, \"claim\": \"Fine\"}";
    assert_eq!(read("list.jsonl", lines), ["1!Row 1 is not a JSON object.", "8|Fine|"]);
}

#[test]
fn a_list_that_cannot_be_understood_is_refused_with_the_cause() {
    assert!(refusal("a.csv", "id,wording\n1,Rents rose").contains("none is named “claim”"));
    assert!(refusal("a.csv", "x1,Rents rose\nx2,Tolls fell").contains("none is named “claim”"));
    assert!(refusal("a.csv", "claim,claim\nA,B").contains("two columns"));
    assert!(refusal("a.csv", "id,claim\n").contains("no claims"));
    assert!(refusal("a.csv", *b"claim\ncaf\xe9").contains("UTF-8"));
    assert!(refusal("a.txt", "Rents rose.\n".repeat(10_001)).contains("10000 rows"));
}
