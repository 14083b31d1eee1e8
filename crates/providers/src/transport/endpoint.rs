use std::{rc::Rc, time::Duration};

use serde_json::{Map, Value};
use sourcebound_ports::{
    Clock, Failure, FailureKind, Host, Http, HttpMethod, HttpRequest, HttpResponse, Purpose,
};
use url::form_urlencoded;

use super::{Again, Backoff, Fault, advice, read_all, within};
use crate::{Connections, Destination, Key, Service};

const MAX_REPLY_MEGABYTES: usize = 16;
const ANTHROPIC_VERSION: &str = "2026-10-21";
const RETRIES: usize = 2;

#[derive(Clone)]
pub struct Network {
    pub http: Rc<dyn Http>,
    pub clock: Rc<dyn Clock>,
}

/// One service as the user set it up. Every request that carries a key is built here, on its own address.
#[derive(Clone)]
pub struct Endpoint {
    pub service: Service,
    pub address: String,
    pub network: Network,
    pub(super) key: Option<Key>,
    /// Anthropic's, for a key that is not tied to one.
    workspace: Option<String>,
    destination: Destination,
    problem: Option<Failure>,
}

impl Endpoint {
    pub fn new(connections: &Connections, service: Service, network: Network) -> Self {
        Self {
            service,
            address: connections.address(service),
            network,
            key: connections.key(service).cloned(),
            workspace: connections.workspace(service).map(str::to_owned),
            destination: connections.destination(service),
            problem: connections.problem(service),
        }
    }

    /// For the requests that need no key, or that get one.
    pub fn without_key(self) -> Self {
        Self { key: None, problem: None, ..self }
    }

    /// The same server above its OpenAI-style API, where local servers keep their own.
    pub fn root(&self) -> Self {
        Self { address: self.address.trim_end_matches("/v1").to_owned(), ..self.clone() }
    }

    /// As the subject of a sentence.
    pub fn name(&self) -> String {
        match self.service {
            Service::OpenAiStyle => format!("The model server at {}", self.destination.host),
            service => service.name().to_owned(),
        }
    }

    pub fn get(&self, path: &str, query: &[(&str, &str)]) -> HttpRequest {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        let separator = if query.is_empty() { "" } else { "?" };
        let url = format!("{}{path}{separator}{query}", self.address);
        HttpRequest {
            method: HttpMethod::Get,
            url,
            headers: self.headers(),
            body: None,
            purpose: Purpose::Service,
        }
    }

    pub fn post(&self, path: &str, body: &Value) -> HttpRequest {
        let mut request = self.get(path, &[]);
        request.headers.push(("content-type".into(), "application/json".into()));
        HttpRequest { method: HttpMethod::Post, body: Some(body.to_string()), ..request }
    }

    /// As few as possible, since any other can fail a CORS preflight. No key travels in an address.
    fn headers(&self) -> Vec<(String, String)> {
        let agent = user_agent(option_env!("SOURCEBOUND_CONTACT").unwrap_or_default());
        let fixed: &[_] = match self.service {
            Service::Anthropic => &[
                ("anthropic-version", ANTHROPIC_VERSION),
                ("anthropic-dangerous-direct-browser-access", "true"),
            ],
            // A web page may not set its own `user-agent`.
            Service::Wikipedia if self.network.http.host() == Host::CommandLine => {
                &[("user-agent", agent.as_str())]
            }
            Service::Wikipedia => &[("api-user-agent", agent.as_str())],
            Service::Jina | Service::JinaReader | Service::Brave => &[("accept", "application/json")],
            Service::Tavily | Service::TavilyReader if self.key.is_none() => {
                &[("x-tavily-access-mode", "keyless")]
            }
            _ => &[],
        };
        let (name, scheme) = match self.service {
            Service::Anthropic | Service::Serper => ("x-api-key", ""),
            Service::Gemini | Service::FactCheck => ("x-goog-api-key", ""),
            Service::Brave => ("x-subscription-token", ""),
            _ => ("authorization", "Bearer "),
        };
        let key = self.key.as_ref().map(|key| (name.to_owned(), format!("{scheme}{}", key.expose())));
        let workspace = self.workspace.clone().map(|id| ("anthropic-workspace-id".to_owned(), id));
        fixed
            .iter()
            .map(|&(name, value)| (name.to_owned(), value.to_owned()))
            .chain(key)
            .chain(workspace)
            .collect()
    }

    /// One attempt, up to the start of a successful reply. The caller limits the time.
    pub async fn open(&self, request: HttpRequest) -> Result<HttpResponse, Fault> {
        self.ready()?;
        let response = self.network.http.send(request).await.map_err(|failure| self.no_answer(failure))?;
        if (200..300).contains(&response.status) {
            return Ok(response);
        }
        let body = read_all(response.body, 1, &self.name()).await.unwrap_or_default();
        Err(self.fault(response.status, &response.headers, &String::from_utf8_lossy(&body)))
    }

    /// The whole of a reply that should be JSON and hold no error.
    pub async fn read_json(&self, response: HttpResponse) -> Result<Value, Fault> {
        let body = read_all(response.body, MAX_REPLY_MEGABYTES, &self.name()).await;
        let body = body.map_err(|failure| self.broke_off(failure))?;
        let json = serde_json::from_slice(&body).map_err(|_| self.not_understood())?;
        self.fault_within(&json).map_or(Ok(json), Err)
    }

    pub async fn json_once(&self, request: HttpRequest, limit: Duration) -> Result<Value, Fault> {
        let attempt = async { self.read_json(self.open(request).await?).await };
        let outcome = within(&*self.network.clock, limit, attempt).await;
        outcome.unwrap_or_else(|| Err(self.timed_out(limit, "Try again in a minute.").into()))
    }

    pub async fn json(&self, request: HttpRequest) -> Result<Value, Failure> {
        // These fetch whole pages before they answer.
        let is_slow = matches!(self.service.account(), Service::Jina | Service::Tavily | Service::OpenRouter);
        let limit = Duration::from_secs(if is_slow { 60 } else { 25 });
        let mut backoff = Backoff::new(RETRIES, &*self.network.clock);
        loop {
            match self.json_once(request.clone(), limit).await {
                Ok(json) => return Ok(json),
                Err(fault) => self.network.clock.sleep(backoff.after(&fault)?).await,
            }
        }
    }

    /// For services that leave out their list when nothing matched. Such a reply has one of `fields` or none at
    /// all, which tells it from JSON that a proxy sent in its place.
    pub async fn json_with(&self, request: HttpRequest, fields: &[&str]) -> Result<Value, Failure> {
        let reply = self.json(request).await?;
        let is_usual =
            |found: &Map<_, _>| found.is_empty() || fields.iter().any(|field| found.contains_key(*field));
        if reply.as_object().is_some_and(is_usual) { Ok(reply) } else { Err(self.not_understood()) }
    }

    pub fn ready(&self) -> Result<(), Failure> {
        match (self.problem.clone(), self.network.http.host(), self.service.key_variable()) {
            (_, Host::WebPage { .. }, _) if self.destination.needs_extension => Err(Failure::new(
                FailureKind::Unreachable,
                format!("{} does not answer web pages, so it needs the extension.", self.name()),
                "Use the Sourcebound extension, or switch this service off.",
            )),
            _ if self.service == Service::Browser => Err(Failure::new(
                FailureKind::BadInput,
                "The browser’s own model runs only in a browser.",
                "Choose another language model.",
            )),
            (Some(problem), Host::CommandLine, Some(variable)) if problem.kind == FailureKind::WrongKey => {
                Err(Failure { next_step: format!("Set {variable} to a valid key."), ..problem })
            }
            (problem, ..) => problem.map_or(Ok(()), Err),
        }
    }

    fn no_answer(&self, failure: Failure) -> Fault {
        let (name, Destination { host, local, .. }) = (self.name(), &self.destination);
        if !matches!(failure.kind, FailureKind::Offline | FailureKind::Unreachable) {
            return failure.into();
        }
        if failure.kind == FailureKind::Offline && !local {
            let cause = format!("This device is offline, so {host} cannot be reached.");
            return Failure::new(FailureKind::Offline, cause, "Reconnect, then try again.").into();
        }
        let place = if self.service == Service::OpenAiStyle { String::new() } else { format!(" at {host}") };
        let next_step = advice::for_no_answer(self.service, &self.network.http.host(), *local);
        let cause = format!("{name} could not be reached{place}.");
        Fault::new(Failure::new(FailureKind::Unreachable, cause, next_step), Again::Once)
    }

    /// The connection was lost part of the way through a reply.
    pub fn broke_off(&self, failure: Failure) -> Fault {
        match failure.kind {
            FailureKind::TooLarge => failure.into(),
            FailureKind::Offline => self.no_answer(failure),
            _ => self.unfinished(),
        }
    }

    pub fn unfinished(&self) -> Fault {
        let cause = format!("{} broke off in the middle of its reply.", self.name());
        Fault::new(
            Failure::new(FailureKind::Service, cause, "Check the connection and try again."),
            Again::Once,
        )
    }

    pub fn timed_out(&self, limit: Duration, next_step: &str) -> Failure {
        let cause = format!("{} gave no answer in {} seconds.", self.name(), limit.as_secs());
        Failure::new(FailureKind::Timeout, cause, next_step)
    }

    pub fn not_understood(&self) -> Failure {
        Failure::new(
            FailureKind::Service,
            format!("{} sent a reply that is not in its usual format.", self.name()),
            "Check its address in Settings, and that no sign-in page or bot check stands in the way.",
        )
    }
}

/// With the address at which Wikimedia can reach whoever deployed this copy.
fn user_agent(contact: &str) -> String {
    let name = concat!("Sourcebound/", env!("CARGO_PKG_VERSION"));
    let contact: String = contact.trim().chars().filter(|c| matches!(c, ' '..='~')).collect();
    if contact.is_empty() { name.to_owned() } else { format!("{name} ({contact})") }
}

pub fn header<'a>(headers: &'a [(String, String)], name: &str) -> Option<&'a str> {
    headers.iter().find(|(found, _)| found == name).map(|(_, value)| value.as_str())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_contact_joins_the_name_and_stays_within_its_header() {
        assert!(super::user_agent("desk@paper.test\r\nx: é").ends_with(" (desk@paper.testx: )"));
        assert!(!super::user_agent(" ").contains('('));
    }
}
