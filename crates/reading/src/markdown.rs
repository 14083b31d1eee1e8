//! Markdown as plain text.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use sourcebound_ports::Document;
use sourcebound_text::parse_date;

use crate::lines::{Lines, with_unix_line_ends};
use crate::table;

pub fn read(source: &str) -> Document {
    let source = with_unix_line_ends(source);
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut events = Parser::new_ext(&source, options);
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
            Event::End(TagEnd::Table) => table::write(&std::mem::take(&mut rows), Some(1), &mut lines),
            Event::Text(text) | Event::Code(text) => lines.push(&text),
            Event::SoftBreak => lines.push(" "),
            Event::HardBreak
            | Event::Start(Tag::Item)
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item) => lines.end_line(),
            _ => {}
        }
    }
    Document { text: lines.finish(), ..document }
}

fn text_until(events: &mut Parser, tag: &Tag) -> String {
    let mut text = String::new();
    for event in events.take_while(|event| *event != Event::End(tag.to_end())) {
        match event {
            Event::Text(part) | Event::Code(part) => text.push_str(&part),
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
