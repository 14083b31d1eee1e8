//! Each service's documented format, and each way in which it fails, through the crate's public functions.
// Clippy allows these only inside functions marked as tests.
#![allow(clippy::unwrap_used, clippy::panic)]

mod chat_failures;
mod chat_formats;
mod chat_replies;
mod pages;
mod probes;
mod rig;
mod search_failures;
mod search_formats;
