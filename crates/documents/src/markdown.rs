//! Markdown as plain text.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use sourcebound_ports::Document;
use sourcebound_text::parse_date;

use crate::lines::{Lines, with_unix_line_ends};
use crate::notation::superscript;
use crate::table::{self, Grid};

pub fn read(source: &str) -> Document {
    let source = with_unix_line_ends(source);
    let mut events = shown_events(&source);
    let mut document = Document::default();
    let mut lines = Lines::default();
    let mut rows: Vec<Vec<String>> = Vec::new();
    while let Some(event) = events.next() {
        match event {
            Event::Start(tag @ Tag::MetadataBlock(_)) => {
                front_matter(&text_until(&mut events, &tag), &mut document)
            }
            Event::Start(tag @ Tag::Heading { level: HeadingLevel::H1, .. }) if document.title.is_empty() => {
                document.title = text_until(&mut events, &tag);
                lines.push_line(&document.title);
            }
            Event::Start(tag @ Tag::Image { .. }) => drop(text_until(&mut events, &tag)),
            Event::Start(tag @ Tag::CodeBlock(_)) => {
                text_until(&mut events, &tag).lines().for_each(|line| lines.push_line(line));
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::Start(Tag::TableCell) => {
                let cell = text_until(&mut events, &Tag::TableCell);
                rows.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => table::write(
                Grid { rows: std::mem::take(&mut rows), header_rows: Some(1), ..Grid::default() },
                &mut lines,
            ),
            Event::Text(text) => lines.push(&text),
            Event::SoftBreak => lines.push(" "),
            Event::HardBreak
            | Event::Start(Tag::Item)
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => lines.end_line(),
            _ => {}
        }
    }
    let Document { title, author, published, .. } = document;
    Document { title, author, published, ..lines.into_document() }
}

/// Leaves out what is struck through, and writes superscripts into the text.
fn shown_events(source: &str) -> impl Iterator<Item = Event<'_>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut struck, mut is_raised, mut before) = (0_usize, false, String::new());
    Parser::new_ext(source, options).into_offset_iter().filter_map(move |(mut event, range)| {
        let tag = match &event {
            Event::InlineHtml(html) => {
                html.split(['<', '>', ' ', '\n']).nth(1).unwrap_or_default().to_lowercase()
            }
            // A single tilde more often means "about".
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !source[range.start..].starts_with("~~") =>
            {
                event = Event::Text("~".into());
                String::new()
            }
            Event::Start(Tag::Strikethrough) => "del".into(),
            Event::End(TagEnd::Strikethrough) => "/del".into(),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell) => {
                (struck, is_raised, before) = (0, false, String::new());
                String::new()
            }
            _ => String::new(),
        };
        match (tag.as_str(), event) {
            ("del" | "s" | "strike", _) => struck += 1,
            ("/del" | "/s" | "/strike", _) => struck = struck.saturating_sub(1),
            ("sup" | "/sup", _) => is_raised = tag == "sup",
            ("br" | "br/", _) => return Some(Event::SoftBreak),
            (_, Event::Text(_) | Event::Code(_)) if struck > 0 => {}
            (_, Event::Text(text) | Event::Code(text)) => {
                before = if is_raised { superscript(&before, &text) } else { text.into_string() };
                return Some(Event::Text(before.clone().into()));
            }
            (_, event) => return Some(event),
        }
        None
    })
}

fn text_until<'a>(events: &mut impl Iterator<Item = Event<'a>>, tag: &Tag) -> String {
    let mut text = String::new();
    for event in events.take_while(|event| *event != Event::End(tag.to_end())) {
        match event {
            Event::Text(part) => text.push_str(&part),
            Event::SoftBreak | Event::InlineHtml(_) => text.push(' '),
            _ => {}
        }
    }
    text
}

fn front_matter(block: &str, document: &mut Document) {
    for (key, value) in block.lines().filter_map(|line| line.split_once(':')) {
        let value = value.trim().trim_matches(['"', '\'']);
        match key.to_lowercase().as_str() {
            "title" => document.title = value.to_owned(),
            "author" => document.author = Some(value.to_owned()),
            "date" => document.published = parse_date(value).ok(),
            _ => {}
        }
    }
}
