//! Each service's documented format, and each way in which it fails, through the crate's public functions.
// Clippy allows these only inside functions marked as tests.
#![allow(clippy::unwrap_used, clippy::panic)]

mod browser_model;
mod chat_failures;
mod chat_formats;
mod chat_replies;
mod ollama_cloud;
mod pages;
mod probes;
mod rate_limits;
mod rig;
mod search_failures;
mod search_formats;
