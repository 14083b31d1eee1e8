//! The language model that a browser has built in. Only a window can call it, so each call goes through the page.

use std::{cell::Cell, rc::Rc, time::Duration};

use async_trait::async_trait;
use futures::{StreamExt, stream::LocalBoxStream};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sourcebound_ports::{ChatNotice, ChatRequest, Clock, Failure, FailureKind, LanguageModel, Tier, Usage};

use super::reply::BYTES_PER_TOKEN;
use crate::{Service, transport::within};

/// The silence allowed, in which the browser may load its model and read the prompt.
const WAIT: Duration = Duration::from_secs(180);
/// Stands for a window that is not known. It also bounds one that the browser calls endless.
const LARGEST_CONTEXT: u32 = 32_768;
/// The API has no limit on a reply, and a small model may loop. It is stopped at this many times its room.
const OVERRUN: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BrowserCall {
    /// Answered by `Context`.
    Measure,
    /// Answered by any number of `Text`, then `Done`. Each has a session of its own, so none remembers another.
    Prompt { system: String, user: String, schema: Option<Value> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BrowserEvent {
    Context(u32),
    Text(String),
    Done,
    /// The browser has no such model, or has yet to download it.
    Missing,
    /// An exception of the API.
    Threw {
        name: String,
        message: String,
    },
}

#[async_trait(?Send)]
pub trait BrowserLink {
    /// Waits until the model is free, since time in its queue would count as silence. Dropping the stream ends
    /// the call.
    async fn call(&self, call: BrowserCall) -> LocalBoxStream<'_, BrowserEvent>;
}

pub struct BrowserModel {
    link: Rc<dyn BrowserLink>,
    clock: Rc<dyn Clock>,
    context: Cell<Option<u32>>,
    /// Calls that were queued behind one that timed out do not each wait as long.
    has_timed_out: Cell<bool>,
}

impl BrowserModel {
    pub fn new(link: Rc<dyn BrowserLink>, clock: Rc<dyn Clock>) -> Self {
        Self { link, clock, context: Cell::default(), has_timed_out: Cell::default() }
    }

    async fn next(&self, events: &mut LocalBoxStream<'_, BrowserEvent>) -> Option<BrowserEvent> {
        if self.has_timed_out.get() {
            return None;
        }
        let event = within(&*self.clock, WAIT, events.next()).await.flatten();
        self.has_timed_out.set(event.is_none());
        event
    }

    /// The text so far, and the event that ended it.
    async fn prompt(
        &self,
        request: &ChatRequest,
        schema: Option<Value>,
        notify: &dyn Fn(ChatNotice),
    ) -> (String, Option<BrowserEvent>) {
        let call = BrowserCall::Prompt { system: request.system.clone(), user: request.user.clone(), schema };
        let mut events = self.link.call(call).await;
        let room = request.reply_tokens as usize * BYTES_PER_TOKEN * OVERRUN;
        let mut text = String::new();
        loop {
            match self.next(&mut events).await {
                Some(BrowserEvent::Text(more)) if text.len() + more.len() <= room => {
                    text.push_str(&more);
                    notify(ChatNotice::Text(more));
                }
                last => return (text, last),
            }
        }
    }
}

#[async_trait(?Send)]
impl LanguageModel for BrowserModel {
    fn name(&self) -> String {
        "The browser’s built-in model".to_owned()
    }

    /// What is wrong with the model is for `chat` to report.
    async fn context_tokens(&self, _: Tier) -> u32 {
        if self.context.get().is_none()
            && let Some(BrowserEvent::Context(tokens)) =
                self.next(&mut self.link.call(BrowserCall::Measure).await).await
        {
            self.context.set(Some(tokens));
        }
        self.context.get().map_or(LARGEST_CONTEXT, |tokens| tokens.min(LARGEST_CONTEXT))
    }

    async fn chat(&self, request: &ChatRequest, notify: &dyn Fn(ChatNotice)) -> Result<String, Failure> {
        let (mut text, mut last) = self.prompt(request, request.schema.clone(), notify).await;
        // A browser may not know every keyword of a schema. The prompt describes the form as well.
        let is_unsupported =
            matches!(&last, Some(BrowserEvent::Threw { name, .. }) if name == "NotSupportedError");
        if is_unsupported && text.is_empty() && request.schema.is_some() {
            (text, last) = self.prompt(request, None, notify).await;
        }
        if !text.is_empty() {
            let tokens = |bytes: usize| bytes.div_ceil(BYTES_PER_TOKEN) as u64;
            let input_tokens = tokens(request.system.len() + request.user.len());
            notify(ChatNotice::Spent(Usage {
                calls: 1,
                input_tokens,
                output_tokens: tokens(text.len()),
                dollars: None,
            }));
        }
        match last {
            Some(BrowserEvent::Done) if !text.trim().is_empty() => Ok(text.trim().to_owned()),
            last => Err(BrowserEvent::failure(last)),
        }
    }
}

impl BrowserEvent {
    /// Why a call that ended with this event, or in silence, gave no reply.
    pub fn failure(last: Option<Self>) -> Failure {
        use FailureKind as Kind;
        let (kind, what) = match last {
            None => (Kind::Timeout, format!("gave no answer in {} seconds.", WAIT.as_secs())),
            Some(Self::Missing) => {
                return Failure::new(
                    Kind::Model,
                    format!("{} is not on this device.", Service::Browser.name()),
                    "Press Test in Settings to download it, or choose another model there.",
                );
            }
            Some(Self::Text(_)) => (Kind::UnusableReply, "went on past the room for its reply.".into()),
            Some(Self::Done | Self::Context(_)) => (Kind::UnusableReply, "sent an empty reply.".into()),
            Some(Self::Threw { name, message }) => {
                let (kind, what) = match name.as_str() {
                    "QuotaExceededError" => {
                        (Kind::ContextTooSmall, "has too small a context for the request")
                    }
                    "NotReadableError" | "NotSupportedError" => (Kind::Refused, "declined to answer"),
                    "SyntaxError" => (Kind::UnusableReply, "could not keep to the form asked for"),
                    "NetworkError" => (Kind::Model, "did not download"),
                    _ => (Kind::Model, "failed"),
                };
                (kind, format!("{what}. The browser said: “{message}”"))
            }
        };
        Failure::new(
            kind,
            format!("{} {what}", Service::Browser.name()),
            "Try again, or choose another model.",
        )
    }
}
