//! Controls that are bound to one setting each.

use std::rc::Rc;

use leptos::prelude::*;
use sourcebound_providers::{KeyNeed, Service};

use crate::{
    settings::{self, Stored},
    ui::shared::{external_link, field, select, text_area},
};

/// What is wrong with what was typed. The setting then keeps the value that it had before the typing began.
pub type Complaint = String;
type Toggle = Box<dyn Fn(&mut Stored, bool)>;
type Getter = Rc<dyn Fn(&Stored) -> String>;
type Setter = Box<dyn Fn(&mut Stored, &str) -> Result<(), Complaint>>;

/// `kind` is an input's type, or "lines".
pub fn setting(
    label: &str,
    kind: &'static str,
    get: impl Fn(&Stored) -> String + 'static,
    set: impl Fn(&mut Stored, &str) -> Result<(), Complaint> + 'static,
) -> AnyView {
    bound(label, kind, Rc::new(get), Box::new(set))
}

fn bound(label: &str, kind: &'static str, get: Getter, set: Setter) -> AnyView {
    let stored = move || settings::read(&*get);
    // What was typed stays as typed, unless the setting is changed from elsewhere.
    let known = StoredValue::new(untrack(&stored));
    let typed = RwSignal::new(known.get_value());
    // Each keystroke starts from this. On the way to "50k" stands "50", which is valid and not what was meant.
    let before_typing = StoredValue::new(known.get_value());
    let complaint = RwSignal::new(None);
    let stored_now = stored.clone();
    Effect::new(move || {
        let text = typed.get();
        let mut outcome = Ok(());
        if text != known.get_value() {
            settings::update(|settings| {
                let _ = set(settings, &before_typing.get_value());
                outcome = set(settings, &text);
            });
            known.set_value(untrack(&stored_now));
        }
        complaint.set(outcome.err());
    });
    Effect::new(move || {
        let text = stored();
        if text != known.get_value() {
            known.set_value(text.clone());
            before_typing.set_value(text.clone());
            typed.set(text);
        }
    });
    let control = if kind == "lines" { text_area(label, 3, typed) } else { field(label, kind, typed) };
    view! {
        <div class="stack tight" on:change=move |_| before_typing.set_value(known.get_value())>
            {control}
            <p class="complaint" aria-live="polite">{complaint}</p>
        </div>
    }
    .into_any()
}

/// A whole number that may be left blank, or written with separators.
pub fn whole_number(text: &str, range: std::ops::RangeInclusive<u32>) -> Result<Option<u32>, Complaint> {
    let groups: Vec<&str> = text.trim().split(|c: char| c.is_whitespace() || ",_'".contains(c)).collect();
    let digits = groups.concat();
    match digits.parse() {
        _ if digits.is_empty() => Ok(None),
        _ if groups[1..].iter().any(|group| group.len() != 3) => {
            Err("Not saved: give a whole number in digits, such as 50,000.".into())
        }
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ if *range.end() == u32::MAX => {
            Err(format!("Not saved: give a whole number of at least {}.", range.start()))
        }
        _ => Err(format!("Not saved: give a whole number from {} to {}.", range.start(), range.end())),
    }
}

pub fn or_blank(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// `get` and `set` deal in positions in `options`.
pub fn choice(
    label: &str,
    options: Vec<String>,
    get: impl Fn(&Stored) -> usize + 'static,
    set: impl Fn(&mut Stored, usize) + 'static,
) -> AnyView {
    type Choose = Box<dyn Fn(&mut Stored, usize)>;
    fn boxed(label: &str, options: Vec<String>, get: Rc<dyn Fn(&Stored) -> usize>, set: Choose) -> AnyView {
        let stored = move || settings::read(&*get);
        let chosen = RwSignal::new(untrack(&stored));
        let stored_now = stored.clone();
        Effect::new(move || {
            let position = chosen.get();
            if position != untrack(&stored_now) {
                settings::update(|settings| set(settings, position));
            }
        });
        Effect::new(move || chosen.set(stored()));
        select(label, options, chosen)
    }
    boxed(label, options, Rc::new(get), Box::new(set))
}

pub fn switch(label: &'static str, on: Signal<bool>, set: Toggle) -> AnyView {
    let toggle = move |event| settings::update(|settings| set(settings, event_target_checked(&event)));
    view! { <label class="switch"><input type="checkbox" role="switch" prop:checked=on on:change=toggle />{label}</label> }
        .into_any()
}

pub fn key_field(service: Service) -> AnyView {
    let input = setting(
        &format!(
            "{} key{}",
            service.account().name(),
            if service.preset().key == KeyNeed::Optional { " (optional)" } else { "" }
        ),
        "password",
        move |settings| {
            settings.connections.key(service).map(|key| key.expose().to_owned()).unwrap_or_default()
        },
        move |settings, pasted| {
            settings.connections.set_key(service, pasted);
            Ok(())
        },
    );
    let withheld = move || {
        let address = settings::read(|settings| {
            settings.connections.address_of_withheld_key(service).map(str::to_owned)
        })?;
        Some(format!(
            "The key was given for {address}, and goes nowhere else. Paste it again to use it at the new address."
        ))
    };
    let withheld = view! { <p class="complaint" aria-live="polite">{withheld}</p> };
    let input = group("stack tight", vec![input, withheld.into_any()]);
    let lifetime = || match settings::read(|settings| settings.remember_keys) {
        true => ". It is remembered on this device.",
        false => ". It lasts until this tab is closed, unless you ask below to remember it.",
    };
    match service.preset().key {
        KeyNeed::None => ().into_any(),
        KeyNeed::Optional => input,
        KeyNeed::From(page) => {
            let note = view! { <p class="hint">{external_link(page, "Get a key")}{lifetime}</p> };
            group("stack tight", vec![input, note.into_any()])
        }
    }
}

pub fn address_field(service: Service) -> AnyView {
    let preset = service.preset().address;
    setting(
        &format!("{} address", service.name()),
        "url",
        move |settings| {
            let typed = settings.connections.get(service).map(|connection| connection.address.as_str());
            typed.filter(|typed| !typed.is_empty()).unwrap_or(preset).to_owned()
        },
        move |settings, typed| {
            settings.connections.edit(service).address = typed.to_owned();
            Ok(())
        },
    )
}

pub fn hint(text: &'static str) -> AnyView {
    view! { <p class="hint">{text}</p> }.into_any()
}

/// `class` is a layout, such as "fields" or "stack".
pub fn group(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}
