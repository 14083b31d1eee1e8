//! Each wire format is two plain functions: a call to a request, and an event into the reply. A whole body is
//! read as one event, since some servers answer a request for a stream with one.

mod anthropic;
mod gemini;
mod ollama;
mod openai;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sourcebound_ports::{ChatRequest, HttpRequest};

use super::{concession::Concession, profile::Profile, reply::Reply};
use crate::Service;

/// Low, so that verdicts repeat, but not zero, at which small models loop.
const TEMPERATURE: f64 = 0.2;
const BOUNDS: [&str; 4] = ["minLength", "maxLength", "minItems", "maxItems"];

/// One attempt at a request.
#[derive(Clone)]
pub struct Call<'a> {
    pub request: &'a ChatRequest,
    pub profile: &'a Profile,
    pub room_to_think: u32,
    pub concessions: BTreeSet<Concession>,
}

impl Call<'_> {
    pub fn to_http(&self) -> HttpRequest {
        let (path, mut body) = match self.profile.dialect {
            Service::Anthropic => anthropic::request(self),
            Service::Gemini => gemini::request(self),
            Service::Ollama => ollama::request(self),
            _ => openai::request(self),
        };
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|_, value| !value.is_null());
        }
        self.profile.endpoint.post(&path, &body)
    }

    pub fn absorb(&self, event: &Value, reply: &mut Reply) {
        match self.profile.dialect {
            Service::Anthropic => anthropic::absorb(event, reply),
            Service::Gemini => gemini::absorb(event, reply),
            Service::Ollama => ollama::absorb(event, reply),
            _ => openai::absorb(event, reply),
        }
    }

    /// `value`, unless the service has refused it. A null field is left out of the request.
    fn unless(&self, concession: Concession, value: impl Into<Value>) -> Value {
        if self.concedes(concession) { Value::Null } else { value.into() }
    }

    pub fn concedes(&self, concession: Concession) -> bool {
        self.concessions.contains(&concession)
    }

    pub fn max_tokens(&self) -> u32 {
        self.request.reply_tokens
            + if self.concedes(Concession::NoRoomToThink) { 0 } else { self.room_to_think }
    }

    /// Limits on lengths keep a small local model from running on. Hosted services tend to refuse them.
    fn schema(&self) -> Option<Value> {
        let mut schema = self.request.schema.clone().filter(|_| !self.concedes(Concession::NoSchema))?;
        if self.profile.is_hosted() || self.concedes(Concession::NoBounds) {
            remove_bounds(&mut schema);
        }
        Some(schema)
    }

    fn wants_json(&self) -> bool {
        self.request.schema.is_some() && !self.concedes(Concession::NoJsonMode)
    }

    fn streams(&self) -> bool {
        // Groq does not stream structured output.
        !(self.concedes(Concession::NoStream) || self.profile.dialect == Service::Groq && self.wants_json())
    }

    /// The system prompt, where the model takes one, and the user's turn.
    fn prompts(&self) -> (Option<&str>, String) {
        let ChatRequest { system, user, .. } = self.request;
        if self.concedes(Concession::NoSystemPrompt) {
            return (None, format!("{system}\n\n{user}"));
        }
        (Some(system), user.clone())
    }

    fn messages(&self) -> Vec<Value> {
        let (system, user) = self.prompts();
        let system = system.map(|system| json!({"role": "system", "content": system}));
        system.into_iter().chain([json!({"role": "user", "content": user})]).collect()
    }
}

fn remove_bounds(schema: &mut Value) {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|keyword, value| !(BOUNDS.contains(&keyword.as_str()) && value.is_number()));
        keywords.values_mut().for_each(remove_bounds);
    }
}
