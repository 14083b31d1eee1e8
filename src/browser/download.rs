//! Hands a file to the browser's downloads.

use std::time::Duration;

use js_sys::Array;
use leptos::prelude::{document, set_timeout};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// The browser may ask where to save before it reads the address.
const ADDRESS_LIFE: Duration = Duration::from_secs(300);

pub fn download_text(name: &str, media_type: &str, text: &str) {
    download_parts(name, media_type, &Array::of1(&text.into()));
}

/// Each part is a string or a blob.
pub fn download_parts(name: &str, media_type: &str, parts: &Array) {
    let start = || {
        let address = Url::create_object_url_with_blob(&blob(media_type, parts)?)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&address);
        link.set_download(name);
        link.click();
        set_timeout(move || _ = Url::revoke_object_url(&address), ADDRESS_LIFE);
        Ok::<_, JsValue>(())
    };
    if let Err(error) = start() {
        web_sys::console::error_1(&error);
    }
}

pub(super) fn blob(media_type: &str, parts: &Array) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_blob_sequence_and_options(parts, &options)
}
