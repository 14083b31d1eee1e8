//! Bare HTML for the clipboard. An editor keeps tags and links, but not styles or anchors.

use maud::html;
use sourcebound_report::Report;

use crate::outline::{Block, Outline};

pub fn rich_text(report: &Report) -> String {
    let outline = Outline::of(report);
    let fragment = html! {
        h1 { (outline.title) }
        @for line in outline.details.iter().chain(&outline.warnings) { p { (line) } }
        @if let Some(standing) = &outline.standing {
            p { strong { (standing.words) "." } " " (standing.reason) }
            p { em { (standing.basis) } }
            @for caveat in &outline.caveats { p { (caveat) } }
        }
        @for block in &outline.blocks {
            @match block {
                Block::Heading(text) => h2 { (text) },
                Block::Paragraph(lines) => p {
                    @for line in lines {
                        (line.text)
                        @for (_, quote) in outline.quotes_of(line) {
                            " [" @match quote.link() {
                                Some(link) => a href=(link) { (quote.marker()) },
                                None => (quote.marker()),
                            } (quote.page()) "]"
                        }
                        " " em { "(" (line.label) ")" } " "
                    }
                },
            }
        }
        @if !outline.references.is_empty() {
            h2 { "Sources" }
            ol {
                @for reference in &outline.references {
                    li {
                        @match reference.url {
                            Some(url) => a href=(url) { (reference.title) },
                            None => (reference.title),
                        }
                        " · " (reference.details)
                        @if let Some(archive) = &reference.archive_url { " · " a href=(archive) { "web archive" } }
                    }
                }
            }
        }
        @if !outline.decisions.is_empty() {
            h2 { "A person's decisions" }
            ol { @for decision in &outline.decisions { li { (decision) } } }
        }
        h2 { "How this was made" }
        @for line in &outline.colophon { p { (line) } }
    };
    fragment.into_string()
}
