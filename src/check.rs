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
use sourcebound_ports::Document;
use sourcebound_providers::Connections;
use sourcebound_report::{Command, Correction, Event, Record, Report, Status, Task};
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
    /// Kept for a retry, since a check that stops before its first event has nothing to resume from.
    start: ArcStoredValue<Option<Command>>,
}

/// One action's time at the record. Actions take turns, and a new one cancels the one before.
#[derive(Clone)]
struct Turn {
    abort: AbortHandle,
    over: Shared<oneshot::Receiver<()>>,
}

enum Action {
    Run(Command),
    Resume,
    Correct(Correction),
    Undo,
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
        let command = Command::Start { task, documents };
        self.0.start.set_value(Some(command.clone()));
        self.run(command);
    }

    /// The check with this id if the tab already holds it, and otherwise one made from `record`.
    pub fn of(id: Id, record: Record) -> Self {
        Self::held(&id).unwrap_or_else(|| {
            let inner = Arc::new(Inner {
                id,
                record: ArcRwSignal::new(record),
                turn: ArcRwSignal::default(),
                refusal: ArcRwSignal::default(),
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

    /// Shows its report.
    pub fn open(&self) {
        OPENED.set(Some(self.clone()));
        Route::Report(self.id().clone()).go();
    }

    pub fn run(&self, command: Command) {
        self.take_turn(Action::Run(command));
    }

    /// Goes on after a failure, a cancel or a reload.
    pub fn resume(&self) {
        self.take_turn(Action::Resume);
    }

    pub fn correct(&self, correction: Correction) {
        self.take_turn(Action::Correct(correction));
    }

    pub fn undo(&self) {
        self.take_turn(Action::Undo);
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

    fn take_turn(&self, action: Action) {
        self.cancel();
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
            if let Err(refusal) = check.act(action, aborted).await {
                check.0.refusal.set(Some(refusal));
                check.refresh().await;
            }
            check.0.turn.write().take_if(|turn| turn.over.ptr_eq(&over));
            drop(end);
        });
    }

    async fn act(&self, action: Action, aborted: AbortRegistration) -> Result<(), String> {
        let known = self.with_record(|record| record.log().len());
        let writer = Writer::open(self.id(), known).await.map_err(|refusal| refusal.to_string())?;
        let append = |event| {
            self.0.record.write().push(event);
            self.with_record(|record| writer.save(record));
        };
        let Some(command) = self.command_for(action) else {
            append(Event::Undone);
            return Ok(());
        };
        let (sender, events) = mpsc::unbounded();
        let is_correction = matches!(command, Command::Correct { .. });
        let connections = self.connections_for(&command);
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
            event = events.next().await.unwrap_or(Event::Cancelled);
        }
        append(event);
        Ok(())
    }

    /// `None` for an undo, which needs nothing of the engine.
    fn command_for(&self, action: Action) -> Option<Command> {
        self.with_record(|record| match action {
            Action::Run(command) => Some(command),
            Action::Resume => {
                let again = self.0.start.get_value().filter(|_| record.report().task.is_none());
                Some(again.unwrap_or_else(|| Command::Resume { log: record.log().to_vec() }))
            }
            Action::Correct(correction) => Some(Command::Correct { log: record.log().to_vec(), correction }),
            Action::Undo => None,
        })
    }

    fn connections_for(&self, command: &Command) -> Connections {
        let is_sample = match command {
            Command::Start { task, .. } => samples::is_sample(task),
            _ => self.with_record(|record| record.report().task.as_ref().is_some_and(samples::is_sample)),
        };
        if is_sample { Connections::none() } else { untrack(settings::connections) }
    }
}
