//! The screens, one folder each.

mod downloads;
mod home;
mod report;
pub mod shared;
mod shell;

pub use shell::shell;
