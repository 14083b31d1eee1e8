//! One model worker, seen from the engine worker.

use std::collections::BTreeSet;
use std::time::Duration;

use js_sys::Array;
use sourcebound_engine_protocol::ChildKind;
use sourcebound_model_protocol::{Inference, ModelError, ModelKind, Output, Reply, Request};
use sourcebound_ports::Failure;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::resolved;
use super::store::Files;
use crate::child::Child;

/// A browser can end a worker without a word. This is far longer than a slow phone takes to load a model.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct ModelWorker {
    child: Child,
    loaded: BTreeSet<ModelKind>,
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
        let child = Child::start(ChildKind::Model).await.map_err(|_| Lost)?;
        Ok(Self { child, loaded: BTreeSet::new() })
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
        let message = Array::of1(&json.into()).concat(&buffers);
        let reply = self.child.ask(&message, &buffers, PATIENCE).await.map_err(|_| Lost)?;
        serde_json::from_str(&reply).map_err(|_| Lost)
    }
}
