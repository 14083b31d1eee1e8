use async_trait::async_trait;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::Failure;

/// The readable text of a page or file. Every quote is a byte range of `text`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    /// Empty for a file or pasted text.
    pub url: String,
    pub title: String,
    /// Plain text, with a line break between paragraphs, headings, list items and table rows.
    pub text: String,
    pub author: Option<String>,
    pub published: Option<Date>,
    /// The byte offset at which each page of a PDF starts. Empty for anything else.
    pub page_starts: Vec<usize>,
    /// The page itself could not be read, so `text` is only a search service's snippet.
    pub snippet_only: bool,
}

impl Document {
    /// The PDF page, counted from 1, that holds a byte offset.
    pub fn page_at(&self, offset: usize) -> Option<usize> {
        Some(self.page_starts.partition_point(|&start| start <= offset)).filter(|&page| page > 0)
    }
}

pub const MAX_FILE_BYTES: usize = 50_000_000;

/// Bytes as they were dropped, pasted or downloaded.
#[derive(Clone, Debug, Default)]
pub struct RawFile {
    pub name: String,
    /// Empty unless it was downloaded.
    pub url: String,
    /// The `Content-Type` header or the browser's guess, with any charset. May be empty.
    pub content_type: String,
    pub bytes: Vec<u8>,
}

impl RawFile {
    /// How a sentence about this file begins.
    pub fn subject(&self) -> String {
        match (self.url.as_str(), self.name.as_str()) {
            ("", "") => "The file".to_owned(),
            ("", name) => format!("“{name}”"),
            _ => "The page".to_owned(),
        }
    }
}

#[async_trait(?Send)]
pub trait Extractor {
    async fn extract(&self, file: RawFile) -> Result<Document, Failure>;
}

/// Reads an address in whichever way this host and the user's settings allow.
#[async_trait(?Send)]
pub trait PageReader {
    async fn read(&self, url: &str) -> Result<Document, Failure>;
}
