//! IndexedDB as a few ordered tables of strings.

use std::{cell::RefCell, ops::Range, rc::Rc};

use futures::channel::oneshot;
use idb::{Database, DatabaseEvent, Factory, KeyRange, Query, Transaction, TransactionMode};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::FORMAT_VERSION;
use wasm_bindgen::prelude::*;
use web_sys::DomException;

const NAME: &str = "sourcebound";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    /// One small summary for each check, so that a list never reads a log.
    Entries,
    /// The text that a search of history looks through, for each check.
    Words,
    Events,
    Batches,
    BatchBodies,
}

impl Table {
    const ALL: [Self; 5] = [Self::Entries, Self::Words, Self::Events, Self::Batches, Self::BatchBodies];

    fn name(self) -> &'static str {
        match self {
            Self::Entries => "entries",
            Self::Words => "words",
            Self::Events => "events",
            Self::Batches => "jobs",
            Self::BatchBodies => "job_bodies",
        }
    }
}

pub type Keys = Range<String>;

pub enum Change {
    Put(String, Rc<str>),
    Delete(Keys),
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "storage"])]
    async fn persist() -> Result<JsValue, JsValue>;
}

thread_local! {
    static CONNECTION: RefCell<Option<Database>> = const { RefCell::new(None) };
}

/// The first `limit` keys in the range, with their values.
pub async fn read(table: Table, keys: Keys, limit: u32) -> Result<Vec<(String, String)>, Failure> {
    uncancellable(async move {
        let transaction = transaction(&[table], TransactionMode::ReadOnly).await?;
        let store = transaction.object_store(table.name())?;
        let found = store.get_all_keys(Some(query(&keys)?), Some(limit))?;
        let values = store.get_all(Some(query(&keys)?), Some(limit))?;
        let (found, values) = futures::future::join(found.into_future(), values.into_future()).await;
        let text = |value: JsValue| value.as_string().unwrap_or_default();
        Ok(found?.into_iter().map(text).zip(values?.into_iter().map(text)).collect())
    })
    .await
}

/// Makes all of the changes, or none.
pub async fn write(changes: Vec<(Table, Change)>) -> Result<(), Failure> {
    uncancellable(async move {
        let mut transaction = transaction(&Table::ALL, TransactionMode::ReadWrite).await?;
        if let Err(error) = changes.iter().try_for_each(|(table, change)| apply(&transaction, *table, change))
        {
            transaction.abort()?;
            return Err(error);
        }
        // Awaiting the transaction itself would lose the cause of an abort, which is how a full disk shows.
        let (on_complete, completed) = oneshot::channel();
        let (on_abort, aborted) = oneshot::channel();
        transaction.on_complete(move |_| _ = on_complete.send(()));
        transaction.on_abort(move |_| _ = on_abort.send(()));
        match futures::future::select(completed, aborted).await {
            futures::future::Either::Left(_) => Ok(()),
            futures::future::Either::Right(_) => {
                Err(transaction.error().map_or(idb::Error::DomExceptionNotFound, idb::Error::DomException))
            }
        }
    })
    .await
}

fn apply(transaction: &Transaction, table: Table, change: &Change) -> Result<(), idb::Error> {
    let store = transaction.object_store(table.name())?;
    match change {
        Change::Put(key, value) => store.put(&JsValue::from_str(value), Some(&key.into())).map(drop),
        Change::Delete(keys) => store.delete(query(keys)?).map(drop),
    }
}

fn query(keys: &Keys) -> Result<Query, idb::Error> {
    KeyRange::bound(&(&keys.start).into(), &(&keys.end).into(), Some(false), Some(true)).map(Query::from)
}

/// The browser calls a request's callbacks even after its future has been dropped, which would throw.
async fn uncancellable<T: 'static>(
    work: impl Future<Output = Result<T, idb::Error>> + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = oneshot::channel();
    wasm_bindgen_futures::spawn_local(async move { _ = sender.send(work.await) });
    receiver.await.unwrap_or(Err(idb::Error::OneshotChannelReceiveError)).map_err(explain)
}

async fn transaction(tables: &[Table], mode: TransactionMode) -> Result<Transaction, idb::Error> {
    let names: Vec<&str> = tables.iter().map(|table| table.name()).collect();
    // A connection closes when site data is cleared, or when a newer release upgrades the store.
    if let Some(transaction) = CONNECTION.with_borrow(|open| open.as_ref()?.transaction(&names, mode).ok()) {
        return Ok(transaction);
    }
    let database = connect().await?;
    let transaction = database.transaction(&names, mode)?;
    if let Some(replaced) = CONNECTION.replace(Some(database)) {
        replaced.close();
    }
    Ok(transaction)
}

async fn connect() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open(NAME, Some(FORMAT_VERSION))?;
    request.on_upgrade_needed(|event| {
        let Ok(database) = event.database() else { return };
        // Without this, a browser that is short of space may erase history. It is free to refuse.
        wasm_bindgen_futures::spawn_local(async { _ = persist().await });
        for table in Table::ALL {
            // A table that could not be made fails the first transaction, with its cause.
            _ = database.create_object_store(table.name(), idb::ObjectStoreParams::new());
        }
    });
    let mut database = request.await?;
    database.on_version_change(|event| _ = event.database().map(|database| database.close()));
    Ok(database)
}

fn explain(error: idb::Error) -> Failure {
    let name = match &error {
        idb::Error::DomException(exception) => Some(exception.name()),
        idb::Error::UpdateFailed(thrown) => thrown.dyn_ref().map(DomException::name),
        _ => None,
    };
    let (cause, next_step) = match name.as_deref() {
        Some("VersionError") => (
            "History was saved by a newer release of Sourcebound. It has been left untouched, and new checks are \
             not being saved.",
            "Reload to get the newer release, after you export what you want to keep.",
        ),
        Some("QuotaExceededError") => (
            "This browser's storage is full, so your latest work is not saved.",
            "Export it before you close this tab, or make room by deleting old checks from History.",
        ),
        _ => (
            "This browser has blocked Sourcebound's storage, so checks are not being saved.",
            "Export your work before you close this tab, or allow this site to store data.",
        ),
    };
    Failure::new(FailureKind::Storage, cause, next_step)
}
