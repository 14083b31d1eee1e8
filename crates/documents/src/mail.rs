//! An .eml message, and a page saved as .mhtml, which has the same form.

use std::borrow::Cow;

use mail_parser::{Message, MessageParser, MimeHeaders, PartType};
use sourcebound_ports::{Date, Document, RawFile, UnreadPart};

use crate::lines::{self, Lines, MAX_TEXT_BYTES, with_unix_line_ends};
use crate::refusal::{Refusal, within_size};
use crate::{decode, html};

pub fn read(file: &RawFile) -> Result<Document, Refusal> {
    let source = source(file)?;
    let message = parse(&source)?;
    let mut lines = Lines::default();
    for part in message.html_bodies() {
        match &part.body {
            PartType::Html(markup) => html::write_whole(&as_page(markup)?, &mut lines)?,
            PartType::Text(text) => write_plain(decoded(text)?, &mut lines),
            _ => {}
        }
    }
    let sender = message.from().and_then(|from| from.first());
    let date =
        message.date().and_then(|date| Date::new(date.year as i16, date.month as i8, date.day as i8).ok());
    // A picture with an id is part of the message's own layout.
    let attachments = message.attachments().filter(|part| {
        part.content_id().is_none() || part.is_text() || part.is_content_type("application", "pdf")
    });
    let unread = attachments
        .map(|part| UnreadPart::Attachment(lines::one_line(part.attachment_name().unwrap_or("unnamed"))));
    Ok(Document {
        title: message.subject().unwrap_or_default().to_owned(),
        author: sender.and_then(|sender| sender.name().or(sender.address())).map(str::to_owned),
        published: date,
        unread: unread.collect(),
        ..lines.into_document()
    })
}

/// The date in its header is when it was saved, so it is left out.
pub fn read_saved_page(file: &RawFile) -> Result<Document, Refusal> {
    let source = source(file)?;
    let message = parse(&source)?;
    let page = message.parts.iter().find(|part| part.is_text_html()).ok_or_else(Refusal::damaged)?;
    let document = html::read(&as_page(page.text_contents().unwrap_or_default())?)?;
    let address = page.content_location().filter(|address| html::is_web_address(address));
    Ok(Document { url: address.unwrap_or_default().to_owned(), ..document })
}

/// Each part names its own encoding, unless the user has had to choose one.
fn source(file: &RawFile) -> Result<Cow<'_, [u8]>, Refusal> {
    let is_marked = encoding_rs::Encoding::for_bom(&file.bytes).is_some();
    Ok(match decode::charset(&file.content_type).is_some() || is_marked {
        true => decode::text(file)?.into_owned().into_bytes().into(),
        false => Cow::Borrowed(&file.bytes),
    })
}

fn parse(source: &[u8]) -> Result<Message<'_>, Refusal> {
    MessageParser::default().parse(source.trim_ascii_start()).ok_or_else(Refusal::damaged)
}

fn decoded(text: &str) -> Result<&str, Refusal> {
    within_size(text.len(), MAX_TEXT_BYTES)?;
    if text.contains(char::REPLACEMENT_CHARACTER) { Err(Refusal::encoding()) } else { Ok(text) }
}

fn as_page(markup: &str) -> Result<RawFile, Refusal> {
    Ok(RawFile {
        content_type: "text/html; charset=utf-8".into(),
        bytes: decoded(markup)?.into(),
        ..RawFile::default()
    })
}

/// Outlook marks no line of the message that is answered, and puts a rule or its header above it.
fn earlier_message_at(source: &[&str]) -> Option<usize> {
    source.windows(2).position(|pair| {
        pair[0].trim_matches(['-', ' ']).eq_ignore_ascii_case("Original Message")
            || pair[0].starts_with("From:") && pair[1].starts_with("Sent:")
    })
}

/// Lines that start with ">" and an earlier message are someone else's words, and go in quotation marks.
fn write_plain(text: &str, lines: &mut Lines) {
    let text = with_unix_line_ends(text);
    let source: Vec<&str> = text.lines().collect();
    let (source, earlier) = source.split_at(earlier_message_at(&source).unwrap_or(source.len()));
    let is_quoted =
        |line: &str| line.starts_with('>') && !line[1..].starts_with(|c: char| c.is_ascii_digit());
    for block in source.chunk_by(|one, next| is_quoted(one) == is_quoted(next)) {
        let bare =
            block.iter().map(|line| if is_quoted(line) { line.trim_start_matches(['>', ' ']) } else { line });
        for paragraph in lines::unwrap(&bare.collect::<Vec<_>>().join("\n")).lines() {
            lines.push_line(&if is_quoted(block[0]) {
                format!("“{paragraph}”")
            } else {
                paragraph.to_owned()
            });
        }
    }
    for paragraph in lines::unwrap(&earlier.join("\n")).lines() {
        lines.push_line(&format!("“{paragraph}”"));
    }
}
