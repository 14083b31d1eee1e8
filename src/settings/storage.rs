//! Settings are in `localStorage`. Keys are in the tab's `sessionStorage` unless the user asks to remember them,
//! because every GitHub Pages site of an account can read the same `localStorage`.

use leptos::prelude::window;
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_providers::Settings;
use sourcebound_report::Preferences;
use web_sys::Storage;

pub type Stored = Settings<Preferences>;

const SETTINGS: &str = "sourcebound.settings";
const TAB_KEYS: &str = "sourcebound.keys";
/// When all keys were last forgotten. Each tab keeps a copy, so even one that was asleep learns that its keys are void.
const KEYS_FORGOTTEN: &str = "sourcebound.keys-forgotten";

pub fn for_this_tab() -> Result<Storage, Failure> {
    window().session_storage().ok().flatten().ok_or_else(refused)
}

fn lasting() -> Result<Storage, Failure> {
    window().local_storage().ok().flatten().ok_or_else(refused)
}

pub fn load() -> Result<Stored, Failure> {
    let text = lasting()?.get_item(SETTINGS).map_err(|_| refused())?;
    let mut settings =
        text.map_or_else(|| Ok(Stored::default()), |text| Stored::from_json(&text)).map_err(|failure| {
            let next_step =
                "They are left as they are, and changes made here last only until the page is closed.";
            Failure { next_step: format!("{} {next_step}", failure.next_step), ..failure }
        })?;
    let tab_keys = for_this_tab()?.get_item(TAB_KEYS).ok().flatten();
    settings
        .connections
        .keys
        .fill_from(tab_keys.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default());
    Ok(settings)
}

pub fn save(settings: &Stored) -> Result<(), Failure> {
    let mut kept = settings.clone();
    let tab_keys =
        if kept.remember_keys { Default::default() } else { std::mem::take(&mut kept.connections.keys) };
    lasting()?.set_item(SETTINGS, &to_json(&kept)).map_err(|_| refused())?;
    for_this_tab()?.set_item(TAB_KEYS, &to_json(&tab_keys)).map_err(|_| refused())
}

/// Tells every tab, this one too, to forget its keys.
pub fn announce_forgetting() -> Result<(), Failure> {
    lasting()?.set_item(KEYS_FORGOTTEN, &js_sys::Date::now().to_string()).map_err(|_| refused())
}

/// Deletes this tab's keys if they have been forgotten since it last asked, and says whether they have.
pub fn heed_forgetting() -> bool {
    let (Ok(lasting), Ok(tab)) = (lasting(), for_this_tab()) else { return false };
    let time_in = |storage: &Storage| storage.get_item(KEYS_FORGOTTEN).ok().flatten();
    let Some(forgotten) = time_in(&lasting).filter(|time| Some(time) != time_in(&tab).as_ref()) else {
        return false;
    };
    _ = tab.remove_item(TAB_KEYS);
    _ = tab.set_item(KEYS_FORGOTTEN, &forgotten);
    true
}

/// Serialising fails only for a map whose keys are not strings, and settings have none.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn refused() -> Failure {
    Failure::new(
        FailureKind::Storage,
        "This browser would not store the settings, so they last only until the page is closed.",
        "Allow site data for this page, or free some space.",
    )
}
