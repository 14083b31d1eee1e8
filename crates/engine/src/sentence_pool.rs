//! The single sentences of some sources, each searched under its page's title, which often names its subject.

use sourcebound_report::Source;
use sourcebound_text::{KeywordIndex, chunks, is_furniture, sentences, share_in, terms, words};

use crate::Excerpt;

/// A longer run with no full stop is a list, and is read in pieces.
const MAX_WORDS: usize = 100;
/// An article says first what its subject is, often in none of a claim's words: "came out in" for "a 2010 film".
const OPENING_SENTENCES: usize = 5;
/// How far back a sentence may lean for its subject.
const LOOK_BACK: usize = 2;

pub struct SentencePool {
    sentences: Vec<Excerpt>,
    index: KeywordIndex,
}

impl SentencePool {
    pub fn of(sources: &[Source]) -> Self {
        let sentences: Vec<Excerpt> = sources.iter().flat_map(sentences_of).collect();
        let titled: Vec<String> = sentences.iter().map(Excerpt::titled).collect();
        Self { index: KeywordIndex::new(titled.iter().map(String::as_str)), sentences }
    }

    /// The best by keywords, and within `limit` the opening of the best page that the claim names.
    pub fn shortlist(&self, claim: &str, limit: usize) -> Vec<Excerpt> {
        let mut best: Vec<usize> = self.index.rank(claim, limit).into_iter().map(|(at, _)| at).collect();
        let mut pages = best.iter().map(|&at| &self.sentences[at].source);
        if let Some(page) = pages.find(|page| is_named_in(&page.document.title, claim)) {
            let own = (0..self.sentences.len()).filter(|&at| self.sentences[at].source.id == page.id);
            let opening = own.take(OPENING_SENTENCES.min(limit / 2));
            let surely_kept = limit - opening.clone().count();
            let added: Vec<usize> =
                opening.filter(|at| !best.iter().take(surely_kept).any(|kept| kept == at)).collect();
            best.retain(|at| !added.contains(at));
            best.truncate(limit - added.len());
            best.extend(added);
        }
        best.into_iter().map(|at| self.with_its_subject(at, claim)).collect()
    }

    /// Where the title does not say what a sentence is about, the sentences just before it may.
    fn with_its_subject(&self, at: usize, claim: &str) -> Excerpt {
        let mut excerpt = self.sentences[at].clone();
        if is_named_in(&excerpt.source.document.title, claim) {
            return excerpt;
        }
        for earlier in self.sentences[..at].iter().rev().take(LOOK_BACK) {
            let wider = self.sentences[at].at(earlier.range.start..self.sentences[at].range.end);
            if earlier.source.id != excerpt.source.id || wider.text().contains('\n') {
                break;
            }
            let adds_words = share_in(claim, &wider.titled()) > share_in(claim, &excerpt.titled());
            if adds_words && words(wider.text()).len() <= MAX_WORDS {
                excerpt = wider;
            }
        }
        excerpt
    }
}

/// Whether a claim has every word of a title, but for a note such as "(film)".
pub fn is_named_in(title: &str, claim: &str) -> bool {
    let name = title.split(" (").next().unwrap_or(title);
    !terms(name).is_empty() && share_in(name, claim) >= 1.0
}

fn sentences_of(source: &Source) -> impl Iterator<Item = Excerpt> {
    let text = &source.document.text;
    let pieces = sentences(text).into_iter().flat_map(move |sentence| {
        let pieces = chunks(&text[sentence.clone()], MAX_WORDS).into_iter();
        pieces.map(move |piece| sentence.start + piece.start..sentence.start + piece.end)
    });
    // A heading that repeats the title says nothing.
    let says_something = |sentence: &str| {
        words(sentence).len() > 1 && !is_furniture(sentence) && sentence != source.document.title
    };
    pieces
        .filter(move |range| says_something(&text[range.clone()]))
        .map(|range| Excerpt { source: source.clone(), range })
}
