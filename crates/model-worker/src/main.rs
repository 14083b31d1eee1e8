//! Runs the on-device models in a Web Worker, one request at a time.

use std::collections::HashMap;

use js_sys::{Array, Uint8Array, WebAssembly};
use sourcebound_model_inference::Model;
use sourcebound_model_protocol::{ModelError, ModelKind, Output, Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let mut models = HashMap::new();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        reply(answer(&mut models, &event.data().unchecked_into()));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    reply(Ok(Output::default()));
}

fn answer(models: &mut HashMap<ModelKind, Model>, message: &Array) -> Result<Output, ModelError> {
    let json = message.get(0).as_string().unwrap_or_default();
    let file = |index| Uint8Array::new(&message.get(index)).to_vec();
    match serde_json::from_str(&json).map_err(|error| ModelError::Fault(error.to_string()))? {
        Request::Load(kind) => {
            models.insert(kind, Model::load(kind, file(1), &file(2))?);
            Ok(Output::default())
        }
        Request::Run(inference) => {
            models.get(&inference.model).ok_or(ModelError::Fault("it is not loaded".into()))?.run(&inference)
        }
    }
}

/// A throw here reaches the pool as the worker's death, which it reports.
fn reply(result: Result<Output, ModelError>) {
    let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
    let memory_bytes = Uint8Array::new(&memory.buffer()).length().into();
    let json = serde_json::to_string(&Reply { result, memory_bytes }).unwrap_throw();
    scope().post_message(&json.into()).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
