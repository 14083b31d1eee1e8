//! Chooses the reader for a file.

use sourcebound_ports::{Document, Failure, MAX_FILE_BYTES, RawFile};
use sourcebound_text::{shorten, unreadable_page};

use crate::refusal::{MB, Refusal, guarded, within_size};
use crate::{archive, decode, docx, html, lines, markdown, pdf};

const MAX_TEXT_BYTES: usize = 10 * MB;
const MAX_TITLE_CHARS: usize = 300;

enum Format {
    Html,
    Pdf,
    Docx,
    Markdown,
    Text,
}

/// The main text of a web page, PDF, .docx, Markdown or text file.
pub fn extract(file: RawFile) -> Result<Document, Failure> {
    guarded(&file, read)
}

fn read(file: &RawFile) -> Result<Document, Refusal> {
    within_size(file.bytes.len(), MAX_FILE_BYTES)?;
    let format = format_of(file)?;
    if !matches!(format, Format::Pdf | Format::Docx) {
        within_size(file.bytes.len(), MAX_TEXT_BYTES)?;
    }
    let document = match format {
        Format::Html => html::read(file)?,
        Format::Pdf => pdf::read(&file.bytes)?,
        Format::Docx => docx::read(&file.bytes)?,
        Format::Markdown => markdown::read(&decode::text(file)?),
        Format::Text => Document { text: lines::unwrap(&decode::text(file)?), ..Document::default() },
    };
    if document.text.len() > MAX_TEXT_BYTES {
        return Err(Refusal::too_large(format_args!("more than {} MB of text", MAX_TEXT_BYTES / MB)));
    }
    let is_page = matches!(format, Format::Html) || !file.url.is_empty();
    if let Some(wall) = unreadable_page(&document.title, &document.text).filter(|_| is_page) {
        return Err(html::walled(wall));
    }
    if !document.text.contains(char::is_alphanumeric) {
        return Err(Refusal::unreadable("has no text", "If it shows text when you open it, paste that."));
    }
    let title = Some(lines::one_line(&document.title)).filter(|title| !title.is_empty());
    Ok(Document {
        url: file.url.clone(),
        title: shorten(title.as_ref().unwrap_or(&file.name), MAX_TITLE_CHARS),
        author: document.author.map(|author| lines::one_line(&author)).filter(|author| !author.is_empty()),
        ..document
    })
}

/// Servers and file names mislabel files, so the first bytes come first.
fn format_of(file: &RawFile) -> Result<Format, Refusal> {
    archive::refuse_old_office(&file.bytes)?;
    let (head, _, _) = encoding_rs::UTF_8.decode(&file.bytes[..file.bytes.len().min(1024)]);
    let head = head.trim_start().to_lowercase();
    let media_type = file.content_type.to_lowercase();
    let extension = decode::extension(file);
    let is_markup = head.starts_with('<') && (head.contains("<html") || head.contains("<!doctype html"));
    let is_media = ["image/", "audio/", "video/"].iter().any(|kind| media_type.starts_with(kind))
        || matches!(extension.as_str(), "png" | "jpg" | "jpeg" | "gif" | "webp" | "heic" | "tiff" | "rtf");
    Ok(match extension.as_str() {
        _ if head.starts_with("%pdf-") => Format::Pdf,
        _ if archive::is_archive(&file.bytes) => Format::Docx,
        _ if is_markup || media_type.contains("html") => Format::Html,
        _ if is_media => return Err(unknown_format()),
        "html" | "htm" | "xhtml" => Format::Html,
        "pdf" => Format::Pdf,
        "docx" => Format::Docx,
        "md" | "markdown" => Format::Markdown,
        _ if media_type.contains("markdown") => Format::Markdown,
        _ if media_type.contains("pdf") => Format::Pdf,
        _ => Format::Text,
    })
}

pub fn unknown_format() -> Refusal {
    Refusal::unreadable(
        "is not a web page, PDF, .docx, Markdown or text file",
        "Save it as one of those, or paste its text.",
    )
}
