//! HTTP through ureq, each request on a thread of its own.
//!
//! ureq's error text can quote the address, and so a key. It is never passed on.

use std::{sync::Arc, time::Duration};

use futures::{AsyncReadExt, StreamExt, stream};
use sourcebound_ports::{
    Failure, FailureKind, Host, Http, HttpMethod, HttpRequest, HttpResponse, Purpose, async_trait,
};
use sourcebound_providers::is_public_ip;
use ureq::{
    Agent, ResponseExt,
    config::Config,
    http::{Request, Uri},
    tls::{RootCerts, TlsConfig},
    unversioned::{
        resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver},
        transport::{DefaultConnector, NextTimeout},
    },
};

/// The providers give up much sooner. This only frees the thread of a request that they have dropped.
const ABANDONED_AFTER: Duration = Duration::from_secs(15 * 60);
const READ_BYTES: usize = 16 * 1024;

pub struct NativeHttp {
    services: Agent,
    pages: Agent,
}

/// It is asked on every hop, so neither a redirect nor a name that points inward reaches a private address.
#[derive(Debug, Default)]
struct PublicOnly(DefaultResolver);

impl Resolver for PublicOnly {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let found = self.0.resolve(uri, config, timeout)?;
        if found.iter().all(|address| is_public_ip(address.ip())) {
            Ok(found)
        } else {
            Err(ureq::Error::HostNotFound)
        }
    }
}

impl NativeHttp {
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but aws-lc takes minutes longer to build"
    )]
    pub fn new() -> Self {
        let config = || {
            let tls = TlsConfig::builder()
                .root_certs(RootCerts::PlatformVerifier)
                .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
            Config::builder()
                .tls_config(tls.build())
                .http_status_as_error(false)
                .timeout_global(Some(ABANDONED_AFTER))
                .user_agent(concat!("Sourcebound/", env!("CARGO_PKG_VERSION"), " (fact-checker)"))
        };
        Self {
            // A key in a header would follow a redirect to another host.
            services: config().max_redirects(0).build().new_agent(),
            pages: Agent::with_parts(
                config().proxy(None).build(),
                DefaultConnector::new(),
                PublicOnly::default(),
            ),
        }
    }
}

#[async_trait(?Send)]
impl Http for NativeHttp {
    fn host(&self) -> Host {
        Host::CommandLine
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Failure> {
        let agent = if request.purpose == Purpose::Page { &self.pages } else { &self.services }.clone();
        let url = url::Url::parse(&request.url).map_err(|_| malformed())?;
        let site = url.host_str().unwrap_or_default().to_owned();
        let method = if request.method == HttpMethod::Post { "POST" } else { "GET" };
        let head = Request::builder().method(method).uri(url.as_str());
        let head = request.headers.iter().fold(head, |head, (name, value)| head.header(name, value));
        let sent = blocking::unblock(move || match request.body {
            Some(body) => agent.run(head.body(body)?),
            None => agent.run(head.body(())?),
        });
        let response = sent.await.map_err(|error| match error {
            ureq::Error::Http(_) => malformed(),
            _ => no_answer(format!("{site} did not answer.")),
        })?;
        let header = |(name, value): (&ureq::http::HeaderName, &ureq::http::HeaderValue)| {
            Some((name.to_string(), value.to_str().ok()?.to_owned()))
        };
        let (status, url) = (response.status().as_u16(), response.get_uri().to_string());
        let headers = response.headers().iter().filter_map(header).collect();
        let reader = blocking::Unblock::with_capacity(READ_BYTES, response.into_body().into_reader());
        let body = stream::try_unfold((reader, site), async |(mut reader, site)| {
            let mut bytes = vec![0; READ_BYTES];
            let read = reader.read(&mut bytes).await;
            bytes.truncate(read.map_err(|_| no_answer(format!("The connection to {site} broke off.")))?);
            Ok((!bytes.is_empty()).then_some((bytes, (reader, site))))
        });
        Ok(HttpResponse { status, url, headers, body: body.boxed_local() })
    }
}

fn no_answer(cause: String) -> Failure {
    Failure::new(FailureKind::Unreachable, cause, "Check the address and your connection, and try again.")
}

fn malformed() -> Failure {
    Failure::new(
        FailureKind::BadInput,
        "The address or the key is not well formed.",
        "Check both, and try again.",
    )
}
