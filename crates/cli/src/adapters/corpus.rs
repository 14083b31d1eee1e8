//! A file of documents that stands in for web search.

use std::{collections::HashSet, ops::Range, path::Path};

use anyhow::{Result, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use sourcebound_ports::{Document, Failure, FailureKind, Hit, Search, SearchQuery, async_trait};
use sourcebound_text::{KeywordIndex, chunks, parse_date, read_words};

use crate::rows::read_all;

const SNIPPET_WORDS: usize = 70;
/// A shorter word is one slip from too many others.
const MIN_RESPELLED_LETTERS: usize = 5;

/// A document as a row of a file.
#[derive(Deserialize)]
#[serde(expecting = "a document with a url, a title and a text")]
pub struct Page {
    #[serde(default)]
    url: Option<String>,
    #[serde(default)]
    title: Option<String>,
    text: String,
    #[serde(default, alias = "published")]
    date: serde_json::Value,
}

impl Page {
    /// Without a whole date, such as "May 2020", it is undated.
    pub fn into_document(self) -> Document {
        let published = self.date.as_str().and_then(|date| parse_date(date).ok());
        let (url, title) = (self.url.unwrap_or_default(), self.title.unwrap_or_default());
        Document { url, title, text: self.text, published, ..Document::default() }
    }
}

pub struct Corpus {
    documents: Vec<Document>,
    /// Each passage's document and bytes, in the index's order.
    passages: Vec<(usize, Range<usize>)>,
    index: KeywordIndex,
}

impl Corpus {
    pub fn digest(&self) -> Result<String> {
        let mut hash = Sha256::new();
        for document in &self.documents {
            hash.update(serde_json::to_vec(document)?);
        }
        Ok(format!("{:x}", hash.finalize()))
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut documents: Vec<Document> = read_all(path)?.into_iter().map(Page::into_document).collect();
        ensure!(!documents.is_empty(), "{} holds no documents", path.display());
        for (number, document) in (1..).zip(&mut documents).filter(|(_, document)| document.url.is_empty()) {
            document.url = format!("document {number}");
        }
        let passages: Vec<_> = (documents.iter().enumerate())
            .flat_map(|(at, document)| {
                chunks(&document.text, SNIPPET_WORDS).into_iter().map(move |range| (at, range))
            })
            .collect();
        let titled = |(at, range): &(usize, Range<usize>)| {
            format!("{} {}", documents[*at].title, &documents[*at].text[range.clone()])
        };
        let texts: Vec<String> = passages.iter().map(titled).collect();
        Ok(Self { index: KeywordIndex::new(texts.iter().map(String::as_str)), documents, passages })
    }

    /// As a search service would: the query with a title's word for each that is one slip from it and in no document.
    fn suggestion(&self, query: &str) -> Option<String> {
        let typed: Vec<String> = read_words(query).iter().map(|word| word.text.to_lowercase()).collect();
        let meant = |typed: &String| {
            let is_unknown = typed.chars().filter(|c| c.is_alphabetic()).count() >= MIN_RESPELLED_LETTERS
                && self.index.rank(typed, 1).is_empty();
            let titles =
                self.documents.iter().filter(|_| is_unknown).flat_map(|document| read_words(&document.title));
            let mut known = titles.map(|word| word.text.to_lowercase());
            known.find(|word| strsim::osa_distance(typed, word) == 1).unwrap_or_else(|| typed.clone())
        };
        let respelled: Vec<String> = typed.iter().map(meant).collect();
        (respelled != typed).then(|| respelled.join(" "))
    }

    pub fn get(&self, url: &str) -> Option<&Document> {
        self.documents.iter().find(|document| document.url == url)
    }
}

#[async_trait(?Send)]
impl Search for Corpus {
    fn name(&self) -> String {
        "Corpus".into()
    }

    /// A document ranks by its best passage, which is its snippet.
    async fn search(&self, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
        let mut found = HashSet::new();
        let suggestion = self.suggestion(&query.text);
        let best = self
            .index
            .rank(suggestion.as_ref().unwrap_or(&query.text), usize::MAX)
            .into_iter()
            .map(|(at, _)| &self.passages[at]);
        let hits = best.filter(|(at, _)| found.insert(*at)).map(|(at, range)| {
            let Document { url, title, text, published, .. } = &self.documents[*at];
            let (url, title, snippet) = (url.clone(), title.clone(), text[range.clone()].to_owned());
            Hit {
                url,
                title,
                snippet,
                published: *published,
                suggestion: suggestion.clone(),
                ..Hit::default()
            }
        });
        Ok(hits.take(query.limit).collect())
    }

    async fn read(&self, hit: &Hit, _language: &str) -> Result<Document, Failure> {
        let is_hit = |document: &&Document| document.url == hit.url && document.text.contains(&hit.snippet);
        self.documents.iter().find(is_hit).cloned().ok_or_else(|| {
            Failure::new(
                FailureKind::Unreadable,
                "The corpus no longer holds this page.",
                "Run the check again.",
            )
        })
    }
}
