//! The engine in a Web Worker, with its browser adapters.

mod clock;
mod fetch;
mod models;
mod reader;

use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
