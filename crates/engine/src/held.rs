use serde_json::Value;
use sourcebound_report::PassageId;

use crate::{Excerpt, ask::passage_line, journal::Journal};

/// A passage that has joined the report.
#[derive(Clone, Debug)]
pub struct Held {
    pub id: PassageId,
    pub excerpt: Excerpt,
}

impl Held {
    pub fn new(journal: &Journal, excerpt: Excerpt) -> Self {
        Self { id: journal.passage_of(&excerpt).id, excerpt }
    }

    pub fn line(&self) -> Value {
        passage_line(self.id, &self.excerpt)
    }
}
