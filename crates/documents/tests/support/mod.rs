//! Files, built as the programs that save them do.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::io::{Cursor, Write};

use sourcebound_documents::extract;
use sourcebound_ports::{FailureKind, RawFile};
use zip::{ZipWriter, write::SimpleFileOptions};

pub const STORY: &str =
    "The council approved the new bridge on Monday, after a debate that ran late into the night.";

pub fn page(head: &str, article: &str) -> String {
    format!(
        "<!doctype html><html><head>{head}</head><body><nav><a href=/>Home</a></nav>\
         <article>{article}</article><footer>All rights reserved</footer></body></html>"
    )
}

pub fn text_of(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    extract(file(name, bytes)).unwrap().text
}

#[track_caller]
pub fn assert_refused(file: RawFile, kind: FailureKind, words: &str) {
    let failure = extract(file).unwrap_err();
    assert!(failure.kind == kind && failure.cause.contains(words), "{failure:?}");
}

pub fn file(name: &str, bytes: impl Into<Vec<u8>>) -> RawFile {
    RawFile { name: name.into(), bytes: bytes.into(), ..RawFile::default() }
}

/// The same text as Windows, old Macs and spreadsheets save it.
pub fn resavings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{text}\n \n").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

pub fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
