//! The [`LanguageModel`](sourcebound_ports::LanguageModel) port over four wire formats.

mod catalogue;
mod client;
mod concession;
mod events;
mod profile;
mod receive;
mod reply;
mod visible;
mod wire;

pub use catalogue::{ListedModel, list_models};
pub use client::Client;
