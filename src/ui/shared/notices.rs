use leptos::prelude::*;
use sourcebound_ports::Failure;

use super::Tone;

/// The cause and the next step. A screen reader says it at once.
pub fn failure_notice(failure: &Failure) -> AnyView {
    view! {
        <div class="notice tone-bad" role="alert">
            <p><strong>{failure.cause.clone()}</strong>" "{failure.next_step.clone()}</p>
        </div>
    }
    .into_any()
}

/// Shows the failure while there is one.
pub fn failure_slot(failure: RwSignal<Option<Failure>>) -> AnyView {
    (move || failure.read().as_ref().map(failure_notice)).into_any()
}

pub fn notice(tone: Tone, heading: &str, text: &str) -> AnyView {
    view! {
        <div class=format!("notice {}", tone.class())>
            <p><strong>{heading.to_owned()}</strong>" "{text.to_owned()}</p>
        </div>
    }
    .into_any()
}

/// `label` is shown, and should say the numbers: "3 of 20 answered".
pub fn progress(label: &str, done: usize, total: usize) -> AnyView {
    view! {
        <div class="stack tight">
            <span class="hint" aria-hidden="true">{label.to_owned()}</span>
            <progress aria-label=label.to_owned() max=total.max(1).to_string() value=done.to_string() />
        </div>
    }
    .into_any()
}

/// What belongs here, and how to get some.
pub fn empty_state(heading: &str, text: &str) -> AnyView {
    view! { <div class="empty"><strong>{heading.to_owned()}</strong><p class="hint">{text.to_owned()}</p></div> }
        .into_any()
}
