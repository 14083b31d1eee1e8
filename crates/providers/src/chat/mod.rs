//! The [`LanguageModel`](sourcebound_ports::LanguageModel) port over four wire formats, and the browser's own model.

mod browser;
mod catalogue;
mod client;
mod cloud;
mod concession;
mod events;
mod model;
mod profile;
mod receive;
mod reply;
mod visible;
mod wire;

pub use browser::{BrowserCall, BrowserEvent, BrowserLink, BrowserModel};
pub use catalogue::{ListedModel, list_models};
pub use client::Client;
