//! A series in history.

use std::sync::Arc;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use sourcebound_ports::{Document, Failure, FailureKind};

use super::{Phase, Row, Series};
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

impl Series {
    /// With `go_on`, one that was cut off takes up where it stopped.
    pub async fn open(id: &Id, go_on: bool) -> Result<Self, Failure> {
        let (job, body) = history::load_job(id).await?;
        if let Some(held) = Self::held(id) {
            held.refresh().await;
            return Ok(held);
        }
        let is_sound = |body: &Body| {
            body.version == VERSION
                && body.rows.iter().all(|row| body.source.text.get(row.range.clone()).is_some())
        };
        let body = serde_json::from_str(&body).ok().filter(is_sound).ok_or_else(|| {
            Failure::new(
                FailureKind::Storage,
                "This cannot be opened: it is damaged, or a newer release saved it. It has been left untouched.",
                "Reload to get the latest release.",
            )
        })?;
        let series = Self::new(job.id, job.kind, job.title, body.source, body.rows);
        series.0.documents.set(body.documents);
        series.refresh().await;
        if go_on && body.running {
            series.run(false);
        }
        Ok(series)
    }

    /// Does nothing while another tab is running it.
    pub async fn save(&self) {
        if self.0.phase.get_untracked() != Phase::Idle {
            self.write().await;
        } else if let Some(_lock) = Lock::take(&self.0.job.id).await {
            self.write().await;
        }
    }

    /// The caller holds the lock.
    pub(super) async fn write(&self) {
        let body = Body {
            version: VERSION,
            source: self.0.source.clone(),
            rows: self.0.rows.get_untracked(),
            documents: self.documents(),
            running: self.0.phase.get_untracked() == Phase::Running,
        };
        history::save_job(&self.0.job, &serde_json::to_string(&body).unwrap_or_default()).await;
    }
}
