//! Reads a service's error reply: what it means for the user, and whether another attempt can help.

use std::time::Duration;

use serde_json::Value;
use sourcebound_ports::{Failure, FailureKind, Host};
use sourcebound_text::shorten;

use super::{
    Endpoint, advice,
    rate_limit::{asked_wait, tokens_a_minute},
};
use crate::{Role, Service};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Again {
    Never,
    /// A lost connection may be chance, but not twice.
    Once,
    Soon,
    After(Duration),
}

pub struct Fault {
    pub failure: Failure,
    pub again: Again,
    /// A refused request's error in lower case, to look for the names of parameters in. It may hold a key.
    pub objection: String,
    /// The account's allowance, where the error names it.
    pub tokens_a_minute: Option<u32>,
}

impl Fault {
    pub fn new(failure: Failure, again: Again) -> Self {
        Self { failure, again, objection: String::new(), tokens_a_minute: None }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::new(failure, Again::Never)
    }
}

#[rustfmt::skip]
const NO_CREDIT: &[&str] = &[
    "insufficient_quota", "credit_balance_exhausted", "usage_limit_exceeded", "spend_limit", "billing_error",
    "credit balance is too low", "not enough credits", "insufficient credits", "key limit exceeded",
    "insufficient balance", "insufficient_balance", "insufficient funds",
];
const DAILY_LIMIT: &[&str] = &["perday", "per-day", "per day"];
#[rustfmt::skip]
const WRONG_KEY: &[&str] = &[
    "api_key_invalid", "api key not valid", "invalid_api_key", "invalid api key", "authentication_error",
    "subscription_token_invalid", "unauthorized",
];
#[rustfmt::skip]
const TOO_LONG: &[&str] = &[
    "context_length", "context length", "context size", "context_size", "context window", "prompt is too long",
    "input token count", "input is too long", "reduce the length",
];
const MESSAGE_FIELDS: [&str; 8] = [
    "/error/message",
    "/error/info",
    "/error/detail",
    "/error",
    "/detail/error",
    "/detail",
    "/message",
    "/errMsg",
];
const QUOTED_CHARS: usize = 300;
/// Errors are short. Only the start of a long one is looked at.
const READ_CHARS: usize = 4_000;

impl Endpoint {
    /// The error that a reply or stream event with status 200 holds, if any.
    pub fn fault_within(&self, reply: &Value) -> Option<Fault> {
        let holder = [reply, &reply[0], &reply["choices"][0]].into_iter().find(|holder| {
            let error = &holder["error"];
            error.is_object() || error.as_str().is_some_and(|text| !text.is_empty())
        })?;
        let text = holder["error"].to_string();
        let status = match holder["error"]["code"].as_u64().and_then(|code| u16::try_from(code).ok()) {
            Some(code @ 400..600) => code,
            _ if text.contains("rate_limit") || text.contains("ratelimited") => 429,
            _ if text.contains("invalid_request") => 400,
            _ => 200,
        };
        Some(self.fault(status, &[], &holder.to_string()))
    }

    pub fn fault(&self, status: u16, headers: &[(String, String)], body: &str) -> Fault {
        use FailureKind as Kind;
        let parsed: Value = serde_json::from_str(body).unwrap_or_default();
        let json = parsed.get(0).unwrap_or(&parsed);
        let lower = body.chars().take(READ_CHARS).collect::<String>().to_lowercase();
        let says = |markers: &[&str]| markers.iter().any(|marker| lower.contains(marker));
        let later = asked_wait(headers, json, self.network.clock.now()).map_or(Again::Soon, Again::After);
        let is_model = self.service.role() == Role::LanguageModel;
        let keyless = self.service.account() == Service::Tavily && self.key.is_none();
        let host = self.network.http.host();
        let tokens_a_minute = tokens_a_minute(&lower);
        let origins;
        let (kind, again, what, next_step) = match (status, self.service, &host) {
            (401..=403 | 429 | 432 | 433, ..) if keyless => (
                Kind::RateLimited,
                Again::Never,
                "has no shared allowance left for use without a key",
                "Try again later, or add a free Tavily key in Settings.",
            ),
            _ if matches!(status, 402 | 432 | 433) || says(NO_CREDIT) => (
                Kind::NoCredit,
                Again::Never,
                "says that the account has no credit left",
                "Add credit or raise the spending limit there, then try again.",
            ),
            (401, ..) if says(&["cors"]) => (
                Kind::Service,
                Again::Never,
                "does not let this account call it from a browser (CORS)",
                "Use a key of another organisation, or the same models through OpenRouter.",
            ),
            (403, Service::Ollama, Host::WebPage { origin } | Host::Extension { origin }) => {
                origins = advice::ollama_origins(origin);
                (Kind::Service, Again::Never, "refuses requests from this page", origins.as_str())
            }
            (200, Service::Wikipedia, _) if says(&["missingtitle", "invalidtitle"]) => {
                (Kind::Unreadable, Again::Never, "has no such article", "Check the address.")
            }
            (403, Service::Searxng, _) => (
                Kind::Service,
                Again::Never,
                "refuses to answer in JSON",
                "Add json to search.formats in its settings.yml, and restart it.",
            ),
            (403, ..) if says(&["api_key_http_referrer_blocked", "requests from referer"]) => (
                Kind::WrongKey,
                Again::Never,
                "takes this key only from certain websites, and Sourcebound never says which site it is on",
                "In Google Cloud’s Credentials, set the key’s application restrictions to None, and restrict it \
                 by API instead.",
            ),
            (400, ..) if says(&["anthropic-workspace-id"]) => (
                Kind::WrongKey,
                Again::Never,
                "needs to know which workspace this key is for",
                "Copy the workspace’s ID from the Claude Console into Settings, under More options, or make a key \
                 inside one workspace.",
            ),
            // The service's own words are left out here, since they tend to repeat the key.
            _ if status == 401 || status < 500 && says(WRONG_KEY) => return self.wrong_key().into(),
            (429, ..) if says(DAILY_LIMIT) => (
                Kind::RateLimited,
                Again::Never,
                "says that today’s allowance is used up",
                "Try again tomorrow, or choose another model or plan.",
            ),
            // No wait helps, but the engine answers this kind by sending less.
            (413 | 429, ..) if tokens_a_minute.is_some() && says(&["too large"]) => (
                Kind::ContextTooSmall,
                Again::Never,
                "allows this account fewer tokens a minute than one request needs",
                "Choose a model with a higher limit, or another plan.",
            ),
            (429, ..) => {
                (Kind::RateLimited, later, "is limiting the rate of requests", "Wait a minute and try again.")
            }
            _ if is_model && (status == 413 || says(TOO_LONG)) => (
                Kind::ContextTooSmall,
                Again::Never,
                "says that the request is too long for the model’s context",
                "Give the model a larger context, or choose another model.",
            ),
            (300..=399, ..) => {
                (Kind::Service, Again::Never, "redirects elsewhere", "Put its final address in Settings.")
            }
            (404, ..) if is_model && says(&["model"]) => (
                Kind::Service,
                Again::Never,
                "does not offer that model",
                "Choose one from its list in Settings.",
            ),
            (404 | 405, ..) => {
                (Kind::Service, Again::Never, "has nothing at that address", "Check the address in Settings.")
            }
            (503 | 529, ..) => {
                (Kind::Service, later, "is overloaded or still starting", "Wait a minute and try again.")
            }
            (200 | 408 | 409 | 500.., ..) => {
                (Kind::Service, later, "reported an error of its own", "Try again in a minute.")
            }
            _ => (
                Kind::Service,
                Again::Never,
                "refused the request",
                if is_model { "Choose another model, or another provider." } else { "Use another service." },
            ),
        };
        let code = if status == 200 { String::new() } else { format!(" (HTTP {status})") };
        let cause = format!("{} {what}{code}.{}", self.name(), self.quote(message(json, body)));
        let objection =
            if kind == Kind::Service && matches!(status, 400 | 404 | 422) { lower } else { String::new() };
        Fault { failure: Failure::new(kind, cause, next_step), again, objection, tokens_a_minute }
    }

    fn wrong_key(&self) -> Failure {
        let what = if self.key.is_some() { "did not accept the key" } else { "asks for a key" };
        let next_step = match (self.network.http.host(), self.service.key_variable()) {
            (Host::CommandLine, Some(variable)) => format!("Set {variable} to a valid key."),
            _ => "Copy a valid key from the provider and paste it in Settings.".to_owned(),
        };
        Failure::new(FailureKind::WrongKey, format!("{} {what}.", self.name()), next_step)
    }

    /// A service's own words as a sentence to append, short and without the key.
    pub fn quote(&self, words: &str) -> String {
        let words = shorten(words, READ_CHARS);
        let words = self.key.as_ref().map(|key| key.redact(&words)).unwrap_or(words);
        if words.is_empty() { words } else { format!(" It said: “{}”", shorten(&words, QUOTED_CHARS)) }
    }
}

fn message<'a>(json: &'a Value, body: &'a str) -> &'a str {
    let is_plain_text = json.is_null() && !body.trim_start().starts_with('<');
    let field = MESSAGE_FIELDS.iter().find_map(|field| json.pointer(field)?.as_str());
    field.unwrap_or(if is_plain_text { body } else { "" })
}
