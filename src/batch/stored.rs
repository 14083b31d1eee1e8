//! A batch in history.

use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use sourcebound_ports::{Document, Failure, FailureKind};

use super::{Batch, Phase, Row};
use crate::browser::history::{self, Id, Lock};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Body {
    version: u32,
    source: Document,
    rows: Vec<Row>,
    documents: Vec<Arc<Document>>,
    /// Still set when it is loaded, it means that a reload or a crash cut it off.
    running: bool,
}

impl Body {
    /// A restored backup may hold anything.
    fn read(json: &str, rows: usize) -> Option<Self> {
        let body: Self = serde_json::from_str(json).ok()?;
        let is_in_text = |row: &Row| body.source.text.get(row.range.clone()).is_some();
        (body.version == VERSION && body.rows.len() == rows && body.rows.iter().all(is_in_text))
            .then_some(body)
    }
}

impl Batch {
    /// With `go_on`, one that was cut off takes up where it stopped.
    pub async fn open(id: &Id, go_on: bool) -> Result<Self, Failure> {
        let (entry, body) = history::load_batch(id).await?;
        if let Some(held) = Self::held(id) {
            held.refresh().await;
            return Ok(held);
        }
        let body = Body::read(&body, entry.rows).ok_or_else(|| {
            Failure::new(
                FailureKind::Storage,
                "This cannot be opened: it is damaged, or a newer release saved it. It has been left untouched.",
                "Reload to get the latest release.",
            )
        })?;
        let batch = Self::new(entry.id, entry.kind, entry.title, body.source, body.rows);
        batch.0.documents.set(body.documents);
        batch.refresh().await;
        if go_on && body.running {
            batch.run(false);
        }
        Ok(batch)
    }

    /// Does nothing while another tab is running it.
    pub async fn save(&self) {
        if self.0.phase.get_untracked() != Phase::Idle {
            self.write().await;
        } else if let Some(_lock) = Lock::take(&self.0.entry.id).await {
            self.write().await;
        }
    }

    /// Keeps what another tab has stored, except in rows that this one has changed. The caller holds the lock.
    pub(super) async fn write(&self) {
        let stored = history::load_batch(&self.0.entry.id).await.ok();
        if let Some(stored) = stored.and_then(|(_, body)| Body::read(&body, self.0.entry.rows)) {
            for (row, stored) in self.0.rows.write().iter_mut().zip(stored.rows) {
                if !std::mem::take(&mut row.unsaved) {
                    *row = stored;
                }
            }
            if self.0.documents.read_untracked().is_empty() {
                self.0.documents.set(stored.documents);
            }
        }
        let body = Body {
            version: VERSION,
            source: self.0.source.clone(),
            rows: self.0.rows.get_untracked(),
            documents: self.documents(),
            running: self.0.phase.get_untracked() == Phase::Running,
        };
        history::save_batch(&self.0.entry, &serde_json::to_string(&body).unwrap_or_default()).await;
    }
}
