use std::{cell::RefCell, rc::Rc, time::Duration};

use async_trait::async_trait;
use futures::lock::Mutex;
use sourcebound_ports::{ChatNotice, ChatRequest, Failure, FailureKind, LanguageModel, Tier};

use super::{
    concession::Concession,
    model::Model,
    profile::Profile,
    receive::{BE_PATIENT, receive},
    reply::{Ending, Reply},
    wire::Call,
};
use crate::{
    Connections, Service,
    transport::{Again, Backoff, Endpoint, Fault, Network, within},
};

const RETRIES: usize = 4;
/// The silence allowed before a reply starts, in which a server may load a model and read the prompt.
const HOSTED_WAIT_SECONDS: u32 = 120;
const LOCAL_WAIT_SECONDS: u32 = 300;
/// One attempt may take this many waits in all, however steadily it trickles.
const WAITS_PER_ATTEMPT: u32 = 6;
/// Stands for the context of a model that cannot be called.
const ANY_CONTEXT: u32 = 16_000;

pub struct Client {
    endpoint: Endpoint,
    /// The small model, then the strong one where that is another.
    models: Vec<Model>,
    chosen_context: Option<u32>,
    chosen_wait: Option<u32>,
    retries: usize,
    /// A local server takes requests in turn, and time in its queue would count as silence.
    turn: Mutex<()>,
    /// How many calls have timed out for good, and the last failure. The calls that were queued behind one
    /// fail with it, and any made later try afresh.
    timeouts: RefCell<Option<(u32, Failure)>>,
}

impl Client {
    pub fn new(connections: &Connections, service: Service, network: Network) -> Self {
        let connection = connections.get(service).cloned().unwrap_or_default();
        let mut names = vec![connection.model.trim(), connection.strong_model.trim()];
        names.retain(|name| !name.is_empty());
        names.dedup();
        Self {
            endpoint: Endpoint::new(connections, service, network),
            models: names.into_iter().map(|name| Model { name: name.into(), ..Model::default() }).collect(),
            chosen_context: connection.context_tokens.filter(|&tokens| tokens > 0),
            chosen_wait: connection.wait_seconds.filter(|&seconds| seconds > 0),
            retries: RETRIES,
            turn: Mutex::new(()),
            timeouts: RefCell::default(),
        }
    }

    /// For a call that a person is watching.
    pub fn with_one_retry(self) -> Self {
        Self { retries: 1, ..self }
    }

    pub fn distinct_tiers(&self) -> &'static [Tier] {
        if self.models.len() > 1 { &[Tier::Small, Tier::Strong] } else { &[Tier::Small] }
    }

    async fn model(&self, tier: Tier) -> Result<(&Model, Rc<Profile>), Failure> {
        self.endpoint.ready()?;
        let model = if tier == Tier::Strong { self.models.last() } else { self.models.first() };
        let model = model.ok_or_else(|| {
            let cause = format!("No model of {} has been chosen.", self.endpoint.service.name());
            Failure::new(FailureKind::BadInput, cause, "Choose one in Settings.")
        })?;
        let mut known = model.profile.lock().await;
        let profile = match known.take() {
            Some(profile) => profile,
            None => {
                Rc::new(Profile::discover(self.endpoint.clone(), &model.name, self.chosen_context).await?)
            }
        };
        Ok((model, known.insert(profile).clone()))
    }

    async fn attempt(
        &self,
        call: &Call<'_>,
        reply: &mut Reply,
        notify: &dyn Fn(ChatNotice),
    ) -> Result<(), Fault> {
        let is_local = call.profile.dialect.is_model_server();
        let known = self.timeouts.borrow().as_ref().map_or(0, |(count, _)| *count);
        let _turn = if is_local { Some(self.turn.lock().await) } else { None };
        if let Some((_, failure)) = self.timeouts.borrow().clone().filter(|(count, _)| *count > known) {
            return Err(failure.into());
        }
        let usual_wait = if is_local { LOCAL_WAIT_SECONDS } else { HOSTED_WAIT_SECONDS };
        let wait = Duration::from_secs(self.chosen_wait.unwrap_or(usual_wait).into());
        let limit = wait * WAITS_PER_ATTEMPT;
        let outcome = within(&*self.endpoint.network.clock, limit, receive(call, wait, reply, notify)).await;
        let outcome = outcome.unwrap_or_else(|| {
            let cause =
                format!("{} was still writing after {} seconds.", call.profile.model, limit.as_secs());
            Err(Failure::new(FailureKind::Timeout, cause, BE_PATIENT).into())
        });
        if let Err(Fault { failure, again: Again::Never, .. }) = &outcome
            && failure.kind == FailureKind::Timeout
        {
            self.timeouts.replace(Some((known + 1, failure.clone())));
        }
        outcome
    }

    /// The text of a reply that ended well.
    fn accept(&self, call: &Call, reply: Reply) -> Result<String, Fault> {
        use FailureKind::{ContextTooSmall, Refused, UnusableReply};
        let ending = if reply.refusal.is_empty() { reply.ending } else { Some(Ending::Refused) };
        let used = reply.input_tokens.unwrap_or(0) + reply.output_tokens.unwrap_or(0);
        let fills_context = used + 1 >= call.profile.context.into();
        let refusal = self.endpoint.quote(&reply.refusal);
        let has_reasoning = reply.content.hidden_bytes() > 0;
        let text = reply.into_answer(call.request);
        let (kind, again, what) = match ending {
            None => return Err(self.endpoint.unfinished()),
            Some(Ending::Complete) if !text.is_empty() => return Ok(text),
            Some(Ending::Complete) if has_reasoning => {
                (UnusableReply, Again::Never, "sent reasoning but no answer")
            }
            Some(Ending::Complete) => (UnusableReply, Again::Never, "sent an empty reply"),
            Some(Ending::Cut) if !fills_context => {
                (UnusableReply, Again::Never, "was cut off by the token limit before it finished")
            }
            Some(Ending::Cut | Ending::ContextFull) => {
                (ContextTooSmall, Again::Never, "ran out of context before it finished")
            }
            Some(Ending::Refused) => (Refused, Again::Never, "refused to answer"),
            Some(Ending::Failed) => (UnusableReply, Again::Once, "stopped with an error before it finished"),
        };
        let cause = format!("The model {} {what}.{refusal}", call.profile.model);
        Err(Fault::new(Failure::new(kind, cause, "Try again, or choose another model."), again))
    }
}

#[async_trait(?Send)]
impl LanguageModel for Client {
    fn name(&self) -> String {
        let names: Vec<_> = self.models.iter().map(|model| model.name.as_str()).collect();
        match self.endpoint.service.name() {
            provider if names.is_empty() => provider.to_owned(),
            provider => format!("{} ({provider})", names.join(" and ")),
        }
    }

    async fn context_tokens(&self, tier: Tier) -> u32 {
        // What is wrong with the set-up is for `chat` to report, so the prompt must not seem too long first.
        let usable =
            |(model, profile): (&Model, Rc<Profile>)| model.context(&profile) - model.room_to_think(&profile);
        self.model(tier).await.map_or(ANY_CONTEXT, usable)
    }

    async fn chat(&self, request: &ChatRequest, notify: &dyn Fn(ChatNotice)) -> Result<String, Failure> {
        let (model, profile) = self.model(request.tier).await?;
        let clock = &*self.endpoint.network.clock;
        let mut backoff = Backoff::new(self.retries, clock);
        let mut turn = None;
        loop {
            if turn.is_none() && model.tokens_a_minute.get().is_some() {
                turn = Some(model.turn.lock().await);
            }
            let concessions = model.concessions.borrow().clone();
            let call = Call {
                request,
                profile: &profile,
                room_to_think: model.room_to_think(&profile),
                concessions,
            };
            let mut reply = Reply::default();
            let received = self.attempt(&call, &mut reply, notify).await;
            if let Some(usage) = reply.usage(request, profile.prices) {
                notify(ChatNotice::Spent(usage));
            }
            if reply.ending == Some(Ending::Cut) && reply.was_spent_thinking(request.reply_tokens) {
                model.thinks_at_length.set(true);
                if model.room_to_think(&profile) > call.room_to_think
                    && !call.concedes(Concession::NoRoomToThink)
                {
                    notify(ChatNotice::Retrying {
                        reason: "The reply was cut off, so it gets more room.".into(),
                    });
                    continue;
                }
            }
            let fault = match received.and_then(|()| self.accept(&call, reply)) {
                Ok(text) => return Ok(text),
                Err(fault) if model.concede(&call, &fault.objection) => continue,
                Err(fault) => fault,
            };
            model.tokens_a_minute.update(|known| fault.tokens_a_minute.or(known));
            let asks_less_now = model.room_to_think(&profile) < call.room_to_think;
            if fault.failure.kind == FailureKind::ContextTooSmall && asks_less_now {
                continue;
            }
            let wait = backoff.after(&fault)?;
            let (cause, seconds) = (fault.failure.cause, wait.as_secs_f64().ceil() as u64);
            notify(ChatNotice::Retrying { reason: format!("{cause} Waiting {seconds} s.") });
            notify(ChatNotice::Waiting { cause, seconds });
            clock.sleep(wait).await;
            notify(ChatNotice::Waited);
        }
    }
}
