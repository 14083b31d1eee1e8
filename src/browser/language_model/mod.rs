//! The language model that Chrome has built in: whether this device has it, and its download.

mod api;
mod calls;

use leptos::prelude::*;
use sourcebound_ports::Failure;
use sourcebound_providers::BrowserEvent;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::EventTarget;

pub use api::Availability;
use api::{Session, property, threw};
pub use calls::{begin_call, end_call};

thread_local! {
    static AVAILABILITY: ArcRwSignal<Availability> = {
        spawn_local(refresh());
        ArcRwSignal::new(Availability::Unavailable)
    };
    static PERCENT: ArcRwSignal<Option<usize>> = ArcRwSignal::default();
    static ON_PROGRESS: Closure<dyn Fn(JsValue)> = Closure::new(|event: JsValue| {
        let share = property(&event, "loaded").as_f64().unwrap_or_default();
        PERCENT.with(|percent| percent.update(|percent| *percent = percent.map(|_| (share * 100.0) as usize)));
    });
    static MONITOR: Closure<dyn Fn(EventTarget)> = Closure::new(|monitor: EventTarget| {
        let listen = |listener: &Closure<_>| {
            monitor.add_event_listener_with_callback("downloadprogress", listener.as_ref().unchecked_ref())
        };
        let _ = ON_PROGRESS.with(listen);
    });
}

/// Reactive, and `Unavailable` until the browser has answered.
pub fn availability() -> Availability {
    AVAILABILITY.with(Get::get)
}

/// How far the download has come, while one is awaited. Reactive.
pub fn download_percent() -> Option<usize> {
    PERCENT.with(Get::get)
}

/// Ends when the model is ready. The browser begins a download only just after a click.
pub async fn download() -> Result<(), Failure> {
    refresh().await;
    match untrack(availability) {
        Availability::Available => return Ok(()),
        Availability::Downloadable => PERCENT.with(|percent| percent.set(Some(0))),
        Availability::Unavailable => {
            let next_step = "This browser or device cannot run it. Choose another model.".into();
            return Err(Failure { next_step, ..BrowserEvent::failure(Some(BrowserEvent::Missing)) });
        }
    }
    let monitor = MONITOR.with(|monitor| monitor.as_ref().clone());
    let session = Session::create(None, &[("monitor", &monitor)]).await;
    refresh().await;
    PERCENT.with(|percent| percent.set(None));
    session.map(drop).map_err(|exception| BrowserEvent::failure(Some(threw(exception))))
}

async fn refresh() {
    let now = api::availability().await;
    AVAILABILITY.with(|availability| availability.set(now));
}
