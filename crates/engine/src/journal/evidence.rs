//! The report's sources and passages.

use std::sync::Arc;

use sourcebound_ports::Document;
use sourcebound_report::{Event, Fate, Passage, PassageId, Sentence, Source, SourceId};

use super::Journal;
use crate::{Excerpt, sources::is_primary};

impl Journal {
    pub fn add_source(&self, document: Arc<Document>, found_by: Option<String>) -> Source {
        let is_same = |known: &&Source| known.document == document && known.found_by == found_by;
        if let Some(known) = self.read(|report| report.sources.iter().find(is_same).cloned()) {
            return known;
        }
        let source = self.read(|report| Source {
            id: SourceId(report.sources.len()),
            copy_of: self.copies.borrow_mut().original_of(&document, &report.sources),
            primary: is_primary(&document.url),
            retrieved: self.now(),
            document,
            found_by,
        });
        self.emit(Event::SourceAdded(source.clone()));
        source
    }

    /// The sources that the user gave and has not rejected.
    pub fn given_sources(&self) -> Vec<Source> {
        self.standing_sources(|source| source.found_by.is_none())
    }

    /// The sources that were judged to help and that the user has not rejected.
    pub fn kept_sources(&self) -> Vec<Source> {
        self.judged_sources(Fate::is_kept)
    }

    pub fn judged_sources(&self, wanted: fn(Fate) -> bool) -> Vec<Source> {
        let fate_of = |source: &Source| self.read(|report| Some(report.appraisals.get(&source.id)?.fate));
        self.standing_sources(|source| fate_of(source).is_some_and(wanted))
    }

    pub fn standing_sources(&self, wanted: impl Fn(&Source) -> bool) -> Vec<Source> {
        self.read(|report| {
            let standing = report.sources.iter().filter(|source| !report.rejected.contains(&source.id));
            standing.filter(|source| wanted(source)).cloned().collect()
        })
    }

    /// The same words keep their id when a check is resumed, so its prompts stay the same and are recalled.
    pub fn passage_of(&self, excerpt: &Excerpt) -> Passage {
        let (source, range) = (excerpt.source.id, excerpt.range.clone());
        let is_same = |known: &&Passage| known.source == source && known.range == range;
        self.read(|report| report.passages.iter().find(is_same).cloned()).unwrap_or_else(|| {
            let passage = Passage { id: PassageId(self.read(|report| report.passages.len())), source, range };
            self.emit(Event::PassageAdded(passage.clone()));
            passage
        })
    }

    /// `None` for a passage of a rejected source, or one that a damaged file put outside its text.
    pub fn excerpt_of(&self, id: PassageId) -> Option<Excerpt> {
        self.read(|report| {
            let (passage, source) = report.passage(id)?;
            let is_usable =
                !report.rejected.contains(&source.id) && !source.text_at(&passage.range).is_empty();
            is_usable.then(|| Excerpt { source: source.clone(), range: passage.range.clone() })
        })
    }

    /// Each passage that a sentence cites, once.
    pub fn cited_by(&self, sentence: &Sentence) -> Vec<Excerpt> {
        let mut cited = Vec::new();
        for excerpt in sentence.citations.iter().filter_map(|citation| self.excerpt_of(citation.passage)) {
            if !cited.contains(&excerpt) {
                cited.push(excerpt);
            }
        }
        cited
    }

    pub fn list_evidence<'a>(&self, excerpts: impl IntoIterator<Item = &'a Excerpt>) {
        let passages: Vec<_> = excerpts.into_iter().map(|excerpt| self.passage_of(excerpt).id).collect();
        if self.read(|report| report.evidence != passages) {
            self.emit(Event::EvidenceListed(passages));
        }
    }
}
