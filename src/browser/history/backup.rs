//! All of history and the settings in one file of JSON Lines, written and read a check at a time.

use std::hash::{DefaultHasher, Hash, Hasher};

use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use sourcebound_export::{FileKind, MAX_REPORT_BYTES, check_log};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::FORMAT_VERSION;
use sourcebound_report::{Event, Record};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::{BatchEntry, Id, Refusal, Writer, batches, checks, database::Table, store};

const PAGE: u32 = 100;
const READ_BYTES: f64 = 1_000_000.0;

#[derive(Serialize, Deserialize)]
struct Head {
    format: String,
    version: u32,
    settings: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Check {
        id: Id,
        log: Vec<Event>,
    },
    #[serde(rename = "job")]
    Batch {
        job: BatchEntry,
        body: String,
    },
    /// Tells a whole file from one that was cut short.
    End,
}

pub struct Backup {
    /// The parts of the file. The browser keeps large blobs on disk.
    pub parts: Array,
    pub checks: usize,
}

#[derive(Default)]
pub struct Restored {
    pub added: usize,
    pub already_here: usize,
    /// What was left out, and why.
    pub problems: Vec<String>,
    pub settings: String,
}

/// Stored events are copied as they are, so that even those that this release cannot read are kept.
pub async fn back_up(settings: String, progress: &dyn Fn(usize)) -> Backup {
    let mut backup = Backup { parts: Array::new(), checks: 0 };
    let add = |parts: &Array, line: String| {
        let text = Array::of1(&JsValue::from(line + "\n"));
        parts.push(&Blob::new_with_str_sequence(&text).map_or_else(|_| text.get(0), JsValue::from));
    };
    let head = Head { format: FileKind::Backup.format().to_owned(), version: FORMAT_VERSION, settings };
    add(&backup.parts, checks::json(&head));
    for (id, job) in store::read(Table::Batches, store::after(None), u32::MAX).await {
        let Ok(id) = id.parse() else { continue };
        let body = checks::json(&store::get(Table::BatchBodies, &id).await.unwrap_or_default());
        add(&backup.parts, format!(r#"{{"job":{{"job":{job},"body":{body}}}}}"#));
    }
    let mut last: Option<Id> = None;
    loop {
        let page = store::read(Table::Entries, store::after(last.take().as_ref()), PAGE).await;
        for id in page.iter().filter_map(|(id, _)| id.parse().ok()) {
            let log: Vec<String> =
                checks::stored_events(&id).await.into_iter().map(|(_, json)| json).collect();
            add(&backup.parts, format!(r#"{{"check":{{"id":"{id}","log":[{}]}}}}"#, log.join(",")));
            backup.checks += 1;
            progress(backup.checks);
            last = Some(id);
        }
        if last.is_none() {
            add(&backup.parts, checks::json(&"end"));
            return backup;
        }
    }
}

/// Adds what the backup holds. Nothing that is already here is replaced, and a bad line spoils only itself.
pub async fn restore(file: &Blob, progress: &dyn Fn(usize)) -> Result<Restored, Failure> {
    let mut lines = Lines { file, position: 0.0, buffer: Vec::new() };
    let first = lines.next().await?.unwrap_or_default();
    let first = first.trim_start_matches('\u{feff}');
    FileKind::Backup.check(first)?;
    let head: Head =
        serde_json::from_str(first).map_err(|error| FileKind::Backup.damaged(&error.to_string()))?;
    let mut restored = Restored { settings: head.settings, ..Restored::default() };
    let (mut number, mut ended) = (1, false);
    while let Some(text) = lines.next().await? {
        number += 1;
        if text.trim().is_empty() {
            continue;
        }
        match serde_json::from_str(&text) {
            // A check that was stopped before it began holds nothing to restore.
            Ok(Line::Check { log, .. }) if !log.is_empty() && log.iter().all(Event::ends_run) => {}
            Ok(Line::Check { id, log }) => match restore_check(id, log, &text).await {
                Ok(true) => restored.added += 1,
                Ok(false) => restored.already_here += 1,
                Err(cause) => restored.problems.push(format!("Line {number}: {cause}")),
            },
            Ok(Line::Batch { job, body }) if batches::load_batch(&job.id).await.is_err() => {
                batches::save_batch(&job, &body).await;
            }
            Ok(Line::Batch { .. }) => {}
            Ok(Line::End) => ended = true,
            Err(_) => restored.problems.push(format!(
                "Line {number} is damaged, or over the limit of {} MB.",
                MAX_REPORT_BYTES / 1_000_000
            )),
        }
        store::flush().await;
        if store::has_unsaved() {
            return Err(Failure::new(
                FailureKind::Storage,
                format!("The restore stopped at line {number}, because this browser would not store more."),
                "Keep the file, and restore it again once history can be saved.",
            ));
        }
        progress(restored.added + restored.already_here);
    }
    if !ended {
        restored.problems.insert(0, "The file is cut short, so its last checks are missing.".to_owned());
    }
    Ok(restored)
}

/// Whether anything was added. Where the stored check has gone another way since, both are kept.
async fn restore_check(id: Id, log: Vec<Event>, line: &str) -> Result<bool, String> {
    let record = check_log(log).map_err(|failure| failure.cause)?;
    let added = match merge(&id, &record).await {
        Err(Refusal::Changed) => {
            let mut hasher = DefaultHasher::new();
            line.trim().hash(&mut hasher);
            merge(&id.sibling(hasher.finish() as u32), &record).await
        }
        added => added,
    };
    added.map_err(|refusal| refusal.to_string())
}

async fn merge(id: &Id, record: &Record) -> Result<bool, Refusal> {
    if checks::entry(id).await.is_some() {
        match checks::load(id).await {
            Ok(stored) if stored.log().starts_with(record.log()) => return Ok(false),
            Ok(stored) if record.log().starts_with(stored.log()) => {}
            _ => return Err(Refusal::Changed),
        }
    }
    Writer::open(id, record.log().len()).await?.save(record);
    Ok(true)
}

struct Lines<'a> {
    file: &'a Blob,
    position: f64,
    buffer: Vec<u8>,
}

impl Lines<'_> {
    async fn next(&mut self) -> Result<Option<String>, Failure> {
        let mut searched = 0;
        let end = loop {
            if let Some(at) = self.buffer[searched..].iter().position(|byte| *byte == b'\n') {
                break searched + at + 1;
            }
            searched = self.buffer.len();
            if self.position >= self.file.size() {
                break searched;
            }
            if searched > MAX_REPORT_BYTES {
                // What is left of the line does not parse, and is named as any other bad line is.
                self.buffer = b"{".to_vec();
                searched = 0;
            }
            self.read_more().await.map_err(|_| FileKind::Backup.damaged("the file could not be read"))?;
        };
        let line = (end > 0).then(|| String::from_utf8_lossy(&self.buffer[..end]).into_owned());
        self.buffer.drain(..end);
        Ok(line)
    }

    async fn read_more(&mut self) -> Result<(), JsValue> {
        let slice = self.file.slice_with_f64_and_f64(self.position, self.position + READ_BYTES)?;
        self.buffer.extend(Uint8Array::new(&JsFuture::from(slice.array_buffer()).await?).to_vec());
        self.position += READ_BYTES;
        Ok(())
    }
}
