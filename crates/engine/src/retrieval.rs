//! Finds the passages that bear on a statement: keywords, then dense retrieval, then the cross-encoder.

use std::{cell::RefCell, collections::HashMap, ops::Range, rc::Rc};

use futures::future::try_join_all;
use sourcebound_audit::Evidence;
use sourcebound_ports::{Embedder, Failure, Reranker};
use sourcebound_report::Source;
use sourcebound_text::{KeywordIndex, chunks, shorten};

/// About three sentences: enough for a pronoun to have its noun, and under 128 tokens with a claim.
const CHUNK_WORDS: usize = 70;
/// The cross-encoder gives unrelated text about -10, and text on the same subject -5 or more.
pub const RELATED: f32 = -5.0;
const TITLE_CHARS: usize = 80;
/// The usual constant of reciprocal rank fusion is 60, for lists of a thousand. Ours have two dozen.
const FUSION_OFFSET: f32 = 5.0;

/// A passage, whether or not it has joined the report.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub source: Source,
    pub range: Range<usize>,
}

impl PartialEq for Excerpt {
    fn eq(&self, other: &Self) -> bool {
        self.source.id == other.source.id && self.range == other.range
    }
}

impl Excerpt {
    pub fn whole(source: Source) -> Self {
        Self { range: 0..source.document.text.len(), source }
    }

    pub fn text(&self) -> &str {
        self.source.text_at(&self.range)
    }

    pub fn evidence(&self) -> Evidence<'_> {
        let document = &self.source.document;
        let year = document.published.and_then(|date| u32::try_from(date.year()).ok());
        Evidence { title: &document.title, text: &document.text, passage: self.range.clone(), year }
    }

    pub fn at(&self, range: Range<usize>) -> Self {
        Self { source: self.source.clone(), range }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.source.id == other.source.id
            && self.range.start < other.range.end
            && other.range.start < self.range.end
    }

    /// A passage often names its subject only in the title.
    pub fn titled(&self) -> String {
        format!("{}\n{}", shorten(&self.source.document.title, TITLE_CHARS), self.text())
    }
}

/// Passages to choose from.
pub struct Pool {
    excerpts: Vec<Excerpt>,
    index: KeywordIndex,
}

impl Pool {
    pub fn new(excerpts: Vec<Excerpt>) -> Self {
        Self { index: KeywordIndex::new(excerpts.iter().map(Excerpt::text)), excerpts }
    }

    pub fn of(sources: &[Source]) -> Self {
        let excerpts = sources.iter().flat_map(|source| {
            let ranges = chunks(&source.document.text, CHUNK_WORDS);
            ranges.into_iter().map(|range| Excerpt { source: source.clone(), range })
        });
        Self::new(excerpts.collect())
    }

    pub fn excerpts(&self) -> &[Excerpt] {
        &self.excerpts
    }

    pub fn by_keywords(&self, query: &str, limit: usize) -> Vec<Excerpt> {
        self.index.rank(query, limit).into_iter().map(|(at, _)| self.excerpts[at].clone()).collect()
    }

    /// The best by keywords. A paraphrase may share no word, so opening passages make up the number.
    pub fn shortlist(&self, query: &str, limit: usize) -> Vec<Excerpt> {
        let mut shortlist = self.by_keywords(query, limit);
        let others: Vec<_> = self
            .excerpts
            .iter()
            .filter(|excerpt| !shortlist.contains(excerpt))
            .take(limit - shortlist.len())
            .collect();
        shortlist.extend(others.into_iter().cloned());
        shortlist
    }
}

/// How many passages reach each model. Dense retrieval runs only where it has some to leave out.
#[derive(Clone, Copy)]
pub struct Depth {
    pub shortlist: usize,
    pub reranked: usize,
}

impl Depth {
    /// For all the sources of a check together.
    pub const FULL: Self = Self { shortlist: 20, reranked: 10 };
}

#[derive(Clone, Debug)]
pub struct Ranked {
    pub excerpt: Excerpt,
    /// The cross-encoder's logit, or `None` where only keywords could be used.
    pub relevance: Option<f32>,
}

pub struct Retriever {
    embedder: Rc<dyn Embedder>,
    reranker: Rc<dyn Reranker>,
    vectors: RefCell<HashMap<String, Rc<[f32]>>>,
    relevances: RefCell<HashMap<(String, String), f32>>,
}

impl Retriever {
    pub fn new(embedder: Rc<dyn Embedder>, reranker: Rc<dyn Reranker>) -> Self {
        Self { embedder, reranker, vectors: RefCell::default(), relevances: RefCell::default() }
    }

    /// Best first.
    pub async fn best(&self, pool: &Pool, query: &str, depth: Depth) -> Result<Vec<Ranked>, Failure> {
        let mut excerpts = pool.shortlist(query, depth.shortlist);
        if excerpts.len() > depth.reranked {
            excerpts = fuse(&excerpts, &self.by_meaning(query, &excerpts).await?);
            excerpts.truncate(depth.reranked);
        }
        self.rerank(query, excerpts).await
    }

    pub async fn by_meaning(&self, query: &str, excerpts: &[Excerpt]) -> Result<Vec<Excerpt>, Failure> {
        let target = self.vector(query).await?;
        let vectors = try_join_all(excerpts.iter().map(|excerpt| self.vector(excerpt.text()))).await?;
        let cosine = |vector: &Rc<[f32]>| vector.iter().zip(target.iter()).map(|(a, b)| a * b).sum();
        Ok(best_first(vectors.iter().map(cosine).zip(excerpts.iter().cloned()))
            .map(|(_, best)| best)
            .collect())
    }

    pub async fn rerank(&self, query: &str, excerpts: Vec<Excerpt>) -> Result<Vec<Ranked>, Failure> {
        let scores = try_join_all(excerpts.iter().map(|excerpt| self.relevance(query, excerpt))).await?;
        let ranked = best_first(scores.into_iter().zip(excerpts));
        Ok(ranked.map(|(score, excerpt)| Ranked { excerpt, relevance: Some(score) }).collect())
    }

    async fn vector(&self, text: &str) -> Result<Rc<[f32]>, Failure> {
        if let Some(vector) = self.vectors.borrow().get(text) {
            return Ok(vector.clone());
        }
        let vector: Rc<[f32]> = self.embedder.embed(text).await?.into();
        self.vectors.borrow_mut().insert(text.to_owned(), vector.clone());
        Ok(vector)
    }

    async fn relevance(&self, query: &str, excerpt: &Excerpt) -> Result<f32, Failure> {
        let pair = (query.to_owned(), excerpt.titled());
        if let Some(&score) = self.relevances.borrow().get(&pair) {
            return Ok(score);
        }
        let score = self.reranker.relevance(&pair.0, &pair.1).await?;
        self.relevances.borrow_mut().insert(pair, score);
        Ok(score)
    }
}

/// Reciprocal rank fusion of two orders of the same items.
pub fn fuse<T: Clone + PartialEq>(first: &[T], second: &[T]) -> Vec<T> {
    let weight = |rank: usize| 1.0 / (FUSION_OFFSET + rank as f32);
    let scored = first.iter().enumerate().map(|(rank, item)| {
        (weight(rank) + second.iter().position(|other| other == item).map_or(0.0, weight), item.clone())
    });
    best_first(scored).map(|(_, item)| item).collect()
}

fn best_first<T>(scored: impl Iterator<Item = (f32, T)>) -> impl Iterator<Item = (f32, T)> {
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter()
}
