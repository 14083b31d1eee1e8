//! Reads files in a worker of their own, so that a parser that panics or hangs costs only that file.

use std::{pin::pin, time::Duration};

use futures::{
    StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    future::{Either, select},
    lock::Mutex,
};
use js_sys::{Array, Uint8Array};
use serde::de::DeserializeOwned;
use sourcebound_ports::{ClaimRow, Clock, Document, Extractor, Failure, FailureKind, RawFile, async_trait};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::clock::BrowserClock;

const SCRIPT: &str = "../documents/worker.js";
/// This includes its download.
const START_LIMIT: Duration = Duration::from_secs(90);
const READ_LIMIT: Duration = Duration::from_secs(30);
/// A wasm memory never shrinks, so a worker that has read a larger file is not kept.
const KEEP_BELOW_BYTES: usize = 2_000_000;

/// Files take turns in one worker, which starts when it is first needed.
#[derive(Default)]
pub struct Reader {
    idle: Mutex<Option<ReaderWorker>>,
}

impl Reader {
    pub async fn claim_list(&self, file: RawFile) -> Result<Vec<ClaimRow>, Failure> {
        self.read(file, true).await
    }

    async fn read<T: DeserializeOwned>(&self, file: RawFile, is_claim_list: bool) -> Result<T, Failure> {
        let mut idle = self.idle.lock().await;
        // While it works it is owned here, so that a failure or a cancel ends it.
        let mut worker = match idle.take() {
            Some(worker) => worker,
            None => ReaderWorker::start().await.ok_or_else(not_started)?,
        };
        let reply = worker.ask(&file, is_claim_list).await.map_err(|silence| silence.failure(&file))?;
        *idle = (file.bytes.len() < KEEP_BELOW_BYTES).then_some(worker);
        serde_json::from_str(&reply).map_err(|_| Silence::Died.failure(&file))?
    }
}

#[async_trait(?Send)]
impl Extractor for Reader {
    async fn extract(&self, file: RawFile) -> Result<Document, Failure> {
        self.read(file, false).await
    }
}

struct ReaderWorker {
    worker: Worker,
    replies: UnboundedReceiver<Result<String, Silence>>,
    _listener: Closure<dyn Fn(Event)>,
}

enum Silence {
    Died,
    TimedOut,
}

impl ReaderWorker {
    async fn start() -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(SCRIPT, &options).ok()?;
        let (sender, replies) = unbounded();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // An error would otherwise rise to the page, which would take it for the engine's.
            event.prevent_default();
            let reply =
                event.dyn_ref::<MessageEvent>().map(|message| message.data().as_string().unwrap_or_default());
            let _ = sender.unbounded_send(reply.ok_or(Silence::Died));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let mut started = Self { worker, replies, _listener: listener };
        started.reply(START_LIMIT).await.ok().map(|_| started)
    }

    async fn ask(&mut self, file: &RawFile, is_claim_list: bool) -> Result<String, Silence> {
        let bytes = Uint8Array::from(&file.bytes[..]);
        let [name, url, content_type] = [&file.name, &file.url, &file.content_type].map(JsValue::from);
        let message = Array::of5(&is_claim_list.into(), &name, &url, &content_type, &bytes);
        self.worker
            .post_message_with_transfer(&message, &Array::of1(&bytes.buffer()))
            .map_err(|_| Silence::Died)?;
        self.reply(READ_LIMIT).await
    }

    async fn reply(&mut self, limit: Duration) -> Result<String, Silence> {
        match select(self.replies.next(), pin!(BrowserClock.sleep(limit))).await {
            Either::Left((reply, _)) => reply.unwrap_or(Err(Silence::Died)),
            Either::Right(_) => Err(Silence::TimedOut),
        }
    }
}

impl Drop for ReaderWorker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

impl Silence {
    fn failure(self, file: &RawFile) -> Failure {
        let (kind, what) = match self {
            Self::Died => {
                (FailureKind::Unreadable, "is damaged, or in a form that cannot be read".to_owned())
            }
            Self::TimedOut => {
                (FailureKind::Timeout, format!("took more than {} seconds to read", READ_LIMIT.as_secs()))
            }
        };
        Failure::new(kind, format!("{} {what}.", file.subject()), "Save it again, or paste its text.")
    }
}

fn not_started() -> Failure {
    Failure::new(
        FailureKind::Internal,
        "The document reader did not load.",
        "Check your connection, and try again.",
    )
}
