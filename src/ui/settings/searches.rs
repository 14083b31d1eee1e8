use leptos::prelude::*;
use sourcebound_providers::{Role, Service};

use super::{
    fields::{address_field, group, hint, key_field, switch},
    language_model::{exclusive_choice, for_chosen},
    trial::Trial,
};
use crate::{settings, ui::shared::disclosure};

pub fn view() -> Vec<AnyView> {
    let rows = Service::with_role(Role::Search).map(row).collect();
    vec![
        hint("Any number can be on at once. If one fails, the others go on."),
        group("services", rows),
        exclusive_choice(
            "Page reader",
            Role::Reader,
            Service::with_role(Role::Reader).collect(),
            "None: only this device fetches pages",
        ),
        hint(
            "Most sites do not let a web page read them. A reader fetches those for you, and so learns their \
             addresses. Without one, or the extension, such a source is only a snippet, and is labelled so.",
        ),
        for_chosen(Role::Reader, |service| {
            group("stack card", vec![hint(service.preset().about), form(service)])
        }),
    ]
}

fn row(service: Service) -> AnyView {
    let on = Memo::new(move |_| settings::read(|settings| settings.connections.is_on(service)));
    let switch = switch(
        service.name(),
        on.into(),
        Box::new(move |settings, on| settings.connections.set_on(service, on)),
    );
    view! {
        <div class="service" role="group" aria-label=service.name()>
            {switch}
            <div class="stack">{hint(service.preset().about)}{move || on.get().then(|| untrack(|| form(service)))}</div>
        </div>
    }
    .into_any()
}

fn form(service: Service) -> AnyView {
    let address = match service {
        Service::Searxng => address_field(service),
        Service::Wikipedia => disclosure("Use another MediaWiki", address_field(service)),
        _ => ().into_any(),
    };
    group("stack", vec![key_field(service), address, Trial::new(service).view()])
}
