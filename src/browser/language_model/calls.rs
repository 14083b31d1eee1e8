//! Makes the engine worker's calls, one at a time.

use std::cell::Cell;

use sourcebound_providers::{BrowserCall, BrowserEvent};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortController, AbortSignal, ReadableStreamDefaultReader};

use super::api::{Availability, Session, availability, property, threw};

thread_local! {
    static UNDER_WAY: Cell<Option<AbortController>> = const { Cell::new(None) };
}

pub fn begin_call(call: BrowserCall, report: impl Fn(BrowserEvent) + 'static) {
    let Ok(abort) = AbortController::new() else { return report(BrowserEvent::Missing) };
    let signal = abort.signal();
    UNDER_WAY.set(Some(abort));
    spawn_local(async move {
        let last = make(call, &signal, &report).await.unwrap_or_else(threw);
        if !signal.aborted() {
            report(last);
        }
    });
}

/// The signal that a session was created with also ends it afterwards, along with its reply.
pub fn end_call() {
    if let Some(abort) = UNDER_WAY.take() {
        abort.abort();
    }
}

/// Gives the call's last event.
async fn make(
    call: BrowserCall,
    signal: &AbortSignal,
    report: &dyn Fn(BrowserEvent),
) -> Result<BrowserEvent, JsValue> {
    // Otherwise a check would begin a download of gigabytes that nobody asked for.
    if availability().await != Availability::Available {
        return Ok(BrowserEvent::Missing);
    }
    let hooks = [("signal", signal.as_ref())];
    let BrowserCall::Prompt { system, user, schema } = call else {
        return Ok(BrowserEvent::Context(Session::create(None, &hooks).await?.context_tokens()));
    };
    let session = Session::create(Some(&system), &hooks).await?;
    let reader: ReadableStreamDefaultReader = session.prompt(&user, schema)?.get_reader().unchecked_into();
    while let Some(text) = property(&JsFuture::from(reader.read()).await?, "value").as_string() {
        report(BrowserEvent::Text(text));
    }
    Ok(BrowserEvent::Done)
}
