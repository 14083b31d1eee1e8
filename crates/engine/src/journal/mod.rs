//! The engine's side of the event log.

mod evidence;
mod memory;

use std::cell::RefCell;

use memory::Memory;
use sourcebound_ports::{Failure, Timestamp};
use sourcebound_report::{Agent, Correction, Event, Record, Report, Stage, Step};

use crate::sources::Copies;

pub struct Journal {
    record: RefCell<Record>,
    memory: RefCell<Memory>,
    copies: RefCell<Copies>,
    clock: Box<dyn Fn() -> Timestamp>,
    sink: Box<dyn Fn(&Event)>,
}

impl Journal {
    pub fn new(
        log: Vec<Event>,
        clock: impl Fn() -> Timestamp + 'static,
        sink: impl Fn(&Event) + 'static,
    ) -> Self {
        Self {
            memory: memory::of(&log).into(),
            record: Record::from_log(log).into(),
            copies: RefCell::default(),
            clock: Box::new(clock),
            sink: Box::new(sink),
        }
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    pub fn emit(&self, event: Event) {
        (self.sink)(&event);
        self.record.borrow_mut().push(event);
    }

    /// Looks at the report as this run has made it so far.
    pub fn read<T>(&self, look: impl FnOnce(&Report) -> T) -> T {
        look(self.record.borrow().working_report())
    }

    /// The correction that was begun and has not ended.
    pub fn attempt(&self) -> Option<Correction> {
        self.record.borrow().report().attempt.clone()
    }

    pub fn step(&self, step: Step) {
        self.emit(Event::Stepped(step));
    }

    pub fn note(&self, agent: Agent, text: impl Into<String>) {
        self.step(Step::Note { agent, text: text.into() });
    }

    pub async fn stage<T>(
        &self,
        stage: Stage,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        self.emit(Event::StageStarted(stage));
        let start = self.now();
        let result = work.await?;
        let millis = self.now().as_millisecond() - start.as_millisecond();
        self.emit(Event::StageFinished { stage, millis: millis.try_into().unwrap_or(0) });
        Ok(result)
    }
}
