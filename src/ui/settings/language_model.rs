use leptos::prelude::*;
use sourcebound_providers::{Connection, KeyNeed, ListedModel, Role, Service};

use super::{
    fields::{address_field, choice, group, hint, key_field, or_blank, setting, whole_number},
    sign_in,
    trial::Trial,
};
use crate::{
    browser::language_model::{Availability, availability},
    settings::{self, Stored},
    ui::shared::disclosure,
};

/// One of a connection's two models.
#[derive(Clone, Copy)]
struct Slot {
    label: &'static str,
    /// What it means to leave it empty.
    unset: &'static str,
    name: fn(&mut Connection) -> &mut String,
}

const SLOTS: [Slot; 2] = [
    Slot { label: "Model", unset: "None chosen", name: |connection| &mut connection.model },
    Slot {
        label: "Stronger model for writing (optional)",
        unset: "The same model",
        name: |connection| &mut connection.strong_model,
    },
];

pub fn view() -> Vec<AnyView> {
    let none = "None: quote sources, on this device only";
    let providers = Memo::new(|_| providers());
    let provider = move || exclusive_choice("Provider", Role::LanguageModel, providers.get(), none);
    vec![
        hint(
            "With one, Sourcebound reasons about the evidence, gives a verdict and writes the article. A hosted one is paid for by your own account.",
        ),
        provider.into_any(),
        for_chosen(Role::LanguageModel, form),
    ]
}

/// The browser's own model is listed only where it can run, or has been chosen.
fn providers() -> Vec<Service> {
    let is_listed = |&service: &Service| {
        service != Service::Browser
            || availability() != Availability::Unavailable
            || settings::read(|settings| settings.connections.is_on(service))
    };
    Service::with_role(Role::LanguageModel).filter(is_listed).collect()
}

/// A list of services, all with this role, of which at most one is in use.
pub fn exclusive_choice(label: &str, role: Role, services: Vec<Service>, none: &'static str) -> AnyView {
    let names =
        [none].into_iter().chain(services.iter().map(|service| service.name())).map(str::to_owned).collect();
    let listed = services.clone();
    let position = move |settings: &Stored| {
        listed.iter().position(|&service| settings.connections.is_on(service)).map_or(0, |at| at + 1)
    };
    let choose = move |settings: &mut Stored, position: usize| {
        settings.connections.choose(role, position.checked_sub(1).and_then(|at| services.get(at).copied()));
    };
    choice(label, names, position, choose)
}

pub fn for_chosen(role: Role, form: fn(Service) -> AnyView) -> AnyView {
    let chosen = Memo::new(move |_| settings::read(|settings| settings.connections.in_use(role).next()));
    (move || chosen.get().map(|service| untrack(|| form(service)))).into_any()
}

fn form(service: Service) -> AnyView {
    let trial = Trial::new(service);
    if service == Service::Browser {
        let note = "Test has the browser download it if need be, which is a few gigabytes, and sends it one short message.";
        return group("stack card", vec![hint(service.preset().about), trial.view(), hint(note)]);
    }
    let is_hosted = matches!(service.preset().key, KeyNeed::From(_));
    let mut main = vec![hint(service.preset().about)];
    let mut more = Vec::new();
    if service == Service::OpenRouter {
        main.push(sign_in::view());
    }
    if is_hosted { &mut more } else { &mut main }.push(address_field(service));
    if service.is_model_server() { &mut more } else { &mut main }.push(key_field(service));
    if service == Service::Anthropic {
        more.push(workspace_field(service));
    }
    more.push(group("fields", vec![context_field(service), wait_field(service)]));
    more.push(hint("Leave these two blank to use what the provider reports, and the usual wait."));
    let models = move || {
        let listed = trial.models.get();
        untrack(|| group("fields", SLOTS.map(|slot| model_field(service, slot, &listed)).into()))
    };
    main.extend([
        trial.view(),
        models.into_any(),
        hint("Test lists the provider’s models, picks a cheap one that answers if you have not, and sends it one short message."),
        disclosure("More options", group("stack", more)),
    ]);
    group("stack card", main)
}

fn connection(settings: &Stored, service: Service) -> Connection {
    settings.connections.get(service).cloned().unwrap_or_default()
}

/// A list once the provider has given one, and a text box until then.
fn model_field(service: Service, slot: Slot, listed: &[ListedModel]) -> AnyView {
    let get = move |settings: &Stored| (slot.name)(&mut connection(settings, service)).clone();
    let set = move |settings: &mut Stored, name: &str| {
        *(slot.name)(settings.connections.edit(service)) = name.to_owned()
    };
    if listed.is_empty() {
        return setting(slot.label, "text", get, move |settings, name| {
            set(settings, name);
            Ok(())
        });
    }
    let mut options = vec![(String::new(), slot.unset.to_owned())];
    options.extend(listed.iter().map(|model| (model.id.clone(), describe(model))));
    let current = settings::read(get);
    if !options.iter().any(|(name, _)| *name == current) {
        options.push((current.clone(), current));
    }
    let (names, labels): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    let known = names.clone();
    choice(
        slot.label,
        labels,
        move |settings| known.iter().position(|name| *name == get(settings)).unwrap_or(0),
        move |settings, position| set(settings, names.get(position).map_or("", String::as_str)),
    )
}

fn describe(model: &ListedModel) -> String {
    match model.prices {
        Some((input, output)) => {
            format!("{} (${input:.2} in, ${output:.2} out, per million tokens)", model.id)
        }
        None => model.id.clone(),
    }
}

fn workspace_field(service: Service) -> AnyView {
    let get = move |settings: &Stored| connection(settings, service).workspace;
    setting("Workspace ID, if the key is not tied to one", "text", get, move |settings, typed| {
        settings.connections.edit(service).workspace = typed.trim().to_owned();
        Ok(())
    })
}

fn context_field(service: Service) -> AnyView {
    let get = move |settings: &Stored| or_blank(connection(settings, service).context_tokens);
    setting("Context size, in tokens", "text", get, move |settings, typed| {
        settings.connections.edit(service).context_tokens = whole_number(typed, 2_048..=u32::MAX)?;
        Ok(())
    })
}

fn wait_field(service: Service) -> AnyView {
    let get = move |settings: &Stored| or_blank(connection(settings, service).wait_seconds);
    setting("Longest wait for a reply to start, in seconds", "text", get, move |settings, typed| {
        settings.connections.edit(service).wait_seconds = whole_number(typed, 1..=3_600)?;
        Ok(())
    })
}
