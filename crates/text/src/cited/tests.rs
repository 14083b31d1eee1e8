use super::*;

/// Each sentence as `text{marker marker}`, joined by bars.
fn outline(text: &str) -> String {
    let name = |marker: &Marker| match marker {
        Marker::Label(name) | Marker::Url(name) => name.clone(),
    };
    let sentences = read_cited(text).sentences.into_iter().map(|sentence| {
        let markers: Vec<_> = sentence.markers.iter().map(name).collect();
        format!("{}{{{}}}", sentence.text, markers.join(" "))
    });
    sentences.collect::<Vec<_>>().join("|")
}

fn references(text: &str) -> Vec<String> {
    let line =
        |entry: Reference| format!("{}|{}|{}", entry.label, entry.url.unwrap_or_default(), entry.title);
    read_cited(text).references.into_iter().map(line).collect()
}

#[test]
fn a_table_row_carries_its_header() {
    let table = "| Year | **Growth** |\n|:--|---|\n| 2023 | 4% [2] |\n| | 5% |\n\n| a | b |";
    assert_eq!(outline(table), "Year: 2023; Growth: 4%{2}|Growth: 5%{}|a; b{}");
}

#[test]
fn every_style_of_marker_reads_the_same() {
    let styles = [
        "It opened in 1932 [1, 2]. It is grey [3].",
        "It opened in 1932.[1][2] It is grey.[3]",
        "It opened in 1932. [1], [2] It is grey. [3]",
        "It opened in 1932 [1–2]. It is **grey** [3, p. 4].",
        "It opened in 1932[^1][^2]. It is grey.[^3]",
        "It opened in 1932¹˒². It is grey.³",
        "It opened in 1932.<sup>1,2</sup> It is grey【3†source】.",
        "It opened [1] in\n1932 (Source 2). It is grey.\n[3]",
        "It opened in 1932 \\[1\\]\\[2\\]. It is grey ([3]).",
    ];
    for style in styles {
        assert_eq!(outline(style), "It opened in 1932.{1 2}|It is grey.{3}", "{style}");
    }
    assert_eq!(outline("It is long [P3, p4] [P6-P7]."), "It is long.{P3 P4 P6 P7}");
}

#[test]
fn every_style_of_address_reads_the_same() {
    let styles = [
        "It opened in 1932 (source: A; B). It is grey.",
        "It opened in 1932. (Sources: A, B) It is grey.",
        "It [opened](A) in [1932](B \"Title\"). It is grey.",
        "It opened in 1932 ([a.test](A), [b.test](B)). It is grey.",
        "It opened in 1932.[[1]](A)[2](B) It is grey.",
        "It opened in 1932. [Daily Post](A) [Archive](B)\nIt is grey.",
        "It opened in 1932 (A) <B>. It is grey. ![photo](A)",
        "It opened in 1932.\nSource: A, B\n\nIt is grey.",
    ];
    let (a, b) = ("https://a.test/Bridge_(steel)", "http://b.test/?q=1;2");
    for style in styles {
        let text = ["(", " ", "<"].iter().fold(style.to_owned(), |text, before| {
            text.replace(&format!("{before}A"), &format!("{before}{a}"))
                .replace(&format!("{before}B"), &format!("{before}{b}"))
        });
        assert_eq!(outline(&text), format!("It opened in 1932.{{{a} {b}}}|It is grey.{{}}"), "{style}");
    }
}

#[test]
fn words_that_look_like_markers_stay() {
    let text = "He [sic] paid 3 * 4 for 20 km² (about 10⁶ plots) of ¹⁴C in [2019] from file_name.";
    assert_eq!(outline(text), format!("{text}{{}}"));
    assert_eq!(outline("It killed [14](https://a.test) people."), "It killed 14 people.{https://a.test}");
    assert_eq!(outline("Do [not click](javascript:alert(1))."), "Do not click.{}");
}

#[test]
fn a_source_list_is_not_part_of_the_text() {
    let lists = [
        "Sources:\n[1] Bridge facts - https://a.test/x\n[2] Annual report",
        "## References\n\n1. [Bridge facts](https://a.test/x)\n2. Annual report",
        "**Sources:**\r\n- Bridge facts (https://a.test/x)\r\n- Annual report",
        "[1] Bridge facts\nhttps://a.test/x\n\n[2] Annual report",
        "[^1]: Bridge facts, https://a.test/x.\n[^2]: Annual report",
        "¹ Bridge facts: <https://a.test/x>\n² Annual report",
        "Sources: [1] https://a.test/x \"Bridge facts\" [2] Annual report",
    ];
    for list in lists {
        let text = format!("It opened in 1932 [1].\n\n{list}");
        assert_eq!(outline(&text), "It opened in 1932.{1}", "{list}");
        assert_eq!(references(&text), ["1|https://a.test/x|Bridge facts", "2||Annual report"], "{list}");
    }
}

#[test]
fn reference_links_and_prose_after_a_list_are_read() {
    let text = "See [the report][Rep].\n\nSources\n[rep]: https://a.test\n\nIt is grey.";
    assert_eq!(outline(text), "See the report.{rep}|It is grey.{}");
    assert_eq!(
        outline("Facts:\n1. It is grey [1].\n2. It is long [2]."),
        "Facts:{}|It is grey.{1}|It is long.{2}"
    );
}

#[test]
fn numbered_sentences_that_end_in_an_address_are_no_source_list() {
    assert_eq!(outline("Facts:\n1. It is grey. https://a.test"), "Facts:{}|It is grey.{https://a.test}");
}

#[test]
fn headings_and_paragraphs_are_marked() {
    let read = read_cited("# Verdict\nIt is false. It is old.\n\n**Why**\n- It is new.");
    let marks: Vec<_> =
        read.sentences.iter().map(|s| (s.text.as_str(), s.starts_paragraph, s.is_heading)).collect();
    let expected = [
        ("Verdict", true, true),
        ("It is false.", true, false),
        ("It is old.", false, false),
        ("Why", true, true),
        ("It is new.", true, false),
    ];
    assert_eq!(marks, expected);
}

#[test]
fn unbalanced_and_deep_brackets_do_not_panic() {
    for piece in ["[", "(", "[a](", "(source: ", "[source: ", "<sup>é", "²é", "【", "\\"] {
        let text = format!("Word {}{}", piece.repeat(300), "])".repeat(300));
        assert!(read_cited(&text).sentences[0].text.starts_with("Word"), "{piece}");
    }
}
