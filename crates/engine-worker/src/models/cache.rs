//! Model files in the Cache API. A browser may refuse or evict them, which only costs another download.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Cache, CacheStorage, Request, Response};

use super::resolved;
use crate::scope;

const NAME: &str = "sourcebound-models";

/// Where a browser has switched the API off, `caches` is undefined.
async fn open() -> Result<Cache, JsValue> {
    resolved(scope().caches()?.dyn_into::<CacheStorage>()?.open(NAME)).await
}

pub async fn get(url: &str) -> Result<Blob, JsValue> {
    let response: Response = resolved(open().await?.match_with_str(url)).await?;
    resolved(response.blob()?).await
}

pub async fn put(url: &str, file: &Blob) -> Result<JsValue, JsValue> {
    resolved(open().await?.put_with_str(url, &Response::new_with_opt_blob(Some(file))?)).await
}

/// Other sites may share the origin, as on GitHub Pages, so `is_stale` must leave their files alone.
pub async fn remove(is_stale: impl Fn(&str) -> bool) -> Result<(), JsValue> {
    let cache = open().await?;
    for request in resolved::<Array>(cache.keys()).await?.iter().map(Request::unchecked_from_js) {
        if is_stale(&request.url()) {
            resolved::<JsValue>(cache.delete_with_request(&request)).await?;
        }
    }
    Ok(())
}
