//! The screens, one folder each.

mod batch;
mod downloads;
mod export;
mod history;
mod home;
mod page;
mod report;
mod series;
mod settings;
pub mod shared;
mod shell;
mod whole_text;

pub use settings::resume_sign_in;
pub use shell::shell;
