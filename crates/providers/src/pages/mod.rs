//! Reading an address: from this device first, then through the reader service that the user has chosen.

mod direct;
mod reader_service;

use std::rc::Rc;

use async_trait::async_trait;
pub use reader_service::{jina_wall, read_through};
use sourcebound_ports::{Document, Extractor, Failure, FailureKind, PageReader, RawFile};
use sourcebound_text::{shorten, unreadable_page};
use url::Url;

use crate::{
    Connections, Role, Service, is_public_address,
    search::wikipedia,
    transport::{Endpoint, Network},
};

const GIVE_IT_YOURSELF: &str = "Open the page yourself, and paste its text or add it as a file.";

pub struct Pages {
    network: Network,
    pub extractor: Rc<dyn Extractor>,
    reader: Option<Endpoint>,
}

impl Pages {
    pub fn new(connections: &Connections, network: Network, extractor: Rc<dyn Extractor>) -> Self {
        let reader = connections.in_use(Role::Reader).next();
        let reader = reader.map(|service| Endpoint::new(connections, service, network.clone()));
        Self { network, extractor, reader }
    }

    /// Checks a page whose text `service` fetched, and makes that text plain.
    pub async fn accept(&self, mut document: Document, service: Service) -> Result<Document, Failure> {
        if service.account() == Service::Jina && !document.text.trim().is_empty() {
            let (url, bytes) = (document.url.clone(), document.text.into_bytes());
            let content_type = "text/markdown; charset=utf-8".into();
            document.text = self
                .extractor
                .extract(RawFile { name: "page.md".into(), url, content_type, bytes })
                .await?
                .text;
        }
        let what = match unreadable_page(&document.title, &document.text) {
            Some(wall) => format!("only its {wall}"),
            None if document.text.trim().is_empty() => "no text".to_owned(),
            None => return Ok(document),
        };
        Err(unreadable(format!("{} gave {what}.", site(&document.url))))
    }
}

#[async_trait(?Send)]
impl PageReader for Pages {
    async fn read(&self, typed: &str) -> Result<Document, Failure> {
        let url = public_url(typed)?;
        // Wikipedia's pages refuse other sites, but its API does not.
        if let Some((language, title)) = wikipedia::article_at(&url) {
            let api = Endpoint::new(&Connections::default(), Service::Wikipedia, self.network.clone());
            return wikipedia::read(&api, &*self.extractor, url.as_str(), &title, language).await;
        }
        let direct = async { self.extractor.extract(direct::fetch(&self.network, &url).await?).await }.await;
        let (failure, reader) = match (direct, &self.reader) {
            (Err(failure), Some(reader)) if is_out_of_reach(&failure) => (failure, reader),
            (outcome, _) => return outcome,
        };
        match read_through(reader, url.as_str()).await {
            Ok(document) => self.accept(document, reader.service).await,
            Err(second) if second.kind == FailureKind::Unreadable => Err(second),
            Err(second) => Err(Failure::new(
                failure.kind,
                format!("{} {}", failure.cause, second.cause),
                second.next_step,
            )),
        }
    }
}

/// Nothing is known of the page itself, as against a paywall or an error page.
pub fn is_out_of_reach(failure: &Failure) -> bool {
    matches!(failure.kind, FailureKind::Unreachable | FailureKind::Timeout)
}

/// People leave out `https://`.
fn public_url(typed: &str) -> Result<Url, Failure> {
    let typed = typed.trim();
    let parsed = match Url::parse(typed) {
        Err(url::ParseError::RelativeUrlWithoutBase) => Url::parse(&format!("https://{typed}")),
        parsed => parsed,
    };
    parsed.ok().filter(|url| is_public_address(url.as_str())).ok_or_else(|| {
        let cause = format!("“{}” is not a public web address.", shorten(typed, 100));
        Failure::new(
            FailureKind::BadInput,
            cause,
            "Give the address of a public site, or add the page as a file.",
        )
    })
}

fn site(address: &str) -> String {
    let host = Url::parse(address).ok().and_then(|url| url.host_str().map(str::to_owned));
    host.unwrap_or_else(|| "The site".to_owned())
}

pub fn unreadable(cause: String) -> Failure {
    Failure::new(FailureKind::Unreadable, cause, GIVE_IT_YOURSELF)
}
