//! Offers the browser's own language model, where the device has it and no other model is on.

use std::rc::Rc;

use leptos::prelude::*;
use sourcebound_providers::{Role, Service};
use wasm_bindgen_futures::spawn_local;

use crate::{
    browser::language_model::{self, Availability},
    settings,
    ui::shared::{button, failure_slot},
};

/// `then` runs once the model is on, unless the user has left the screen by then. An offer that does more than
/// switch it on `outlasts_switch`.
pub fn browser_model_offer(label: &'static str, outlasts_switch: bool, then: Rc<dyn Fn()>) -> AnyView {
    let has_model = move || model_in_use().is_some_and(|model| model != Service::Browser || !outlasts_switch);
    let then = StoredValue::new_local(then);
    let failure = RwSignal::new(None);
    let is_accepted = RwSignal::new(false);
    let accept = move || {
        if is_accepted.get_untracked() {
            return;
        }
        is_accepted.set(true);
        failure.set(None);
        spawn_local(async move {
            let outcome = language_model::download().await;
            // The user may have set up another model during the download.
            if outcome.is_ok() && !untrack(has_model) {
                settings::update(|settings| settings.connections.set_on(Service::Browser, true));
                then.try_get_value().inspect(|then| then());
            }
            is_accepted.try_set(false);
            failure.try_set(outcome.err());
        });
    };
    let availability =
        Memo::new(
            move |_| if has_model() { Availability::Unavailable } else { language_model::availability() },
        );
    let action = move || match language_model::download_percent() {
        Some(percent) => {
            view! { <p class="hint"><span class="spinner" />{format!(" Downloading: {percent}%")}</p> }
                .into_any()
        }
        None => button(label, "small", accept),
    };
    let offer = move || {
        let cost = match availability.get() {
            Availability::Unavailable => return None,
            Availability::Downloadable => " The browser first downloads it, once: a few gigabytes.",
            Availability::Available => "",
        };
        let words =
            format!(" This browser has a small language model of its own, which runs on your device.{cost}");
        Some(
            view! {
                <aside class="offer notice tone-info" aria-label="The browser’s own model">
                    <p><strong>"Get full verdicts with no key."</strong>{words}</p>
                    {action}
                </aside>
            }
            .into_any(),
        )
    };
    vec![offer.into_any(), failure_slot(failure)].into_any()
}

fn model_in_use() -> Option<Service> {
    settings::read(|settings| settings.connections.in_use(Role::LanguageModel).next())
}
