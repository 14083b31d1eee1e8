#![cfg(test)]

mod support;

use sourcebound_documents::extract;
use sourcebound_ports::FailureKind;
use support::{STORY, archive, assert_refused, file, page, resavings, text_of};

/// Each table as "caption # columns # row # row", read back through the places of its cells.
fn tables(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let document = extract(file(name, bytes)).unwrap();
    let describe = |table: &sourcebound_ports::Table| {
        let rows = table
            .rows
            .iter()
            .map(|row| Vec::from_iter(row.iter().map(|cell| &document.text[cell.clone()])).join("|"));
        Vec::from_iter([table.caption.clone(), table.columns.join("|")].into_iter().chain(rows)).join(" # ")
    };
    document.tables.iter().map(describe).collect()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let expected = ["Profit in thousands # Dock|2022|2023 # East|1,200|(40) # West||75"];
    for source in [
        "Profit in thousands\nDock,2022,2023\nEast,\"1,200\",(40)\nWest,,75",
        "sep=;\nProfit in thousands;;\n;;\nDock;2022;2023\nEast;1,200;(40)\n;;\nWest;;75",
        "\tProfit in thousands\n\n\tDock\t2022\t2023\n\tEast\t1,200\t(40)\n\tWest\t\t75",
        "Profit in thousands\nDock, 2022, 2023\nEast, \"1,200\", (40)\n\nDock, 2022, 2023\nWest, , 75",
    ] {
        for bytes in resavings(source) {
            assert_eq!(tables("a.csv", bytes), expected, "{source}");
        }
    }
    assert_eq!(
        tables("a.md", "## Profit in thousands\n|Dock|2022|2023|\n|-|-|-|\n|East|1,200|(40)|\n|West||75|"),
        expected
    );
    let html = "<table class=sidebar><caption>Profit in thousands</caption><tr><th>Dock<th>2022<th>2023\
        <tr><th>East<td>1,200<td>(40)<tr><th>West<td><td>75</table>";
    assert_eq!(tables("a.html", page("", &(format!("<p>{STORY}</p>").repeat(8) + html))), expected);
}

#[test]
fn a_header_may_take_two_rows_and_a_sheet_may_hold_two_tables() {
    let csv = "Dock,2022,,2023,\n,In,Out,In,Out\nEast,1,2,3,4\n\nStaff\nDock,Pilots\nEast,9";
    assert_eq!(
        tables("a.csv", csv),
        [" # Dock|2022 In|2022 Out|2023 In|2023 Out # East|1|2|3|4", "Staff # Dock|Pilots # East|9"]
    );
}

#[test]
fn cells_copied_from_a_spreadsheet_are_a_table() {
    assert_eq!(
        text_of("a.txt", "Dock\tFires\nEast\t4\nWest\t5"),
        "Dock: East; Fires: 4\nDock: West; Fires: 5"
    );
}

#[test]
fn a_row_whose_columns_are_in_doubt_is_named() {
    assert_refused(file("a.csv", "Dock,Ships,Fires\nEast,1,200,4"), FailureKind::BadInput, "line 2");
    assert_refused(file("a.csv", "Dock,Ships\nEast,1\n\"West,2\nNorth,3"), FailureKind::BadInput, "line 3");
    assert_refused(file("a.csv", "1,".repeat(300)), FailureKind::TooLarge, "256 columns");
    let long = format!("{0},{0}s\n{1}", "Name".repeat(40), "1,2\n".repeat(40_000));
    assert_refused(file("a.csv", long), FailureKind::TooLarge, "10 MB of text");
}

#[test]
fn a_workbook_is_read_as_it_is_shown() {
    let text =
        |place: &str, text: &str| format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let share = |place: &str, value: f64| format!(r#"<c r="{place}" s="1"><v>{value}</v></c>"#);
    let sheet = format!(
        r#"<worksheet><cols><col min="3" max="3" hidden="1"/></cols><sheetData><row r="1">{}</row><row r="2">{}</row>
        <row r="3" hidden="1">{}</row><row r="4">{}</row></sheetData><mergeCells><mergeCell ref="A2:A4"/></mergeCells></worksheet>"#,
        text("A1", "Dock") + &text("B1", "Late") + &text("C1", "Draft"),
        text("A2", "East") + &share("B2", 0.125) + &share("C2", 0.9),
        share("B3", 0.5),
        share("B4", -0.02),
    );
    let relationships = |id: &str, kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="{id}" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let workbook = archive(&[
        ("_rels/.rels", &relationships("w", "officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="Sailings" sheetId="1" r:id="a"/></sheets></workbook>"#,
        ),
        ("xl/_rels/workbook.xml.rels", &relationships("a", "worksheet", "worksheets/sheet1.xml")),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="10"/></cellXfs></styleSheet>"#,
        ),
        ("xl/worksheets/sheet1.xml", &sheet),
    ]);
    assert_eq!(tables("a.xlsx", workbook.clone()), ["Sailings # Dock|Late # East|12.50% # East|-2.00%"]);
    assert_refused(file("a.xlsx", &workbook[..200]), FailureKind::Unreadable, "damaged");
}
