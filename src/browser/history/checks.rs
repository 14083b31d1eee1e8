//! Reading, finding and deleting stored checks.

use serde::Serialize;
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{Event, Record};

use super::{
    Entry, Id,
    database::{Keys, Table},
    store,
};

/// How many checks a search holds in memory at once.
const SEARCH_STEP: u32 = 200;

pub async fn load(id: &Id) -> Result<Record, Failure> {
    let stored = stored_events(id).await;
    if stored.last().is_none_or(|(key, _)| *key != event_key(id, stored.len() - 1)) {
        return Err(store::missing("check"));
    }
    let log: Result<Vec<Event>, _> =
        stored.into_iter().map(|(_, event)| serde_json::from_str(&event)).collect();
    log.map(Record::from_log).map_err(|_| {
        Failure::new(
            FailureKind::Storage,
            "This check cannot be read: it is damaged, or a newer release saved it. It has been left untouched.",
            "Reload to get the latest release, or restore the check from a backup.",
        )
    })
}

/// One page of history, newest first.
pub async fn entries(after: Option<&Id>, limit: u32) -> Vec<Entry> {
    read_entries(store::after(after), limit).await
}

/// The rows of a batch that have been started, in order.
pub async fn entries_of(batch: &Id) -> Vec<Entry> {
    read_entries(store::starting(&format!("{batch}-")), u32::MAX).await
}

/// One page of the checks that hold every word of `query`.
pub async fn search(query: &str, after: Option<&Id>, limit: u32) -> Vec<Entry> {
    let query = query.to_lowercase();
    let mut keys = store::after(after);
    let mut found = Vec::new();
    loop {
        let step = store::read(Table::Words, keys.clone(), SEARCH_STEP).await;
        let Some((last, _)) = step.last() else { return found };
        keys.start = format!("{last} ");
        for (id, words) in step {
            if query.split_whitespace().all(|word| words.contains(word))
                && let Ok(id) = id.parse()
            {
                found.extend(entry(&id).await);
                if found.len() == limit as usize {
                    return found;
                }
            }
        }
    }
}

pub async fn delete(id: &Id) -> Result<(), Failure> {
    let _lock = store::lock(id).await.ok_or_else(still_running)?;
    let keys =
        [(Table::Entries, store::only(id)), (Table::Words, store::only(id)), (Table::Events, events_of(id))];
    store::delete(id, keys.into()).await
}

pub(super) fn still_running() -> Failure {
    Failure::new(
        FailureKind::Storage,
        "What is still running, here or in another tab, was not deleted.",
        "Stop it first.",
    )
}

pub(super) async fn entry(id: &Id) -> Option<Entry> {
    read_entries(store::only(id), 1).await.pop()
}

pub(super) async fn stored_events(id: &Id) -> Vec<(String, String)> {
    store::read(Table::Events, events_of(id), u32::MAX).await
}

pub(super) fn event_key(id: &Id, index: usize) -> String {
    format!("{id}/{index:08}")
}

pub(super) fn json(value: &impl Serialize) -> String {
    // Only a map with keys other than strings fails to serialise, and nothing stored has one.
    serde_json::to_string(value).unwrap_or_default()
}

fn events_of(id: &Id) -> Keys {
    store::starting(&format!("{id}/"))
}

async fn read_entries(keys: Keys, limit: u32) -> Vec<Entry> {
    let stored = store::read(Table::Entries, keys, limit).await;
    stored.iter().filter_map(|(_, entry)| serde_json::from_str(entry).ok()).collect()
}
