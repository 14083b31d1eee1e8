//! What the user has set up. This is the only part of the crate that the page links, so it uses no URL parser.

mod address;
mod connections;
mod destination;
mod file;
mod key;
mod service;

pub use connections::{Connection, Connections};
pub use destination::Destination;
pub use file::Settings;
pub use key::{Key, Keys};
pub use service::{KeyNeed, Preset, Role, Service};
