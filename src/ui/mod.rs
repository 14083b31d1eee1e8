//! The screens, one folder each.

mod downloads;
mod home;
mod report;
mod settings;
pub mod shared;
mod shell;

pub use settings::resume_sign_in;
pub use shell::shell;
