//! The engine's ports on this machine.

mod corpus;
mod http;

use std::time::{Duration, SystemTime};

pub use corpus::{Corpus, Page};
pub use http::NativeHttp;
use sourcebound_ports::{Clock, Document, Extractor, Failure, RawFile, Timestamp, async_trait};

pub struct SystemClock;

#[async_trait(?Send)]
impl Clock for SystemClock {
    fn now(&self) -> Timestamp {
        SystemTime::now().try_into().unwrap_or_default()
    }

    async fn sleep(&self, duration: Duration) {
        futures_timer::Delay::new(duration).await;
    }
}

pub struct NativeExtractor;

#[async_trait(?Send)]
impl Extractor for NativeExtractor {
    async fn extract(&self, file: RawFile) -> Result<Document, Failure> {
        blocking::unblock(|| crate::reader::extract(file)).await
    }
}
