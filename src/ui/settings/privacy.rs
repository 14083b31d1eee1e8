use leptos::prelude::*;
use sourcebound_providers::Destination;

use super::fields::{group, hint, switch};
use crate::{settings, ui::shared::button};

pub fn view() -> Vec<AnyView> {
    let in_use = Memo::new(|_| {
        let mut destinations = settings::connections().destinations();
        destinations.retain(|destination| destination.on);
        destinations
    });
    let list = move || match in_use.get() {
        none if none.is_empty() => view! { <li>"Nothing: every service is switched off."</li> }.into_any(),
        destinations => destinations.into_iter().map(line).collect::<Vec<_>>().into_any(),
    };
    let has_keys = Memo::new(|_| settings::read(|settings| !settings.connections.keys.is_empty()));
    vec![
        view! { <ul class="stack recipients">{list}</ul> }.into_any(),
        hint(
            "Each key goes only to the address that it was given for. The audit, your history and these settings \
             stay in this browser. Sourcebound has no server and counts nothing.",
        ),
        (move || {
            has_keys.get().then(|| {
                group(
                    "stack",
                    vec![remember_keys(), button("Forget all keys", "small danger", settings::forget_keys)],
                )
            })
        })
        .into_any(),
    ]
}

fn line(destination: Destination) -> AnyView {
    let Destination { name, host, receives, local, problem, .. } = destination;
    let place = match local {
        true if host.is_empty() => "on this device".to_owned(),
        true => format!("on this device, at {host}"),
        false => format!("at {host}"),
    };
    let words = match problem {
        Some(problem) => format!(" receives nothing yet. {problem}"),
        None => format!(", {place}, receives {receives}."),
    };
    view! { <li><strong>{name}</strong>{words}</li> }.into_any()
}

fn remember_keys() -> AnyView {
    let on = Signal::derive(|| settings::read(|settings| settings.remember_keys));
    let why = "Otherwise keys last until this tab is closed. Remembered keys are not encrypted, and any other site \
               at this same host can read them, as all the GitHub Pages sites of one account can.";
    let switch =
        switch("Remember keys on this device", on, Box::new(|settings, on| settings.remember_keys = on));
    group("stack tight", vec![switch, hint(why)])
}
