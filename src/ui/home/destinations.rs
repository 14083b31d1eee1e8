//! Where a claim will go, shown before it goes. Each service has a switch.

use leptos::prelude::*;
use sourcebound_providers::{Destination, Role, Service};

use crate::{
    route::{Entry, Route},
    settings,
    ui::shared::failure_notice,
};

/// The services that this kind of work uses.
pub fn destinations(entry: Entry) -> AnyView {
    let listed = Memo::new(move |_| {
        let services =
            settings::connections().destinations().into_iter().map(|destination| destination.service);
        services.filter(|service| uses(entry, service.role())).collect::<Vec<_>>()
    });
    let summary = move || {
        let connections = settings::connections();
        let in_use: Vec<Destination> = listed
            .get()
            .into_iter()
            .map(|service| connections.destination(service))
            .filter(|used| used.on)
            .collect();
        summary(&in_use)
    };
    view! {
        <div class="destinations" role="group" aria-label="Services in use">
            <div class="row">{move || listed.get().into_iter().map(switch).collect::<Vec<_>>()}</div>
            <p class="hint">{summary}" "<a href=Route::Settings.href()>"Set up more"</a></p>
            {|| settings::storage_problem().as_ref().map(failure_notice)}
        </div>
    }
    .into_any()
}

fn uses(entry: Entry, role: Role) -> bool {
    match entry {
        Entry::Check => true,
        Entry::Write => role == Role::LanguageModel,
        Entry::Audit => role == Role::Reader,
    }
}

fn switch(service: Service) -> AnyView {
    let destination = untrack(settings::connections).destination(service);
    let is_keyless = service == Service::Tavily && untrack(settings::connections).key(service).is_none();
    let recipient = if destination.host.is_empty() { destination.name } else { &destination.host };
    let title = format!("{recipient} receives {}.", destination.receives);
    let toggle = move |event| {
        let is_on = event_target_checked(&event);
        settings::update(|settings| settings.connections.set_on(service, is_on));
    };
    view! {
        <label class="switch" title=title>
            <input
                type="checkbox"
                role="switch"
                prop:checked=move || settings::connections().is_on(service)
                on:change=toggle
            />
            {destination.name}
            {is_keyless.then_some(" (the web, no key needed)")}
        </label>
    }
    .into_any()
}

fn summary(in_use: &[Destination]) -> String {
    let hosts = |role: Role| {
        let outside = in_use.iter().filter(|used| used.service.role() == role && !used.host.is_empty());
        Some(outside.map(|used| used.host.as_str()).collect::<Vec<_>>().join(", "))
            .filter(|hosts| !hosts.is_empty())
    };
    let sentences = [
        Some(
            hosts(Role::Search)
                .map_or("Nothing is searched.".into(), |hosts| format!("Search words go to {hosts}.")),
        ),
        hosts(Role::Reader).map(|hosts| format!("Addresses of pages go to {hosts}.")),
        Some(hosts(Role::LanguageModel).map_or("Your documents stay on this device.".into(), |hosts| {
            format!("The claim and passages, your documents’ too, go to {hosts}.")
        })),
    ];
    let problems = in_use.iter().filter_map(|used| used.problem.clone());
    sentences.into_iter().flatten().chain(problems).collect::<Vec<_>>().join(" ")
}
