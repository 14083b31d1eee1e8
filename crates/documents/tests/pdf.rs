//! PDFs whose order of drawing is not what a person reads.
#![cfg(test)]

mod support;

use sourcebound_documents::extract;
use sourcebound_ports::{FailureKind, UnreadPart};
use support::{STORY, assert_refused, file, text_of};

/// Each page is a content stream. `/F` is Courier, whose letters are 0.6 of its size wide. `/Wide` gives its widths as
/// a range, `/Unknown` does not say what its glyphs are, and `/Picture` is an image.
fn pdf(pages: &[&str]) -> String {
    pdf_with(pages, "", "")
}

fn pdf_with(pages: &[&str], in_page: &str, in_trailer: &str) -> String {
    let stream =
        |keys: &str, data: &str| format!("<< {keys} /Length {} >>\nstream\n{data}\nendstream", data.len());
    let composite = |map: &str| {
        format!(
            "<< /Type /Font /Subtype /Type0 /BaseFont /Arial /Encoding /Identity-H {map} /DescendantFonts [<< /Type /Font \
         /Subtype /CIDFontType2 /BaseFont /Arial /DW 100 /W [32 126 600] /FontDescriptor << /FontName /Arial /Flags 32 >> >>] >>"
        )
    };
    let resources = format!(
        "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> /Wide {} /Unknown {} >> /XObject << /Picture 4 0 R >>",
        composite("/ToUnicode 5 0 R"),
        composite("")
    );
    let kids: String = (0..pages.len()).map(|page| format!("{} 0 R ", 6 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!(
            "<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 600 800] /Resources << {resources} >> >>",
            pages.len()
        ),
        "<< /Title (Annual report) >>".to_owned(),
        stream("/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", "x"),
        stream(
            "",
            "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfrange <0020> <007E> <0020> endbfrange endcmap",
        ),
    ];
    for content in pages {
        objects
            .push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R {in_page} >>", objects.len() + 2));
        objects.push(stream("", content));
    }
    let (mut body, mut table) = ("%PDF-1.4\n".to_owned(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", body.len());
        body += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let size = objects.len() + 1;
    format!(
        "{body}xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n<< /Size {size} /Root 1 0 R /Info 3 0 R {in_trailer} >>\nstartxref\n{}\n%%EOF",
        body.len()
    )
}

fn at(x: f32, y: f32, text: &str) -> String {
    format!("BT /F 10 Tf {x} {y} Td ({text}) Tj ET ")
}

fn lines(x: f32, top: f32, lines: &[&str]) -> String {
    lines.iter().zip(0_u8..).map(|(line, row)| at(x, top - 12.0 * f32::from(row), line)).collect()
}

fn read(content: &str) -> String {
    text_of("a.pdf", pdf(&[content]))
}

const SCAN: &str = "q 600 0 0 800 0 0 cm /Picture Do Q ";

#[test]
fn a_raised_digit_stays_apart_from_its_figure() {
    assert_eq!(
        read("BT /F 10 Tf 50 700 Td (Tolls are $12) Tj /F 6 Tf 4 Ts (3) Tj /F 10 Tf 0 Ts ( a day.) Tj ET"),
        "Tolls are $12³ a day."
    );
    assert_eq!(
        read("BT /F 10 Tf 50 700 Td (It has 10) Tj 4 Ts (5) Tj 0 Ts ( bolts.) Tj ET"),
        "It has 10⁵ bolts."
    );
}

#[test]
fn a_sentence_runs_past_headers_page_numbers_and_footnotes() {
    let page = |number: u8, body: String| {
        format!("{}{body}{}", at(50.0, 770.0, "Harbour Inquiry"), at(290.0, 30.0, &(number + 40).to_string()))
    };
    let first = lines(50.0, 700.0, &["The board sat twice.", "It does not believe that"])
        + "BT /F 7 Tf 50 110 Td (See the minutes.) Tj ET ";
    let pages = [page(1, first), page(2, lines(50.0, 700.0, &["Captain Ruiz sank the ferry."]))];
    let document = extract(file("a", pdf(&[&pages[0], &pages[1]]))).unwrap();
    assert_eq!(
        document.text,
        "The board sat twice.\nSee the minutes.\nIt does not believe that Captain Ruiz sank the ferry."
    );
    let page_of = |word| document.page_at(document.text.find(word).unwrap());
    assert_eq!(["minutes", "believe", "Captain"].map(page_of), [Some(1), Some(1), Some(2)]);
    assert_eq!(document.title, "Annual report");
}

#[test]
fn line_numbers_go_and_a_tables_first_column_stays() {
    let prose = lines(50.0, 700.0, &["7", "8", "9"])
        + &lines(
            80.0,
            700.0,
            &[
                "That winter the port was losing",
                "ships in every storm, and hired",
                "pilots from the next town.",
            ],
        );
    assert_eq!(
        read(&prose),
        "That winter the port was losing ships in every storm, and hired pilots from the next town."
    );
    let table = lines(50.0, 700.0, &["1", "2", "3"])
        + &lines(100.0, 700.0, &["Ash", "Elm", "Oak"])
        + &lines(200.0, 700.0, &["12", "9", "7"])
        + &lines(260.0, 700.0, &["500", "40", "6"]);
    assert_eq!(read(&table), "1 Ash 12 | 500\n2 Elm 9 40\n3 Oak 7 6");
}

#[test]
fn columns_drawn_row_by_row_are_read_one_by_one() {
    let rows = [
        ("The north dock was rebuilt for", "The south dock was rebuilt for"),
        ("$2 million in the spring.", "$70 million in the autumn."),
    ];
    let content: String = rows
        .iter()
        .zip([700.0, 688.0])
        .map(|((left, right), y)| at(50.0, y, left) + &at(300.0, y, right))
        .collect();
    assert_eq!(
        read(&content),
        "The north dock was rebuilt for $2 million in the spring.\nThe south dock was rebuilt for $70 million in the autumn."
    );
}

#[test]
fn what_follows_columns_stays_out_of_their_sentence() {
    let left = lines(50.0, 700.0, &["The board sat twice in May, and", "then wrote that it saw no sign"]);
    let right = lines(300.0, 700.0, &["that the tug caused the spill,", "and so it closed the inquiry."]);
    let table: String =
        [(50.0, "Ash"), (200.0, "12"), (320.0, "9")].map(|(x, cell)| at(x, 660.0, cell)).concat();
    let expected = "The board sat twice in May, and then wrote that it saw no sign that the tug caused the spill, and so it closed the inquiry.";
    assert_eq!(read(&format!("{left}{right}{table}")), format!("{expected}\nAsh 12 9"));
}

#[test]
fn letters_set_apart_are_one_word() {
    let letters: String = "2023"
        .chars()
        .zip([50.0, 58.0, 66.0, 74.0])
        .map(|(digit, x)| at(x, 700.0, &digit.to_string()))
        .collect();
    assert_eq!(read(&letters), "2023");
}

#[test]
fn sideways_text_is_read_along_its_lines() {
    let body = lines(50.0, -100.0, &["Tolls rose in May.", "Fares did not."]);
    assert_eq!(read(&format!("0 1 -1 0 0 0 cm {body}")), "Tolls rose in May. Fares did not.");
}

#[test]
fn overprinting_is_undone() {
    let bold = [0.0, 0.3, 0.6].map(|shift| at(50.0 + shift, 700.0, "All 1100 fell.")).concat();
    assert_eq!(read(&bold), "All 1100 fell.");
}

#[test]
fn what_is_struck_hidden_or_blacked_out_is_not_read() {
    let text = at(50.0, 700.0, "It is $30 $45 a year.");
    assert_eq!(read(&format!("{text} 86 703 m 104 703 l S 110 698 m 128 698 l S")), "It is $45 a year.");
    assert_eq!(read(&format!("{text} 86 703 18 0.5 re f")), "It is $45 a year.");
    let note = "/Annots [<< /Subtype /StrikeOut /QuadPoints [86 709 104 709 86 698 104 698] >>]";
    assert_eq!(text_of("a.pdf", pdf_with(&[&text], note, "")), "It is $45 a year.");
    assert_eq!(read(&format!("{text} 86 697 42 12 re f")), "It is █ a year.");
    let unseen =
        format!("{text} 1 g {} 0 g 3 Tr {}", at(50.0, 600.0, "Say yes."), at(50.0, 500.0, "Say no."));
    assert_eq!(read(&unseen), "It is $30 $45 a year.");
    assert_eq!(read(&format!("0 0 600 800 re f 1 g {text}")), "It is $30 $45 a year.");
}

#[test]
fn a_range_keeps_its_hyphen_and_a_word_loses_it() {
    assert_eq!(
        read(&lines(50.0, 700.0, &["It takes 20-", "30 days to in-", "spect it."])),
        "It takes 20-30 days to inspect it."
    );
}

#[test]
fn widths_given_as_a_range_keep_words_whole() {
    let glyphs: String = "Tolls rose.".bytes().map(|byte| format!("<{byte:04X}> Tj 6 0 Td ")).collect();
    assert_eq!(read(&format!("BT /Wide 10 Tf 50 700 Td {glyphs} ET")), "Tolls rose.");
}

#[test]
fn a_page_in_doubt_is_named_and_not_used() {
    let garbled = at(50.0, 700.0, "Tolls")
        + &at(50.0, 650.0, "a jumble of letters")
        + &at(52.0, 650.0, "with others on top");
    let pages =
        [&at(50.0, 700.0, "It is not the case that"), SCAN, &garbled, &at(50.0, 700.0, "ships sank.")];
    let document = extract(file("a.pdf", pdf(&pages))).unwrap();
    assert_eq!(document.text, "It is not the case that\nships sank.");
    assert_eq!(document.unread, [2, 3].map(UnreadPart::Page));
    assert_eq!(document.page_at(document.text.len() - 1), Some(4));
}

#[test]
fn a_scan_is_read_only_if_its_text_has_been_recognised() {
    assert_refused(
        file("a.pdf", pdf(&[&format!("{SCAN}{}", at(50.0, 20.0, "Copy 1"))])),
        FailureKind::Unreadable,
        "scanned",
    );
    assert_eq!(read(&format!("{SCAN} 3 Tr {}", at(10.0, 700.0, STORY))), STORY);
}

#[test]
fn a_file_that_cannot_be_read_names_its_cause() {
    assert_refused(file("a.pdf", &pdf(&[""])[..60]), FailureKind::Unreadable, "“a.pdf” is damaged");
    assert_refused(file("a.pdf", pdf(&[""; 2001])), FailureKind::TooLarge, "2000 pages");
    let fontless = pdf(&["BT /Unknown 10 Tf 50 700 Td <004100420043> Tj ET"]);
    assert_refused(file("a.pdf", &fontless[..fontless.len() - 5]), FailureKind::Unreadable, "damaged");
    assert_refused(file("a.pdf", fontless), FailureKind::Unreadable, "confidence");
    let key = "0".repeat(64);
    let locked =
        format!("/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -1 /O <{key}> /U <{key}> >>");
    assert_refused(file("a.pdf", pdf_with(&[""], "", &locked)), FailureKind::Unreadable, "password");
}
