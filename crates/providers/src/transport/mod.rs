//! Requests to a service: its key, time and size limits, retries, and failures in the user's words.

mod advice;
mod endpoint;
mod fault;
mod limits;
mod rate_limit;
mod retry;

pub use endpoint::{Endpoint, Network, header};
pub use fault::{Again, Fault};
pub use limits::{capped, read_all, within};
pub use retry::Backoff;
