//! The [`Search`] port. Each service is a function from a query to hits.

mod europe_pmc;
mod fact_check;
mod keywords;
mod markup;
mod openrouter;
mod web;
pub mod wikipedia;

use std::{cell::Cell, rc::Rc};

use async_trait::async_trait;
use sourcebound_ports::{Document, Failure, Hit, PageReader, Search, SearchQuery, Usage};
use url::Url;

use crate::{
    Connections, Service,
    pages::{Pages, is_out_of_reach},
    transport::{Endpoint, Network},
};

/// One service's index of pages.
pub struct Index {
    endpoint: Endpoint,
    /// The model that a search through OpenRouter is billed with.
    model: String,
    spent: Cell<Option<Usage>>,
}

impl Index {
    pub fn new(connections: &Connections, service: Service, network: Network) -> Self {
        let model = connections.model(service).to_owned();
        Self { endpoint: Endpoint::new(connections, service, network), model, spent: Cell::new(None) }
    }

    pub async fn search(&self, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
        let endpoint = &self.endpoint;
        let mut hits = match endpoint.service {
            Service::Wikipedia => wikipedia::search(endpoint, query).await?,
            Service::EuropePmc => europe_pmc::search(endpoint, query).await?,
            Service::FactCheck => fact_check::search(endpoint, query).await?,
            Service::Tavily => web::tavily(endpoint, query).await?,
            Service::Jina => web::jina(endpoint, query).await?,
            Service::Serper => web::serper(endpoint, query).await?,
            Service::Brave => web::brave(endpoint, query).await?,
            Service::Searxng => web::searxng(endpoint, query).await?,
            _ => openrouter::search(endpoint, &self.model, query, &self.spent).await?,
        };
        hits.retain(|hit| Url::parse(&hit.url).is_ok_and(|url| matches!(url.scheme(), "http" | "https")));
        hits.truncate(query.limit);
        Ok(hits)
    }
}

pub struct Adapter {
    pub index: Index,
    pub pages: Rc<Pages>,
}

#[async_trait(?Send)]
impl Search for Adapter {
    fn name(&self) -> String {
        self.index.endpoint.name()
    }

    async fn search(&self, query: &SearchQuery) -> Result<Vec<Hit>, Failure> {
        self.index.search(query).await
    }

    async fn read(&self, hit: &Hit, language: &str) -> Result<Document, Failure> {
        let endpoint = &self.index.endpoint;
        if endpoint.service == Service::Wikipedia {
            return wikipedia::read(endpoint, &*self.pages.extractor, &hit.url, &hit.title, language).await;
        }
        let sent = |text: &str, snippet_only| {
            let (url, title, text) = (hit.url.clone(), hit.title.clone(), text.to_owned());
            let document =
                Document { url, title, text, published: hit.published, snippet_only, ..Document::default() };
            self.pages.accept(document, endpoint.service)
        };
        if let Some(text) = &hit.text {
            return sent(text, false).await;
        }
        match self.pages.read(&hit.url).await {
            Ok(page) => {
                let title = if page.title.is_empty() { hit.title.clone() } else { page.title };
                Ok(Document { title, published: page.published.or(hit.published), ..page })
            }
            Err(failure) if is_out_of_reach(&failure) && !hit.snippet.trim().is_empty() => {
                sent(&hit.snippet, true).await
            }
            Err(failure) => Err(failure),
        }
    }

    fn is_billed(&self) -> bool {
        self.index.endpoint.service == Service::OpenRouterWeb
    }

    fn take_usage(&self) -> Option<Usage> {
        self.index.spent.take()
    }
}
