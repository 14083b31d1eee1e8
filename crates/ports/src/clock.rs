use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;

/// Time is a port because the standard clocks panic in wasm, and so that tests never wait.
#[async_trait(?Send)]
pub trait Clock {
    fn now(&self) -> Timestamp;
    async fn sleep(&self, duration: Duration);
}
