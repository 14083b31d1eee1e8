use std::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering},
};

use leptos::prelude::*;
use sourcebound_report::is_web_address;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent};

/// Makes a double click on a button or a link count as one click, on every screen. The second would act again, or
/// on whatever the first had put under the pointer, such as a confirmation.
pub fn ignore_repeated_clicks() {
    let began_on_control = Cell::new(false);
    let listener = Closure::<dyn Fn(MouseEvent)>::new(move |click: MouseEvent| {
        let target = click.target().and_then(|target| target.dyn_into::<Element>().ok());
        let is_on_control = target.is_some_and(|target| matches!(target.closest("button, a"), Ok(Some(_))));
        match click.detail() {
            // The keyboard, or a script.
            0 => {}
            1 => began_on_control.set(is_on_control),
            _ if is_on_control || began_on_control.get() => {
                click.prevent_default();
                click.stop_immediate_propagation();
            }
            _ => {}
        }
    });
    _ = window().add_event_listener_with_callback_and_bool(
        "click",
        listener.into_js_value().unchecked_ref(),
        true,
    );
}

/// `look` is any of "primary", "small", "quiet" and "danger", or empty.
pub fn button(label: &str, look: &str, on_click: impl Fn() + 'static) -> AnyView {
    fn boxed(label: &str, look: &str, on_click: Box<dyn Fn()>) -> AnyView {
        view! {
            <button type="button" class=format!("button {look}") on:click=move |_| on_click()>
                {label.to_owned()}
            </button>
        }
        .into_any()
    }
    boxed(label, look, Box::new(on_click))
}

pub fn submit_button(label: &str, look: &str) -> AnyView {
    view! { <button type="submit" class=format!("button {look}")>{label.to_owned()}</button> }.into_any()
}

/// A stack of controls that Enter submits.
pub fn form(children: Vec<AnyView>, on_submit: impl Fn() + 'static) -> AnyView {
    fn boxed(children: Vec<AnyView>, on_submit: Box<dyn Fn()>) -> AnyView {
        let submit = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            on_submit();
        };
        view! { <form class="stack" novalidate on:submit=submit>{children}</form> }.into_any()
    }
    boxed(children, Box::new(on_submit))
}

pub fn text_field(label: &str, value: RwSignal<String>) -> AnyView {
    field(label, "text", value)
}

/// `kind` is the input's type, such as "date".
pub fn field(label: &str, kind: &'static str, value: RwSignal<String>) -> AnyView {
    let id = new_id();
    let input = view! {
        <input
            id=id.clone()
            type=kind
            prop:value=move || value.get()
            on:input=move |event| value.set(event_target_value(&event))
        />
    };
    labelled(id, label, input.into_any())
}

pub fn text_area(label: &str, rows: u32, value: RwSignal<String>) -> AnyView {
    let id = new_id();
    let input = view! {
        <textarea
            id=id.clone()
            rows=rows.to_string()
            dir="auto"
            prop:value=move || value.get()
            on:input=move |event| value.set(event_target_value(&event))
        />
    };
    labelled(id, label, input.into_any())
}

/// `chosen` is an index into `options`.
pub fn select(label: &str, options: Vec<String>, chosen: RwSignal<usize>) -> AnyView {
    let id = new_id();
    let option = |(index, text): (usize, String)| {
        view! { <option value=index.to_string() prop:selected=move || chosen.get() == index>{text}</option> }
            .into_any()
    };
    let choose = move |event| chosen.set(event_target_value(&event).parse().unwrap_or_default());
    let options: Vec<AnyView> = options.into_iter().enumerate().map(option).collect();
    labelled(id.clone(), label, view! { <select id=id on:change=choose>{options}</select> }.into_any())
}

pub fn disclosure(summary: &str, body: AnyView) -> AnyView {
    view! { <details class="disclosure"><summary>{summary.to_owned()}</summary>{body}</details> }.into_any()
}

/// A link that opens in a new tab, or plain text if the address is not http(s).
pub fn external_link(url: &str, text: &str) -> AnyView {
    if is_web_address(url) {
        view! { <a href=url.to_owned() target="_blank" rel="noopener noreferrer">{text.to_owned()}</a> }
            .into_any()
    } else {
        text.to_owned().into_any()
    }
}

fn labelled(id: String, label: &str, control: AnyView) -> AnyView {
    view! { <div class="field"><label for=id>{label.to_owned()}</label>{control}</div> }.into_any()
}

fn new_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("field-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}
