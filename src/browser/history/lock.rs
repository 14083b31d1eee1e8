use futures::channel::oneshot;
use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortSignal, DomException};

use super::Id;

/// After a reload, the page before may hold its locks for a moment longer.
const PATIENCE_MILLIS: u32 = 1_500;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &Object, on_grant: &JsValue) -> Result<Promise, JsValue>;
}

/// This tab's sole right to work on a check or a job, until it is dropped or the tab closes or crashes.
pub struct Lock {
    _release: oneshot::Sender<()>,
}

impl Lock {
    /// `None` if another tab holds it.
    pub async fn take(id: &Id) -> Option<Self> {
        let (release, released) = oneshot::channel();
        let (grant, granted) = oneshot::channel();
        let on_grant = Closure::once_into_js(move || {
            _ = grant.send(());
            future_to_promise(async move {
                _ = released.await;
                Ok(JsValue::UNDEFINED)
            })
        });
        let options = Object::new();
        _ = Reflect::set(&options, &"signal".into(), &AbortSignal::timeout_with_u32(PATIENCE_MILLIS));
        // A browser that refuses locks refuses storage too, so there is then nothing to overwrite.
        if let Ok(request) = request_lock(&format!("sourcebound {id}"), &options, &on_grant)
            && let futures::future::Either::Right((Err(error), _)) =
                futures::future::select(granted, JsFuture::from(request)).await
            && error.dyn_ref().map(DomException::name).as_deref() == Some("TimeoutError")
        {
            return None;
        }
        Some(Self { _release: release })
    }
}
