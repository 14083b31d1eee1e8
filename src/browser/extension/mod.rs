//! What the app can do only as the extension's panel. The other side is `extension/src/panel/`.

mod page;

use futures::FutureExt;
use js_sys::Promise;
use serde::Deserialize;
use sourcebound_ports::{Failure, FailureKind};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

pub use page::{Mark, Quote, Tab, Tint};

#[wasm_bindgen(js_namespace = sourcebound)]
extern "C" {
    #[wasm_bindgen(js_name = watchTabs)]
    fn js_watch_tabs(report: JsValue);
    #[wasm_bindgen(js_name = watchSiteAccess)]
    fn js_watch_site_access(report: JsValue);
    #[wasm_bindgen(js_name = askForSites)]
    fn js_ask_for_sites() -> Promise;
    #[wasm_bindgen(js_name = guardNetwork)]
    fn js_guard_network(own_servers: Vec<String>) -> Promise;
}

/// What the user chose in the toolbar, in a menu or by a shortcut.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Open,
    CheckClaim,
    CheckPage,
    AuditLinks,
    UseAsEvidence,
}

#[derive(Deserialize)]
pub struct Request {
    pub action: Action,
    /// The browser's copy of the selection, for frames and viewers that the page script cannot enter.
    pub selection: String,
}

#[derive(Deserialize)]
pub struct TabNews {
    pub tab: Option<Tab>,
    pub request: Option<Request>,
}

pub fn is_extension() -> bool {
    leptos::prelude::location().protocol().is_ok_and(|protocol| protocol.ends_with("-extension:"))
}

/// Reports now, and whenever the tab beside the panel changes, loads or is the subject of a request.
pub fn watch_tabs(report: impl Fn(TabNews) + 'static) {
    let parse = move |json: String| {
        if let Ok(news) = serde_json::from_str(&json) {
            report(news);
        }
    };
    js_watch_tabs(Closure::<dyn Fn(String)>::new(parse).into_js_value());
}

/// Reports now, and whenever the user grants or takes back access to other sites.
pub fn watch_site_access(report: impl Fn(bool) + 'static) {
    js_watch_site_access(Closure::<dyn Fn(bool)>::new(report).into_js_value());
}

/// Shows the browser's own question at once, which works only during a click.
pub fn ask_for_sites() -> impl Future<Output = bool> {
    JsFuture::from(js_ask_for_sites()).map(|answer| answer.is_ok_and(|granted| granted.is_truthy()))
}

/// Has the browser refuse our requests to private addresses, other than to the user's own servers.
pub async fn guard_network(own_servers: Vec<String>) -> Result<(), Failure> {
    JsFuture::from(js_guard_network(own_servers)).await.map(drop).map_err(|_| {
        Failure::new(
            FailureKind::Internal,
            "The browser refused the rules that keep Sourcebound off your private network.",
            "Close this panel and open it again. If this comes back, install the extension again.",
        )
    })
}
