//! Asks the language model, within the user's caps and the model's context, and never twice for the same.

mod agents;
mod budget;
mod prompt;
mod reply;
mod side;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

pub use agents::{Agents, all};
pub use budget::Budget;
use futures::lock::Mutex;
pub use prompt::{Prompt, passage_line};
pub use reply::PassageLabel;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
pub use side::SideReply;
use sourcebound_ports::{ChatNotice, ChatRequest, Failure, FailureKind, LanguageModel, Timestamp};
use sourcebound_report::{Credit, Event, Wait};

use crate::{Options, journal::Journal};

/// An agent: input to request, and reply to checked value.
pub trait Question {
    type Reply: DeserializeOwned + JsonSchema;
    type Answer;

    fn prompt(&self) -> Prompt;
    /// The error is told to the model, which gets one more try.
    fn check(&self, reply: Self::Reply) -> Result<Self::Answer, String>;
}

pub struct Answered<T> {
    pub answer: T,
    /// How many items of the material the model had room for.
    pub seen: usize,
    /// The model that answered, which for a recalled reply need not be the one in use now.
    pub model: String,
}

pub struct Asker {
    model: Rc<dyn LanguageModel>,
    budget: Rc<Budget>,
    journal: Rc<Journal>,
    /// How many calls are sitting out a wait that the service asked for.
    waits: Cell<u32>,
    /// Holds the timeout of an earlier turn, which the calls behind it do not wait for again.
    one_at_a_time: Option<Mutex<Option<Failure>>>,
}

impl Asker {
    pub fn new(
        model: Rc<dyn LanguageModel>,
        options: &Options,
        budget: Rc<Budget>,
        journal: Rc<Journal>,
    ) -> Self {
        Self {
            model,
            budget,
            journal,
            waits: Cell::new(0),
            one_at_a_time: options.ablations.as_published.then(Mutex::default),
        }
    }

    /// For a question that belongs to no check.
    pub fn alone(model: Rc<dyn LanguageModel>) -> Self {
        let options = Options::default();
        let journal = Rc::new(Journal::new(Vec::new(), || Timestamp::UNIX_EPOCH, |_| {}));
        let budget = Rc::new(Budget::new(options.preferences.caps.clone(), journal.clone()));
        Self::new(model, &options, budget, journal)
    }

    pub async fn ask<Q: Question>(&self, question: &Q) -> Result<Q::Answer, Failure> {
        Ok(self.ask_in_full(question).await?.answer)
    }

    pub async fn ask_in_full<Q: Question>(&self, question: &Q) -> Result<Answered<Q::Answer>, Failure> {
        let read = |text: &str| question.check(reply::parse(text)?);
        self.converse(&question.prompt(), Some(reply::schema::<Q::Reply>()), &read, &|_| {}).await
    }

    /// Asks for prose. `show` gets the whole text so far as it streams in.
    pub async fn write<T>(
        &self,
        prompt: &Prompt,
        read: &dyn Fn(&str) -> Result<T, String>,
        show: &dyn Fn(&str),
    ) -> Result<T, Failure> {
        Ok(self.converse(prompt, None, read, show).await?.answer)
    }

    async fn converse<T>(
        &self,
        prompt: &Prompt,
        schema: Option<serde_json::Value>,
        read: &dyn Fn(&str) -> Result<T, String>,
        show: &dyn Fn(&str),
    ) -> Result<Answered<T>, Failure> {
        let mut context = self.model.context_tokens(prompt.tier).await;
        let mut request = prompt.fit(context, schema.as_ref())?;
        let mut complaint: Option<String> = None;
        let mut shrinks_left = 3;
        loop {
            if let Some(recalled) = self.journal.recall(&request)
                && let Ok(answer) = read(&recalled.reply)
            {
                return Ok(self.credit(answer, &request, recalled.by));
            }
            let mut attempt = request.clone();
            if let Some(complaint) = &complaint {
                attempt.system += &format!("\nYour last reply could not be used. {complaint} Keep it short.");
            }
            let failure = match self.call(&attempt, show).await {
                Ok(reply) => match read(&reply) {
                    Ok(answer) => {
                        self.journal.remember(&request, reply, self.model.name());
                        return Ok(self.credit(answer, &request, self.model.name()));
                    }
                    Err(problem) => unusable(prompt.agent, &problem),
                },
                Err(failure) => failure,
            };
            match failure.kind {
                FailureKind::UnusableReply if complaint.is_none() => complaint = Some(failure.cause),
                FailureKind::ContextTooSmall if shrinks_left > 0 => {
                    shrinks_left -= 1;
                    context = prompt::tokens_of(&request).min(context) * 2 / 3;
                    request = prompt.fit(context, schema.as_ref()).map_err(|_| failure)?;
                }
                _ => return Err(failure),
            }
        }
    }

    fn credit<T>(&self, answer: T, request: &ChatRequest, model: String) -> Answered<T> {
        self.journal.emit(Event::Credited(Credit {
            agent: prompt::agent_named(request.agent),
            model: model.clone(),
        }));
        Answered { answer, seen: prompt::material_in(request), model }
    }

    async fn call(&self, request: &ChatRequest, show: &dyn Fn(&str)) -> Result<String, Failure> {
        let mut turn = match &self.one_at_a_time {
            Some(turns) => Some(turns.lock().await),
            None => None,
        };
        if let Some(Some(timeout)) = turn.as_deref() {
            return Err(timeout.clone());
        }
        let permit = self.budget.permit(prompt::tokens_of(request)).await?;
        let streamed = RefCell::new(String::new());
        let notify = |notice| match notice {
            ChatNotice::Text(more) => {
                streamed.borrow_mut().push_str(&more);
                show(&streamed.borrow());
            }
            ChatNotice::Retrying { reason } => {
                streamed.borrow_mut().clear();
                self.journal.note(prompt::agent_named(request.agent), format!("{reason} Trying again."));
            }
            ChatNotice::Waiting { cause, seconds } => {
                self.waits.update(|waits| waits + 1);
                self.journal.emit(Event::Waiting(Some(Wait { cause, seconds })));
            }
            ChatNotice::Waited => {
                self.waits.update(|waits| waits.saturating_sub(1));
                if self.waits.get() == 0 {
                    self.journal.emit(Event::Waiting(None));
                }
            }
            ChatNotice::Spent(usage) => permit.spend(usage),
        };
        let reply = self.model.chat(request, &notify).await;
        if let Some(turn) = turn.as_deref_mut() {
            *turn = reply.as_ref().err().filter(|failure| failure.kind == FailureKind::Timeout).cloned();
        }
        reply
    }
}

fn unusable(agent: &str, problem: &str) -> Failure {
    Failure::new(
        FailureKind::UnusableReply,
        format!("The model's reply to the {} step was unusable: {problem}.", agent.replace('_', " ")),
        "Press Retry, or choose a stronger model in Settings.",
    )
}
