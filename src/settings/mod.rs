//! The settings in force. Reading them is reactive, inside a component or not.

mod storage;

use leptos::{ev, prelude::*};
use sourcebound_ports::Failure;
use sourcebound_providers::{Connections, Keys, Service};
use sourcebound_report::Preferences;

pub use storage::{Stored, for_this_tab, refused};

#[derive(Default)]
struct State {
    settings: Stored,
    /// While there is one, `settings` is this page's alone.
    problem: Option<Failure>,
}

thread_local! {
    static STATE: ArcRwSignal<State> = {
        window_event_listener(ev::storage, |_| change(State::refresh));
        let mut state = State::default();
        state.refresh();
        ArcRwSignal::new(state)
    };
}

impl State {
    /// Takes in what other tabs have saved.
    fn refresh(&mut self) {
        if storage::heed_forgetting() {
            self.settings.connections.keys = Keys::default();
        }
        match storage::load() {
            Ok(settings) if self.problem.is_none() => self.settings = settings,
            Ok(_) => {}
            Err(failure) => self.problem = Some(failure),
        }
    }
}

fn change(edit: impl FnOnce(&mut State)) {
    STATE.with(|state| state.update(edit));
}

/// Call it as the page loads, so that a screen that reads no setting still hears that keys were forgotten.
pub fn follow_other_tabs() {
    STATE.with(|_| ());
}

pub fn read<T>(part: impl FnOnce(&Stored) -> T) -> T {
    STATE.with(|state| part(&state.read().settings))
}

pub fn connections() -> Connections {
    read(|settings| settings.connections.clone())
}

pub fn preferences() -> Preferences {
    read(|settings| settings.preferences.clone())
}

/// Why the settings cannot be loaded or saved.
pub fn storage_problem() -> Option<Failure> {
    STATE.with(|state| state.read().problem.clone())
}

/// Applies one change to what is stored now, so that it never undoes another tab's. What cannot be read, such as
/// a newer format, is never written over.
pub fn update(edit: impl FnOnce(&mut Stored)) {
    change(|state| {
        state.refresh();
        edit(&mut state.settings);
        state.problem = storage::load().and_then(|_| storage::save(&state.settings)).err();
    });
}

/// Forgets the remembered keys, and those of every tab.
pub fn forget_keys() {
    let announced = storage::announce_forgetting();
    update(|settings| settings.connections.keys = Keys::default());
    if let Err(failure) = announced {
        change(|state| state.problem = Some(failure));
    }
}

/// Replaces stored settings that cannot be read with those of this page.
pub fn reset() {
    change(|state| state.problem = storage::save(&state.settings).err());
}

/// The addresses of the services that the user has set up or pointed elsewhere.
pub fn service_addresses() -> Vec<String> {
    let connections = connections();
    let is_set_up =
        |&service: &Service| connections.is_on(service) || !connections.has_preset_address(service);
    Service::ALL.into_iter().filter(is_set_up).map(|service| connections.address(service)).collect()
}

/// The settings as versioned JSON, without keys.
pub fn backup() -> String {
    let mut settings = untrack(|| read(Stored::clone));
    settings.connections.keys = Keys::default();
    storage::to_json(&settings)
}

/// The keys here stay, each still bound to its address, and a file never decides that they are remembered.
pub fn restore(backup: &str) -> Result<(), Failure> {
    let restored = Stored::from_json(backup)?;
    update(|settings| {
        let keys = std::mem::take(&mut settings.connections.keys);
        settings.connections = restored.connections;
        settings.connections.keys = keys;
        settings.preferences = restored.preferences;
    });
    untrack(storage_problem).map_or(Ok(()), Err)
}
