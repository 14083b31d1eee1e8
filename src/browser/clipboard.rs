use js_sys::{Array, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::ClipboardItem;

use super::download::blob;

#[wasm_bindgen]
extern "C" {
    /// web-sys's own binding throws past Rust on a page that has no clipboard.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"])]
    fn write(items: &Array) -> Result<Promise, JsValue>;
}

/// Copies one thing in each of the given forms, as pairs of media type and text. Call it within a click.
/// The future says whether the browser allowed it.
pub fn copy(forms: &[(&str, &str)]) -> impl Future<Output = bool> + use<> {
    let start = || {
        let record = Object::new();
        for (media_type, text) in forms {
            Reflect::set(
                &record,
                &(*media_type).into(),
                &blob(media_type, &Array::of1(&(*text).into()))?.into(),
            )?;
        }
        write(&Array::of1(&ClipboardItem::new_with_record_from_str_to_blob_promise(&record)?.into()))
    };
    let started = start();
    async move {
        match started {
            Ok(promise) => JsFuture::from(promise).await.is_ok(),
            Err(_) => false,
        }
    }
}
