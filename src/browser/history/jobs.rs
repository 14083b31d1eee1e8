//! Batches and whole texts. A job holds only its input: each of its rows is a check like any other.

use serde::{Deserialize, Serialize};
use sourcebound_ports::Failure;

use super::{Id, Lock, checks, database::Table, store};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub id: Id,
    pub kind: JobKind,
    pub title: String,
    /// How many claims it has.
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JobKind {
    Batch,
    Text,
}

/// `body` is whatever the job's screen needs to open it again. A store that refuses it shows in `trouble`.
pub async fn save_job(job: &Job, body: &str) {
    let key = job.id.to_string();
    store::put(
        &job.id,
        vec![(Table::Jobs, key.clone(), checks::json(job)), (Table::JobBodies, key, body.into())],
    );
    store::flush().await;
}

pub async fn load_job(id: &Id) -> Result<(Job, String), Failure> {
    let job = store::get(Table::Jobs, id).await.and_then(|job| serde_json::from_str(&job).ok());
    job.zip(store::get(Table::JobBodies, id).await).ok_or_else(|| store::missing("batch or text"))
}

/// One page of jobs, newest first.
pub async fn jobs(after: Option<&Id>, limit: u32) -> Vec<Job> {
    let stored = store::read(Table::Jobs, store::after(after), limit).await;
    stored.iter().filter_map(|(_, job)| serde_json::from_str(job).ok()).collect()
}

/// Deletes its checks too.
pub async fn delete_job(id: &Id) -> Result<(), Failure> {
    let _lock = Lock::take(id).await.ok_or_else(checks::still_running)?;
    for entry in checks::entries_of(id).await {
        checks::delete(&entry.id).await?;
    }
    store::delete(id, vec![(Table::Jobs, store::only(id)), (Table::JobBodies, store::only(id))]).await
}

/// Deletes every job and check but those that are running.
pub async fn delete_all() -> Result<(), Failure> {
    let mut result = Ok(());
    for job in jobs(None, u32::MAX).await {
        result = result.and(delete_job(&job.id).await);
    }
    for entry in checks::entries(None, u32::MAX).await {
        result = result.and(checks::delete(&entry.id).await);
    }
    result
}
