//! Stored batches. A batch holds only its input: each of its rows is a check like any other.

use serde::{Deserialize, Serialize};
use sourcebound_ports::Failure;

use super::{Id, Lock, checks, database::Table, store};

/// What a list shows of a batch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BatchEntry {
    pub id: Id,
    pub kind: BatchKind,
    pub title: String,
    /// How many claims it has.
    pub rows: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BatchKind {
    #[serde(rename = "batch")]
    List,
    Text,
}

/// `body` is whatever the batch's screen needs to open it again. A store that refuses it shows in `trouble`.
pub async fn save_batch(batch: &BatchEntry, body: &str) {
    let key = batch.id.to_string();
    store::put(
        &batch.id,
        vec![(Table::Batches, key.clone(), checks::json(batch)), (Table::BatchBodies, key, body.into())],
    );
    store::flush().await;
}

pub async fn load_batch(id: &Id) -> Result<(BatchEntry, String), Failure> {
    let batch = store::get(Table::Batches, id).await.and_then(|batch| serde_json::from_str(&batch).ok());
    batch.zip(store::get(Table::BatchBodies, id).await).ok_or_else(|| store::missing("batch or text"))
}

/// One page of batches, newest first.
pub async fn batches(after: Option<&Id>, limit: u32) -> Vec<BatchEntry> {
    let stored = store::read(Table::Batches, store::after(after), limit).await;
    stored.iter().filter_map(|(_, batch)| serde_json::from_str(batch).ok()).collect()
}

/// Deletes its checks too.
pub async fn delete_batch(id: &Id) -> Result<(), Failure> {
    let _lock = Lock::take(id).await.ok_or_else(checks::still_running)?;
    for entry in checks::entries_of(id).await {
        checks::delete(&entry.id).await?;
    }
    store::delete(id, vec![(Table::Batches, store::only(id)), (Table::BatchBodies, store::only(id))]).await
}

/// Deletes every batch and check but those that are running.
pub async fn delete_all() -> Result<(), Failure> {
    let mut result = Ok(());
    for batch in batches(None, u32::MAX).await {
        result = result.and(delete_batch(&batch.id).await);
    }
    for entry in checks::entries(None, u32::MAX).await {
        result = result.and(checks::delete(&entry.id).await);
    }
    result
}
