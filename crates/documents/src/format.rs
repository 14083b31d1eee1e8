//! Tells the format of a file. One that has a structure which is not read here is refused, since its markup would
//! pass for words and figures.

use sourcebound_ports::RawFile;

use crate::archive::{self, Archive};
use crate::decode;
use crate::refusal::Refusal;

pub enum Format {
    Html,
    Pdf,
    Docx,
    Xlsx,
    Markdown,
    Delimited,
    Captions,
    Mail,
    /// MHTML.
    SavedPage,
    Text,
}

/// What each is called, its extensions, and the starts of its media types or of its text.
const NOT_READ: &[(&str, &str, &[&str])] = &[
    ("an RTF document", "rtf", &["application/rtf", "text/rtf", "{\\rtf"]),
    ("an OpenDocument file", "odt ods odp fodt fods", &["application/vnd.oasis"]),
    ("a presentation", "pptx ppsx key", &[]),
    ("an Apple Pages or Numbers file", "pages numbers", &[]),
    ("an EPUB book", "epub", &["application/epub"]),
    ("a binary Excel workbook", "xlsb", &[]),
    ("a JSON file", "json jsonl ndjson geojson ipynb har", &["application/json", "application/x-ndjson"]),
    ("a caption file other than .srt or .vtt", "ass ssa ttml dfxp sbv scc sub smi lrc", &["[script info]"]),
    ("a picture", "png jpg jpeg gif webp heic tif tiff bmp svg avif", &["image/"]),
    ("a recording", "mp3 wav m4a ogg mp4 mov webm", &["audio/", "video/"]),
    ("an XML file", "xml rss atom kml xbrl", &["application/xml", "text/xml", "<?xml", "<rss"]),
    ("a YAML or TOML file", "yaml yml toml", &["application/yaml"]),
    ("a calendar or contact card", "ics vcf", &["begin:vcalendar", "begin:vcard"]),
    ("a mailbox of many messages", "mbox", &["application/mbox"]),
    ("a LaTeX or BibTeX source", "tex bib", &["\\documentclass"]),
    ("a PostScript file", "ps eps", &["%!ps"]),
    ("a database", "sql sqlite db parquet", &["sqlite format"]),
    ("an archive", "zip gz tgz tar 7z rar", &[]),
];

/// Servers and file names mislabel files, so the first bytes come first.
pub fn format_of(file: &RawFile) -> Result<Format, Refusal> {
    let extension = decode::extension(file);
    if extension == "msg" {
        return Err(Refusal::unreadable("is an Outlook message", "Save it as .eml, or paste its text."));
    }
    archive::refuse_old_office(&file.bytes)?;
    let (head, _, _) = encoding_rs::UTF_8.decode(&file.bytes[..file.bytes.len().min(1024)]);
    let head = head.trim_start().to_lowercase();
    let media_type = file.content_type.to_lowercase();
    let is = |kind: &str| media_type.contains(kind);
    let other = NOT_READ.iter().find(|(_, extensions, starts)| {
        extensions.split(' ').any(|known| known == extension)
            || starts.iter().any(|start| media_type.starts_with(start) || head.starts_with(start))
    });
    let other = other.map(|(name, ..)| *name);
    let is_markup = head.starts_with('<') && (head.contains("<html") || head.contains("<!doctype html"));
    Ok(match extension.as_str() {
        _ if head.starts_with("%pdf-") => Format::Pdf,
        _ if archive::is_archive(&file.bytes) => match Archive::open(&file.bytes)? {
            archive if archive.has("word/document.xml") => Format::Docx,
            archive if archive.has("xl/workbook.xml") => Format::Xlsx,
            _ => return Err(not_read(other.unwrap_or("an archive"))),
        },
        _ if is_markup => Format::Html,
        "mhtml" | "mht" => Format::SavedPage,
        _ if is("multipart/related") || is("mimearchive") => Format::SavedPage,
        _ if is("html") => Format::Html,
        _ if let Some(name) = other => return Err(not_read(name)),
        "html" | "htm" | "xhtml" => Format::Html,
        "pdf" => Format::Pdf,
        "docx" | "xlsx" => return Err(Refusal::damaged()),
        "md" | "markdown" => Format::Markdown,
        "csv" | "tsv" | "tab" => Format::Delimited,
        "srt" | "vtt" => Format::Captions,
        "eml" => Format::Mail,
        _ if is("markdown") => Format::Markdown,
        _ if is("pdf") => Format::Pdf,
        _ if is("/csv") || is("tab-separated") => Format::Delimited,
        _ if is("rfc822") => Format::Mail,
        _ if is_json(&head, &file.bytes) => return Err(not_read("a JSON file")),
        _ => Format::Text,
    })
}

fn is_json(head: &str, bytes: &[u8]) -> bool {
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<serde::de::IgnoredAny>();
    head.starts_with(['{', '[']) && values.all(|value| value.is_ok())
}

fn not_read(name: &str) -> Refusal {
    Refusal::unreadable(
        format!("is {name}, which cannot be read here"),
        "Save it as PDF, .docx, .xlsx, CSV or text, or paste the part that you need.",
    )
}
