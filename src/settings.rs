use leptos::prelude::*;
use sourcebound_providers::{Connections, Settings};
use sourcebound_report::Preferences;

thread_local! {
    static SETTINGS: ArcRwSignal<Settings<Preferences>> = ArcRwSignal::default();
}

pub fn connections() -> Connections {
    SETTINGS.with(|settings| settings.read().connections.clone())
}

pub fn preferences() -> Preferences {
    SETTINGS.with(|settings| settings.read().preferences.clone())
}

pub fn update(change: impl FnOnce(&mut Settings<Preferences>)) {
    SETTINGS.with(|settings| settings.update(change));
}
