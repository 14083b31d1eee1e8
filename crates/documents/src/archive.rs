//! The zip archive around a .docx or .xlsx file.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::refusal::{MB, Refusal};

const MAX_UNPACKED_BYTES: usize = 200 * MB;

pub struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The container of .doc and .xls files, and of newer Office files that have a password.
pub fn refuse_old_office(bytes: &[u8]) -> Result<(), Refusal> {
    if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        let predicate = "is in an old Office format, or has a password";
        return Err(Refusal::unreadable(predicate, "Save it as .docx or .xlsx, without a password."));
    }
    Ok(())
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::damaged())?;
        if archive.decompressed_size().is_some_and(|size| size > MAX_UNPACKED_BYTES as u128) {
            return Err(too_large());
        }
        Ok(Self(archive))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.index_for_name(name).is_some()
    }

    /// `None` where the archive has no such file.
    pub fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let Ok(entry) = self.0.by_name(name) else { return Ok(None) };
        let mut text = String::new();
        // The sizes that an archive states may be false.
        entry
            .take(MAX_UNPACKED_BYTES as u64 + 1)
            .read_to_string(&mut text)
            .map_err(|_| Refusal::damaged())?;
        if text.len() > MAX_UNPACKED_BYTES { Err(too_large()) } else { Ok(Some(text)) }
    }
}

fn too_large() -> Refusal {
    Refusal::too_large(format_args!("more than {} MB once unpacked", MAX_UNPACKED_BYTES / MB))
}
