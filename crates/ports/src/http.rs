use async_trait::async_trait;
use futures::stream::LocalBoxStream;
use serde::{Deserialize, Serialize};

use crate::Failure;

/// Where the engine runs, which decides what it can reach and how a refusal is mended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Host {
    WebPage { origin: String },
    Extension { origin: String },
    CommandLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HttpMethod {
    Get,
    Post,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A service that the user chose. It may be on their own machine.
    Service,
    /// An address that came from a search result or a page, which must be public.
    Page,
}

/// Not `Debug`, because the address or a header may hold a key.
#[derive(Clone)]
pub struct HttpRequest {
    pub method: HttpMethod,
    pub url: String,
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
    pub purpose: Purpose,
}

pub struct HttpResponse {
    pub status: u16,
    /// The address after redirects.
    pub url: String,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: LocalBoxStream<'static, Result<Vec<u8>, Failure>>,
}

/// One request, with no cookies, retries or time limit. Dropping the future or the body aborts it.
#[async_trait(?Send)]
pub trait Http {
    fn host(&self) -> Host;
    /// Any status is a response. No answer is `Unreachable` or `Offline`.
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Failure>;
}
