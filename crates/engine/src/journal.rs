//! The engine's side of the event log.

use std::{cell::RefCell, collections::HashMap};

use serde::Serialize;
use sha2::{Digest, Sha256};
use sourcebound_report::{Agent, Event, Passage, PassageId, Record, Report, Sentence, Step};

use crate::Excerpt;

pub struct Journal {
    record: RefCell<Record>,
    replies: RefCell<HashMap<String, String>>,
    sink: Box<dyn Fn(&Event)>,
}

impl Journal {
    pub fn new(log: Vec<Event>, sink: impl Fn(&Event) + 'static) -> Self {
        // A file could hold replies that no service ever gave.
        let own = log.iter().rev().take_while(|event| !matches!(event, Event::Imported { .. }));
        let replies = own
            .filter_map(|event| match event {
                Event::Remembered { key, reply } => Some((key.clone(), reply.clone())),
                _ => None,
            })
            .collect();
        Self { record: Record::from_log(log).into(), replies: RefCell::new(replies), sink: Box::new(sink) }
    }

    pub fn emit(&self, event: Event) {
        (self.sink)(&event);
        self.record.borrow_mut().push(event);
    }

    pub fn read<T>(&self, look: impl FnOnce(&Report) -> T) -> T {
        look(self.record.borrow().report())
    }

    pub fn step(&self, step: Step) {
        self.emit(Event::Stepped(step));
    }

    pub fn note(&self, agent: Agent, text: impl Into<String>) {
        self.step(Step::Note { agent, text: text.into() });
    }

    pub fn recall(&self, request: &impl Serialize) -> Option<String> {
        self.replies.borrow().get(&key_of(request)).cloned()
    }

    pub fn remember(&self, request: &impl Serialize, reply: String) {
        let key = key_of(request);
        self.replies.borrow_mut().insert(key.clone(), reply.clone());
        self.emit(Event::Remembered { key, reply });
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

fn key_of(request: &impl Serialize) -> String {
    format!("{:x}", Sha256::digest(serde_json::to_vec(request).unwrap_or_default()))
}
