//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use sourcebound_ports::RawFile;

use crate::refusal::Refusal;

/// The lower-cased extension of the file's name.
pub fn extension(file: &RawFile) -> String {
    file.name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// The charset that a `Content-Type` value names.
pub fn charset(content_type: &str) -> Option<&'static Encoding> {
    let media_type: mime::Mime = content_type.parse().ok()?;
    Encoding::for_label(media_type.get_param(mime::CHARSET)?.as_str().as_bytes())
}

/// Whether `label` names an encoding, as "windows-1252" and "latin1" do.
pub fn is_encoding(label: &str) -> bool {
    charset(&format!("text/plain; charset={label}")).is_some()
}

/// Wrong characters in a claim or quote would go unnoticed, so bytes that do not decode are refused. Guessing
/// is no better: a detector reads “£5m” in Windows-1252 as “Ł5m”.
pub fn text(file: &RawFile) -> Result<Cow<'_, str>, Refusal> {
    let (text, _, malformed) = charset(&file.content_type).unwrap_or(UTF_8).decode(&file.bytes);
    if malformed || text.matches('\0').count() > 2 + text.len() / 20 {
        return Err(Refusal::encoding());
    }
    Ok(text)
}
