use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

/// Moves the keyboard to the first match of a CSS selector, once pending changes are on the page.
pub fn focus(selector: &str) {
    once_drawn(selector, |element| drop(element.focus()));
}

/// As `focus`, and scrolls to the start of something tall.
pub fn reveal(selector: &str) {
    once_drawn(selector, |element| {
        let _ = element.focus();
        element.scroll_into_view();
    });
}

fn once_drawn(selector: &str, act: fn(HtmlElement)) {
    let selector = selector.to_owned();
    request_animation_frame(move || {
        if let Ok(Some(element)) = document().query_selector(&selector) {
            act(element.unchecked_into());
        }
    });
}
