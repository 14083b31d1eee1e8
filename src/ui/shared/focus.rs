use leptos::prelude::*;
use wasm_bindgen::JsCast;

/// Moves the keyboard to the first match of a CSS selector, once pending changes are on the page.
pub fn focus(selector: &str) {
    let selector = selector.to_owned();
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            let _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
        }
    });
}
