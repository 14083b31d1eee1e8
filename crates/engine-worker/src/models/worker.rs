//! One model worker, seen from the engine worker.

use std::collections::BTreeSet;
use std::time::Duration;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, select};
use js_sys::Array;
use sourcebound_model_protocol::{Inference, ModelError, ModelKind, Output, Reply, Request};
use sourcebound_ports::{Clock, Failure};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::resolved;
use super::store::Files;
use crate::clock::BrowserClock;

/// A browser can end a worker without a word. This is far longer than a slow phone takes to load a model.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct ModelWorker {
    worker: Worker,
    /// `None` is the worker's death.
    replies: mpsc::UnboundedReceiver<Option<Reply>>,
    loaded: BTreeSet<ModelKind>,
    _listener: Closure<dyn FnMut(Event)>,
}

/// The worker did not start, died or stopped answering. It cannot be used again.
pub struct Lost;

impl From<JsValue> for Lost {
    fn from(_: JsValue) -> Self {
        Self
    }
}

impl Lost {
    pub fn explain(&self, model: ModelKind) -> Failure {
        model.failure(
            "stopped running, perhaps for lack of memory",
            "Close other tabs, then try again. If it keeps stopping, reload the page.",
        )
    }
}

impl ModelWorker {
    pub async fn start() -> Result<Self, Lost> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options("../model/worker.js", &options)?;
        let (sender, replies) = mpsc::unbounded();
        let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| {
            // An error would otherwise rise to the page, as if the engine had died.
            event.prevent_default();
            let json = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
            let _ = sender.unbounded_send(json.and_then(|json| serde_json::from_str(&json).ok()));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let mut started = Self { worker, replies, loaded: BTreeSet::new(), _listener: listener };
        started.next_reply().await?;
        Ok(started)
    }

    pub fn has(&self, model: ModelKind) -> bool {
        self.loaded.contains(&model)
    }

    pub async fn run(
        &mut self,
        inference: Inference,
        files: &Files,
    ) -> Result<Result<Output, ModelError>, Lost> {
        if !self.has(inference.model) {
            if let Err(error) = self.call(&Request::Load(inference.model), files).await?.result {
                return Ok(Err(error));
            }
            self.loaded.insert(inference.model);
        }
        Ok(self.call(&Request::Run(inference), &[]).await?.result)
    }

    async fn call(&mut self, request: &Request, files: &[Blob]) -> Result<Reply, Lost> {
        let buffers = Array::new();
        for file in files {
            buffers.push(&resolved(file.array_buffer()).await?);
        }
        let json = serde_json::to_string(request).map_err(|_| Lost)?;
        self.worker.post_message_with_transfer(&Array::of1(&json.into()).concat(&buffers), &buffers)?;
        self.next_reply().await
    }

    async fn next_reply(&mut self) -> Result<Reply, Lost> {
        match select(self.replies.next(), BrowserClock.sleep(PATIENCE)).await {
            Either::Left((Some(Some(reply)), _)) => Ok(reply),
            _ => Err(Lost),
        }
    }
}

impl Drop for ModelWorker {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
