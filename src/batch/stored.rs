//! A batch in history.

use leptos::prelude::*;
use sourcebound_history::BatchBody;
use sourcebound_ports::Failure;

use super::{Batch, Phase};
use crate::browser::history::{self, Id, Lock};

impl Batch {
    /// With `go_on`, one that was cut off takes up where it stopped.
    pub async fn open(id: &Id, go_on: bool) -> Result<Self, Failure> {
        let (entry, body) = history::load_batch(id).await?;
        if let Some(held) = Self::held(id) {
            held.refresh().await;
            held.merge_with(body);
            return Ok(held);
        }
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
            self.refresh().await;
            self.write().await;
        }
    }

    /// Keeps what another tab or a restore has stored. The caller holds the lock.
    pub(super) async fn write(&self) {
        if let Ok((_, stored)) = history::load_batch(&self.0.entry.id).await {
            self.merge_with(stored);
        }
        history::save_batch(&self.0.entry, self.body()).await;
    }

    /// The stored version comes first, since any check of a row was made of its words.
    fn merge_with(&self, mut stored: BatchBody) {
        let own = self.body();
        if stored.has_input_of(&own) {
            stored.merge(&own, &|index| self.state_of(index).is_some());
            self.0.rows.set(stored.rows);
            self.0.documents.set(stored.documents);
        }
    }

    fn body(&self) -> BatchBody {
        BatchBody {
            source: self.0.source.clone(),
            rows: self.0.rows.get_untracked(),
            documents: self.0.documents.get_untracked(),
            running: self.0.phase.get_untracked() == Phase::Running,
        }
    }
}
