//! All of history and the settings in one file of JSON Lines, written a check at a time.
//!
//! Stored values are copied as they are, so that even those that this release cannot read are kept.

use std::collections::BTreeSet;

use js_sys::Array;
use serde::{Deserialize, Serialize};
use sourcebound_export::FileKind;
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::FORMAT_VERSION;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::{
    Id,
    checks::json,
    database::{Keys, Table, only},
    store,
};

const PAGE: u32 = 100;

#[derive(Serialize, Deserialize)]
pub(super) struct Head {
    format: String,
    pub version: u32,
    pub settings: String,
}

#[derive(Default)]
pub struct Backup {
    /// The parts of the file. The browser keeps large blobs on disk.
    pub parts: Array,
    pub checks: usize,
    /// Why it holds only part of history. It then has no last line, so a restore says that it is cut short.
    pub failure: Option<Failure>,
    /// The digests of the texts that it holds.
    texts: BTreeSet<String>,
}

pub async fn back_up(settings: String, progress: &dyn Fn(usize)) -> Backup {
    let mut backup = Backup::default();
    backup.add(json(&Head {
        format: FileKind::Backup.format().to_owned(),
        version: FORMAT_VERSION,
        settings,
    }));
    for (id, batch) in backup.read(Table::Batches, store::after(None), u32::MAX).await {
        if let Ok(id) = id.parse() {
            backup.add_batch(&id, &batch).await;
        }
    }
    let mut rest = store::after(None);
    loop {
        let page = backup.read(Table::Entries, rest.clone(), PAGE).await;
        let Some((last, _)) = page.last() else { break };
        rest.start = only(last).end;
        for id in page.iter().filter_map(|(id, _)| id.parse().ok()) {
            backup.add_check(&id).await;
            progress(backup.checks);
        }
    }
    if backup.failure.is_none() {
        backup.add(json(&"end"));
    }
    backup
}

impl Backup {
    async fn add_batch(&mut self, id: &Id, batch: &str) {
        let old = self.read(Table::OldBatchBodies, store::only(id), 1).await.pop();
        if let Some((_, body)) = self.read(Table::BatchBodies, store::only(id), 1).await.pop() {
            self.add_texts_of(id).await;
            self.add(format!(r#"{{"batch":{{"entry":{batch},"body":{body}}}}}"#));
        } else if let Some((_, body)) = old {
            self.add(format!(r#"{{"format_1":{{"job":{{"job":{batch},"body":{}}}}}}}"#, json(&body)));
        }
    }

    async fn add_check(&mut self, id: &Id) {
        let old = self.read(Table::OldEvents, store::under(id), u32::MAX).await;
        let new = self.read(Table::Events, store::under(id), u32::MAX).await;
        let line = |events: Vec<(String, String)>| {
            let log: Vec<String> = events.into_iter().map(|(_, event)| event).collect();
            format!(r#"{{"check":{{"id":"{id}","log":[{}]}}}}"#, log.join(","))
        };
        if !new.is_empty() {
            self.add_texts_of(id).await;
            self.add(line(new));
        } else if !old.is_empty() {
            self.add(format!(r#"{{"format_1":{}}}"#, line(old)));
        } else {
            return;
        }
        self.checks += 1;
    }

    /// Each text goes in once, before the first line that uses it.
    async fn add_texts_of(&mut self, user: &Id) {
        for (key, _) in self.read(Table::Uses, store::under(user), u32::MAX).await {
            let digest = key.rsplit('/').next().unwrap_or_default();
            if !self.texts.contains(digest)
                && let Some((digest, text)) = self.read(Table::Texts, only(digest), 1).await.pop()
            {
                self.add(format!(r#"{{"text":{}}}"#, json(&text)));
                self.texts.insert(digest);
            }
        }
    }

    async fn read(&mut self, table: Table, keys: Keys, limit: u32) -> Vec<(String, String)> {
        let (found, failure) = store::read_partly(table, keys, limit).await;
        if failure.is_some() {
            self.failure = Some(Failure::new(
                FailureKind::Storage,
                "The backup failed, because this browser would not let all of history be read.",
                "Try again. Keep your earlier backups until one succeeds.",
            ));
        }
        found
    }

    fn add(&self, line: String) {
        let text = Array::of1(&JsValue::from(line + "\n"));
        self.parts.push(&Blob::new_with_str_sequence(&text).map_or_else(|_| text.get(0), JsValue::from));
    }
}
