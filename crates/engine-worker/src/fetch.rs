//! HTTP through the browser's `fetch`.
//!
//! The browser's own error text can quote the address or a header, and so a key. It is never passed on.

use futures::{StreamExt, stream};
use js_sys::{Array, Reflect, Uint8Array};
use sourcebound_ports::{
    Failure, FailureKind, Host, Http, HttpMethod, HttpRequest, HttpResponse, Purpose, async_trait,
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, Headers, ReadableStreamDefaultReader, ReferrerPolicy, Request, RequestCredentials,
    RequestInit, RequestRedirect, Response, Url,
};

use crate::scope;

/// The status of a redirect that was not followed. The browser hides where it leads.
const UNFOLLOWED_REDIRECT: u16 = 0;

pub struct Fetch;

#[async_trait(?Send)]
impl Http for Fetch {
    fn host(&self) -> Host {
        let location = scope().location();
        let origin = format!("{}//{}", location.protocol(), location.host());
        if origin.starts_with("http") { Host::WebPage { origin } } else { Host::Extension { origin } }
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Failure> {
        let site = Url::new(&request.url).map_err(|_| malformed())?.host();
        let abort = AbortOnDrop(AbortController::new().map_err(|_| malformed())?);
        let request = browser_request(&request, &abort.0).map_err(|_| malformed())?;
        let response: Response = JsFuture::from(scope().fetch_with_request(&request))
            .await
            .map_err(|_| no_answer(format!("{site} did not answer.")))?
            .unchecked_into();
        if response.status() == UNFOLLOWED_REDIRECT {
            return Err(Failure::new(
                FailureKind::BadInput,
                format!(
                    "{site} redirected the request, and a request to a service is never sent on to another address."
                ),
                "Enter the service's final address in Settings.",
            ));
        }
        let reader = response.body().map(|body| body.get_reader().unchecked_into());
        Ok(HttpResponse {
            status: response.status(),
            url: response.url(),
            headers: header_list(&response.headers()),
            body: stream::try_unfold(Body { reader, site, _abort: abort }, Body::next_chunk).boxed_local(),
        })
    }
}

fn browser_request(request: &HttpRequest, abort: &AbortController) -> Result<Request, JsValue> {
    let headers = Headers::new()?;
    for (name, value) in &request.headers {
        headers.append(name, value)?;
    }
    let init = RequestInit::new();
    init.set_method(match request.method {
        HttpMethod::Get => "GET",
        HttpMethod::Post => "POST",
    });
    init.set_headers(&headers);
    if let Some(body) = &request.body {
        init.set_body(&body.into());
    }
    init.set_credentials(RequestCredentials::Omit);
    init.set_referrer_policy(ReferrerPolicy::NoReferrer);
    // Across a redirect the browser drops `Authorization`, but keeps the body and headers such as `x-api-key`.
    init.set_redirect(match request.purpose {
        Purpose::Service => RequestRedirect::Manual,
        Purpose::Page => RequestRedirect::Follow,
    });
    init.set_signal(Some(&abort.signal()));
    Request::new_with_str_and_init(&request.url, &init)
}

fn header_list(headers: &Headers) -> Vec<(String, String)> {
    let pair = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        Some((entry.get(0).as_string()?, entry.get(1).as_string()?))
    };
    Array::from(headers).iter().filter_map(pair).collect()
}

pub struct AbortOnDrop(pub AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

struct Body {
    /// `None` for a status that has no body.
    reader: Option<ReadableStreamDefaultReader>,
    site: String,
    _abort: AbortOnDrop,
}

impl Body {
    async fn next_chunk(self) -> Result<Option<(Vec<u8>, Self)>, Failure> {
        let Some(reader) = &self.reader else { return Ok(None) };
        let chunk = JsFuture::from(reader.read())
            .await
            .and_then(|result| Reflect::get(&result, &"value".into()))
            .map_err(|_| no_answer(format!("The connection to {} broke off.", self.site)))?;
        Ok(chunk.dyn_ref::<Uint8Array>().map(|bytes| (bytes.to_vec(), self)))
    }
}

fn no_answer(cause: String) -> Failure {
    if scope().navigator().on_line() {
        Failure::new(
            FailureKind::Unreachable,
            cause,
            "Check the address and your connection, then try again.",
        )
    } else {
        Failure::new(FailureKind::Offline, "This device is offline.", "Connect, then try again.")
    }
}

fn malformed() -> Failure {
    Failure::new(
        FailureKind::BadInput,
        "The address or the key has characters that a browser cannot send.",
        "Type it again, without a user name, a password or accented letters.",
    )
}
