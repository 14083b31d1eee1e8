//! CommonMark. Each source is followed by the passages cited from it.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use sourcebound_report::Report;

use crate::{
    outline::{Block, Line, Outline},
    references::Reference,
};

/// What would end a link's address early, or change it.
const UNSAFE_IN_LINK: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'\\').add(b'"').add(b'`');

pub fn markdown(report: &Report) -> String {
    let outline = Outline::of(report);
    let mut blocks = vec![format!("# {}", text(&outline.title))];
    blocks.extend(outline.details.iter().chain(&outline.warnings).map(|line| text(line)));
    if let Some(standing) = &outline.standing {
        blocks.push(format!("## {}", text(standing.words)));
        blocks.push(text(&standing.reason));
        blocks.push(format!("*{}*", text(&standing.basis)));
        blocks.extend(outline.caveats.iter().map(|caveat| text(caveat)));
    }
    blocks.extend(outline.blocks.iter().map(|block| match block {
        Block::Heading(heading) => format!("## {}", text(heading)),
        Block::Paragraph(lines) => {
            lines.iter().map(|line| sentence(&outline, line)).collect::<Vec<_>>().join(" ")
        }
    }));
    if !outline.references.is_empty() {
        blocks.push("## Sources".to_owned());
        blocks.extend(outline.references.iter().map(|reference| source(&outline, reference)));
    }
    if !outline.decisions.is_empty() {
        blocks.push("## A person's decisions".to_owned());
        blocks.extend(outline.decisions.iter().map(|decision| format!("- {}", text(decision))));
    }
    blocks.push("## How this was made".to_owned());
    blocks.extend(outline.colophon.iter().map(|line| text(line)));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn sentence(outline: &Outline, line: &Line) -> String {
    let citations: String = (outline.quotes_of(line))
        .map(|(_, quote)| format!(" \\[{}\\]", link(&quote.marker(), quote.link().as_deref())))
        .collect();
    format!("{}{citations} *({})*", text(line.text), text(&line.label))
}

fn source(outline: &Outline, reference: &Reference) -> String {
    let number = format!("{}. ", reference.number);
    let mut item =
        format!("{number}{} · {}", link(&reference.title, reference.url), text(&reference.details));
    if let Some(archive) = &reference.archive_url {
        item += &format!(" · {}", link("web archive", Some(archive)));
    }
    let mut shown: Vec<&Range<usize>> = Vec::new();
    for quote in outline.quotes.iter().filter(|quote| quote.number == reference.number) {
        let range = &quote.citation.quote;
        if shown.iter().all(|earlier| range.start < earlier.start || earlier.end < range.end) {
            shown.push(range);
            let (indent, words) = (" ".repeat(number.len()), text(quote.source.text_at(range)));
            item += &format!(
                "\n\n{indent}> {words}{}",
                quote.place().map(|place| format!(" ({})", text(&place))).unwrap_or_default()
            );
        }
    }
    item
}

fn link(words: &str, address: Option<&str>) -> String {
    let Some(address) = address else { return text(words) };
    let address = utf8_percent_encode(address, UNSAFE_IN_LINK).to_string();
    // With a semicolon after it, an ampersand could be read as a character reference.
    let address = if address.contains(';') { address.replace('&', "\\&") } else { address };
    format!("[{}]({address})", text(words))
}

/// One line in which nothing is markup, nor an address that a renderer would link by itself.
fn text(words: &str) -> String {
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    let after_digits = words.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::with_capacity(words.len());
    for (at, c) in words.char_indices() {
        let starts_list = (at == 0 && "-+=".contains(c)) || (Some(at) == after_digits && ".)".contains(c));
        let starts_link = words[at..].starts_with("://") || (c == '.' && words[..at].ends_with("www"));
        if starts_list || starts_link || "\\`*_[]<>&#|~$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
