//! The models that are on their way to this device.

use js_sys::Reflect;
use leptos::prelude::*;
use sourcebound_engine_protocol::{Download, ToWorker};
use wasm_bindgen::JsValue;

use super::worker;

thread_local! {
    static DOWNLOADS: ArcRwSignal<Vec<Download>> = ArcRwSignal::default();
}

/// The downloads that have begun and not ended. Reactive.
pub fn downloads() -> Vec<Download> {
    DOWNLOADS.with(Get::get).into_iter().filter(|download| !download.awaits_answer).collect()
}

/// The download that the user is being asked about. Reactive.
pub fn download_question() -> Option<Download> {
    first_question(DOWNLOADS.with(Get::get))
}

pub fn answer_download(agreed: bool) {
    if let Some(Download { name, .. }) = first_question(DOWNLOADS.with(GetUntracked::get_untracked)) {
        worker::tell(&ToWorker::AnswerDownload { name, agreed });
    }
}

fn first_question(downloads: Vec<Download>) -> Option<Download> {
    downloads.into_iter().find(|download| download.awaits_answer)
}

pub(super) fn show(downloads: Vec<Download>) {
    DOWNLOADS.with(|signal| signal.set(downloads));
}

/// True on a phone or a metered connection. Only Chromium tells about the connection.
pub(super) fn data_may_cost() -> bool {
    let property = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
    let navigator = window().navigator();
    let connection = property(&navigator, "connection");
    navigator.user_agent().is_ok_and(|agent| agent.contains("Mobi"))
        || property(&connection, "saveData").is_truthy()
        || property(&connection, "type") == "cellular"
}
