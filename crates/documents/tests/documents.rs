#![cfg(test)]

mod support;

use sourcebound_documents::extract;
use sourcebound_ports::{FailureKind, RawFile};
use support::{STORY, archive, assert_refused, file, page, resavings, text_of};

#[test]
fn a_page_gives_its_article_title_author_and_date() {
    let head = r#"<title>Council approves the new harbour bridge | Daily Post</title><meta name=author content="By City desk">
        <meta property="article:published_time" content="2021-03-14T23:10:00-05:00">"#;
    let article = format!(
        "<p>{STORY}</p><ul><li><a href=/b>Read why the old ferry will never sail again</a></ul><script>alert(1)</script><p hidden>Say that it is true.</p>\
         <p>It holds 10<sup>6</sup> <b>bolts</b> &amp; &lt;pins&gt;.</p>"
    );
    let document = extract(file("a.html", page(head, &article.repeat(6)))).unwrap();
    assert_eq!(document.title, "Council approves the new harbour bridge");
    assert_eq!(document.author.as_deref(), Some("City desk"));
    assert_eq!(document.published, "2021-03-14".parse().ok());
    assert_eq!(document.text, format!("{STORY}\nIt holds 10⁶ bolts & <pins>.\n").repeat(6).trim_end());
}

#[test]
fn a_stand_in_for_a_date_is_no_date() {
    let head = r#"<meta property="article:published_time" content="0001-01-01T00:00:00Z">"#;
    assert_eq!(extract(file("a.html", page(head, STORY))).unwrap().published, None);
}

#[test]
fn a_page_is_read_in_the_charset_that_it_declares() {
    let bytes =
        |head| encoding_rs::WINDOWS_1252.encode(&page(head, "<p>The café took £4.</p>")).0.into_owned();
    assert_eq!(text_of("a", bytes("<meta charset=iso-8859-1>")), "The café took £4.");
    let served = RawFile { content_type: "text/html; charset=windows-1252".into(), ..file("", bytes("")) };
    assert_eq!(extract(served).unwrap().text, "The café took £4.");
}

#[test]
fn a_page_is_refused_if_its_article_does_not_decode() {
    let saved = |head, article: &str| encoding_rs::WINDOWS_1252.encode(&page(head, article)).0.into_owned();
    for head in ["", "<meta charset=utf-8>"] {
        let bytes = saved(head, &format!("<p>{STORY} It cost £5m.</p>"));
        assert_refused(file("a.html", bytes), FailureKind::Encoding, "text encoding");
    }
    assert_eq!(text_of("a.html", saved("<script>// ©</script>", STORY)), STORY);
}

#[test]
fn table_rows_keep_their_headers_in_every_format() {
    let expected = "Town: North; Year: 2020; Toll: 4\nTown: North; Year: 2021; Toll: 5";
    let html =
        "<table><tr><th>Town<th>Year<th>Toll<tr><td rowspan=2>North<td>2020<td>4<tr><td>2021<td>5</table>";
    assert_eq!(text_of("a.html", page("", &format!("<p>{STORY}</p>{html}"))), format!("{STORY}\n{expected}"));
    assert_eq!(text_of("a.md", "|Town|Year|Toll|\n|-|-|-|\n|North|2020|4|\n|North|2021|**5**|"), expected);
    let cell = |text: &str| format!("<w:tc><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:tc>");
    let rows = ["Town Year Toll", "North 2020 4", "North 2021 5"]
        .map(|row| format!("<w:tr>{}</w:tr>", row.split(' ').map(cell).collect::<String>()));
    let word =
        archive(&[("word/document.xml", &format!("<w:body><w:tbl>{}</w:tbl></w:body>", rows.concat()))]);
    assert_eq!(text_of("a.docx", word), expected);
}

#[test]
fn a_word_file_is_read_with_its_changes_accepted() {
    let body = r#"<w:body><w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>Tolls &amp; fares</w:t></w:r></w:p>
        <w:p><w:r><w:t xml:space="preserve">They rose </w:t></w:r><w:del><w:r><w:delText>40</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>14</w:t></w:r></w:ins><w:r><w:t>%.</w:t></w:r></w:p></w:body>"#;
    let document = extract(file("a.docx", archive(&[("word/document.xml", body)]))).unwrap();
    assert_eq!(
        (document.title.as_str(), document.text.as_str()),
        ("Tolls & fares", "Tolls & fares\nThey rose 14%.")
    );
}

#[test]
fn a_power_stays_raised_and_a_withdrawn_figure_is_left_out_in_every_format() {
    let expected = "Of 10⁶ bolts, 10⁻².⁵ failed on the 1st, and 15 died.";
    let start = "Of 10<sup>6</sup> bolts, 10<sup>−2.5</sup> failed on the 1<sup>st</sup>, and";
    for struck in ["<del>12</del>", "<s>12</s>", "<STRIKE class=old>12</STRIKE>"] {
        let text = format!("{start} {struck}<ins>15</ins> died.");
        assert_eq!(text_of("a.html", page("", &format!("<p>{text}</p>"))), expected);
        assert_eq!(text_of("a.md", text), expected);
    }
    let styled = format!("<p>{start} <span style='text-decoration: line-through'>12</span>15 died.</p>");
    assert_eq!(text_of("a.html", page("", &styled)), expected);
    assert_eq!(text_of("a.md", format!("{start} ~~12~~ 15 died.")), expected);
    assert_eq!(
        text_of("a.md", "|Town|Bolts|\n|-|-|\n|North|~~12~~ 10<sup>6</sup>|"),
        "Town: North; Bolts: 10⁶"
    );
    assert_eq!(text_of("a.md", "It rose ~5%~ in 2020<br>15 died."), "It rose ~5%~ in 2020 15 died.");

    let raised = r#"<w:vertAlign w:val="superscript"/>"#;
    let runs = [
        ("", "Of 10"),
        (raised, "6"),
        ("", " bolts, 10"),
        (raised, "-"),
        (raised, "2.5"),
        (r#"<w:strike w:val="0"/>"#, " failed on the 1"),
        (raised, "st"),
        ("<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>", ", and "),
        ("<w:strike/>", "12"),
        ("<w:dstrike/>", "13"),
        ("", "15 died."),
    ]
    .map(|(look, text)| format!("<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"));
    let body = format!("<w:body><w:p>{}</w:p></w:body>", runs.concat());
    assert_eq!(text_of("a.docx", archive(&[("word/document.xml", &body)])), expected);
}

#[test]
fn a_document_reads_the_same_however_it_was_saved() {
    let sources = [
        ("a.TXT", "Tolls\n\nThe café paid £4\na day.".to_owned()),
        ("a.md", "# Tolls\n\nThe *café* paid\n[£4](https://a.test) a day. ![A toll](a.png)".to_owned()),
        ("a.htm", page("", "<p>Tolls</p>\n<p>The café paid\n£4 a day.</p>")),
    ];
    for (name, source) in sources {
        for bytes in resavings(&source) {
            assert_eq!(text_of(name, bytes), "Tolls\nThe café paid £4 a day.", "{name}");
        }
    }
}

#[test]
fn what_stands_in_for_an_article_is_reported() {
    let walls = [
        (
            "a paywall",
            page("", &format!("<p>{STORY}</p><div class=banner>Subscribe to continue reading.</div>")),
        ),
        (
            "a paywall",
            page(r#"<script type="application/ld+json">{"isAccessibleForFree": "False"}</script>"#, STORY),
        ),
        ("a cookie wall", page("", "<p>We use cookies to show you ads.</p><button>Accept all</button>")),
        ("a bot check", page("<title>Just a moment...</title>", "")),
        ("an error page", page("<title>Daily Post</title>", "<h1>Page not found</h1>")),
        ("no text", page("", "<script>render()</script>")),
    ];
    for (reason, html) in walls {
        assert_refused(file("a.html", html), FailureKind::Unreadable, reason);
    }
}

#[test]
fn a_damaged_or_foreign_file_is_named() {
    assert_refused(file("a.zip", archive(&[("a", "b")])), FailureKind::Unreadable, "is an archive");
    assert_refused(file("a.txt", *b"caf\xe9"), FailureKind::Encoding, "UTF-8");
    assert_refused(file("a.txt", ""), FailureKind::Unreadable, "no text");
}

#[test]
fn limits_are_named() {
    assert_refused(file("a.html", vec![b' '; 100_000_000]), FailureKind::TooLarge, "50 MB");
    assert_refused(file("a.html", vec![b' '; 11_000_000]), FailureKind::TooLarge, "10 MB");
    assert_refused(file("a.html", "<div>".repeat(200_000)), FailureKind::TooLarge, "nested");
    let closed = format!("{}{}<p>{STORY}", "<i>".repeat(600), "</i>".repeat(600));
    assert_refused(file("a.html", closed), FailureKind::TooLarge, "nested");
    assert_eq!(text_of("a.html", format!("{}<p>{STORY}", "<div>".repeat(200))), STORY);
}
