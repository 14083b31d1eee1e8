//! One check in this tab: its record, and the run that is adding to it.
//!
//! A check runs whether or not it is on the screen, and is saved as it goes.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use futures::{
    FutureExt, StreamExt,
    channel::{mpsc, oneshot},
    future::{AbortHandle, AbortRegistration, Abortable, Shared},
};
use leptos::prelude::*;
use sourcebound_engine_protocol::consent;
use sourcebound_ports::Document;
use sourcebound_providers::{Connections, Destination, Service};
use sourcebound_report::{Command, Correction, Event, Recipient, Record, Report, Status, Task};
use wasm_bindgen_futures::spawn_local;

use crate::{
    browser::{
        engine,
        history::{self, Id, Writer},
    },
    route::Route,
    samples, settings,
};

/// A cheap handle. All handles with one id share their state.
#[derive(Clone)]
pub struct Check(Arc<Inner>);

struct Inner {
    id: Id,
    record: ArcRwSignal<Record>,
    turn: ArcRwSignal<Option<Turn>>,
    refusal: ArcRwSignal<Option<String>>,
    question: ArcRwSignal<Option<Question>>,
    /// Kept for a retry, since a check that stops before its first event has nothing to resume from.
    start: ArcStoredValue<Option<Start>>,
}

#[derive(Clone)]
struct Start {
    task: Task,
    documents: Vec<Arc<Document>>,
    /// The only services that it may begin with. `None` for all that are switched on.
    within: Option<Vec<Recipient>>,
}

/// An action that waits for the user's word on services that the report has not used.
struct Question {
    action: Action,
    destinations: Vec<Destination>,
    /// Dropped with the question, which wakes whoever waits for its answer.
    waiting: Vec<oneshot::Sender<()>>,
}

#[derive(Clone, Copy)]
pub enum Answer {
    Allow,
    GoWithout,
    Cancel,
}

/// One action's time at the record. Actions take turns, and a new one cancels the one before.
#[derive(Clone)]
struct Turn {
    abort: AbortHandle,
    over: Shared<oneshot::Receiver<()>>,
}

#[derive(Clone)]
enum Action {
    /// Begins the check, or goes on with it.
    Run,
    Correct(Correction),
    /// An event that needs nothing of the engine.
    Append(Event),
}

thread_local! {
    static ALIVE: RefCell<Vec<Weak<Inner>>> = RefCell::default();
    /// Holds the check that was opened last, so that its screen need not load it.
    static OPENED: RefCell<Option<Check>> = RefCell::default();
}

impl Check {
    /// Starts a check without showing it. It goes on even if every handle is dropped.
    pub fn start(id: Id, task: Task, documents: Vec<Arc<Document>>) -> Self {
        let check = Self::of(id, Record::default());
        check.begin(task, documents);
        check
    }

    /// For a check that has no task yet, though its log may hold attempts that stopped before they began.
    pub fn begin(&self, task: Task, documents: Vec<Arc<Document>>) {
        let within = samples::is_sample(&task).then(Vec::new);
        self.0.start.set_value(Some(Start { task, documents, within }));
        self.resume();
    }

    /// Starts another check, which tells no service that this one may not. The browser's own model tells nobody.
    pub fn start_another(&self, task: Task, documents: Vec<Arc<Document>>) -> Self {
        let mut within = self.with_record(|record| record.report().allowed.clone());
        within.push(consent::recipient(&Connections::none().destination(Service::Browser)));
        let check = Self::of(Id::new(), Record::default());
        check.0.start.set_value(Some(Start { task, documents, within: Some(within) }));
        check.resume();
        check
    }

    /// The check with this id if the tab already holds it, and otherwise one made from `record`.
    pub fn of(id: Id, record: Record) -> Self {
        Self::held(&id).unwrap_or_else(|| {
            let inner = Arc::new(Inner {
                id,
                record: ArcRwSignal::new(record),
                turn: ArcRwSignal::default(),
                refusal: ArcRwSignal::default(),
                question: ArcRwSignal::default(),
                start: ArcStoredValue::default(),
            });
            ALIVE.with_borrow_mut(|alive| {
                alive.retain(|check| check.strong_count() > 0);
                alive.push(Arc::downgrade(&inner));
            });
            Self(inner)
        })
    }

    pub fn held(id: &Id) -> Option<Self> {
        ALIVE
            .with_borrow(|alive| alive.iter().filter_map(Weak::upgrade).find(|check| check.id == *id))
            .map(Self)
    }

    /// The checks that this tab is working on.
    pub fn running() -> Vec<Self> {
        let alive = ALIVE.with_borrow(|alive| alive.iter().filter_map(Weak::upgrade).collect::<Vec<_>>());
        alive.into_iter().filter(|check| check.turn.read_untracked().is_some()).map(Self).collect()
    }

    pub fn id(&self) -> &Id {
        &self.0.id
    }

    /// Reactive.
    pub fn with<T>(&self, read: impl FnOnce(&Report) -> T) -> T {
        read(self.0.record.read().report())
    }

    /// Not reactive.
    pub fn with_record<T>(&self, read: impl FnOnce(&Record) -> T) -> T {
        read(&self.0.record.read_untracked())
    }

    /// Whether this tab is working on it. Reactive.
    pub fn is_running(&self) -> bool {
        self.0.turn.read().is_some()
    }

    /// Why the last action was not taken. Reactive.
    pub fn refusal(&self) -> Option<String> {
        self.0.refusal.get()
    }

    /// Whether a reload, a crash or another tab has left it unfinished. Reactive.
    pub fn is_cut_off(&self) -> bool {
        !self.is_running() && self.with(|report| report.status == Status::Running)
    }

    pub async fn stopped(&self) {
        while let Some(turn) = self.0.turn.get_untracked() {
            let _ = turn.over.await;
        }
    }

    /// The services that are switched on and that this check may use.
    pub fn connections(&self) -> Connections {
        self.with_record(|record| {
            consent::limited_to(untrack(settings::connections), &record.report().allowed)
        })
    }

    /// Lets go of the check that was opened last, so that it does not outlive its deletion.
    pub fn close() {
        OPENED.set(None);
    }

    /// Shows its report.
    pub fn open(&self) {
        OPENED.set(Some(self.clone()));
        Route::Report(self.id().clone()).go();
    }

    /// Goes on after a failure, a cancel or a reload, with the services that it is allowed.
    pub fn resume(&self) {
        self.take_turn(Action::Run, Vec::new());
    }

    /// Goes on once the user has had their say on any other service that is switched on.
    pub fn retry(&self) {
        self.ask_first(Action::Run);
    }

    /// Goes on with every service that is switched on, for a button that has them listed beside it.
    pub fn retry_with_services_shown(&self) {
        self.take_turn(Action::Run, self.to_ask_about(&Action::Run));
    }

    pub fn correct(&self, correction: Correction) {
        self.ask_first(Action::Correct(correction));
    }

    /// As `correct`, and tells in the end whether the correction stands. Unless it `may_ask`, it goes without
    /// other services.
    pub async fn correct_and_wait(&self, correction: Correction, may_ask: bool) -> bool {
        self.stopped().await;
        let decisions = || self.with_record(|record| record.report().decisions.len());
        let before = decisions();
        if may_ask {
            self.correct(correction)
        } else {
            self.take_turn(Action::Correct(correction), Vec::new())
        }
        let (waiter, answered) = oneshot::channel();
        self.0
            .question
            .write_untracked()
            .iter_mut()
            .zip([waiter])
            .for_each(|(asked, waiter)| asked.waiting.push(waiter));
        let _ = answered.await;
        self.stopped().await;
        decisions() > before
    }

    pub fn undo(&self) {
        self.take_turn(Action::Append(Event::Undone), Vec::new());
    }

    pub fn redo(&self) {
        self.take_turn(Action::Append(Event::Redone), Vec::new());
    }

    /// Gives up the correction that could not be carried out.
    pub fn dismiss(&self) {
        self.take_turn(Action::Append(Event::Dismissed), Vec::new());
    }

    /// The services that an action would use if the user agreed. Reactive.
    pub fn question(&self) -> Option<Vec<Destination>> {
        self.0.question.read().as_ref().map(|question| question.destinations.clone())
    }

    pub fn answer(&self, answer: Answer) {
        let Some(Question { action, destinations, .. }) = self.0.question.write().take() else { return };
        match answer {
            Answer::Allow => self.take_turn(action, destinations),
            Answer::GoWithout => self.take_turn(action, Vec::new()),
            Answer::Cancel => {}
        }
    }

    pub fn cancel(&self) {
        if let Some(turn) = self.0.turn.get_untracked() {
            turn.abort.abort();
        }
    }

    /// Takes in what another tab has added.
    pub async fn refresh(&self) {
        if let Ok(stored) = history::load(self.id()).await
            && self.with_record(|record| record.log().len() < stored.log().len())
        {
            self.0.record.set(stored);
        }
    }

    fn to_ask_about(&self, action: &Action) -> Vec<Destination> {
        let correction = if let Action::Correct(correction) = action { Some(correction) } else { None };
        let connections = untrack(settings::connections);
        self.with_record(|record| consent::to_ask_about(&connections, record.report(), correction))
    }

    fn ask_first(&self, action: Action) {
        match self.to_ask_about(&action) {
            others if others.is_empty() => self.take_turn(action, others),
            destinations => self.0.question.set(Some(Question { action, destinations, waiting: Vec::new() })),
        }
    }

    fn take_turn(&self, action: Action, agreed: Vec<Destination>) {
        self.cancel();
        self.0.question.set(None);
        let before = self.0.turn.get_untracked();
        let (abort, aborted) = AbortHandle::new_pair();
        let (end, over) = oneshot::channel::<()>();
        let over = over.shared();
        self.0.turn.set(Some(Turn { abort, over: over.clone() }));
        let check = self.clone();
        spawn_local(async move {
            if let Some(before) = before {
                let _ = before.over.await;
            }
            check.0.refusal.set(None);
            if let Err(refusal) = check.act(action, &agreed, aborted).await {
                check.0.refusal.set(Some(refusal));
                check.refresh().await;
            }
            check.0.turn.write().take_if(|turn| turn.over.ptr_eq(&over));
            drop(end);
        });
    }

    async fn act(
        &self,
        action: Action,
        agreed: &[Destination],
        aborted: AbortRegistration,
    ) -> Result<(), String> {
        let known = self.with_record(|record| record.log().len());
        let writer = Writer::open(self.id(), known).await.map_err(|refusal| refusal.to_string())?;
        let append = |event| {
            self.0.record.write().push(event);
            self.with_record(|record| writer.save(record));
        };
        if !agreed.is_empty() {
            append(Event::Allowed(agreed.iter().map(consent::recipient).collect()));
        }
        let (command, connections) = match action {
            Action::Append(event) => {
                append(event);
                return Ok(());
            }
            Action::Run => self.command_for(None),
            Action::Correct(correction) => self.command_for(Some(correction)),
        };
        let mut begun_with = match &command {
            Command::Start { task, .. } => Some(consent::recipients(&connections, task)),
            Command::Resume { .. } | Command::Correct { .. } => None,
        };
        let (sender, events) = mpsc::unbounded();
        let is_correction = matches!(command, Command::Correct { .. });
        let _run = engine::run(command, connections, untrack(settings::preferences), move |event| {
            let _ = sender.unbounded_send(event);
        });
        let mut events = Abortable::new(events, aborted);
        let mut event = events.next().await.unwrap_or(Event::Cancelled);
        // A correction that never began must not leave a finished report looking unfinished.
        match &event {
            Event::Failed(failure) if is_correction => return Err(failure.to_string()),
            Event::Cancelled if is_correction => return Ok(()),
            _ => {}
        }
        while !event.ends_run() {
            append(event);
            if let Some(recipients) = begun_with.take() {
                append(Event::Allowed(recipients));
            }
            event = events.next().await.unwrap_or(Event::Cancelled);
        }
        append(event);
        Ok(())
    }

    /// The command, and the only services that the engine is told of for it.
    fn command_for(&self, correction: Option<Correction>) -> (Command, Connections) {
        let connections = untrack(settings::connections);
        self.with_record(|record| {
            let start = self.0.start.get_value().filter(|_| record.report().task.is_none());
            if let (Some(Start { task, documents, within }), None) = (start, &correction) {
                let allowed = within.unwrap_or_else(|| consent::recipients(&connections, &task));
                return (Command::Start { task, documents }, consent::limited_to(connections, &allowed));
            }
            let log = record.log().to_vec();
            let command = match correction {
                Some(correction) => Command::Correct { log, correction },
                None => Command::Resume { log },
            };
            (command, self.connections())
        })
    }
}
