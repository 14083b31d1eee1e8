//! Keeps a check within the user's caps. A call's cost is known only once it has ended, so calls overlap only
//! while they are far from a cap. Near one they go singly, and at most one goes over.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures::channel::oneshot;
use sourcebound_ports::{Failure, FailureKind, Usage};
use sourcebound_report::{Caps, Event};

use crate::journal::Journal;

/// A call under way is taken to cost this many times the dearest so far, for its size.
const MARGIN: f64 = 3.0;

pub struct Budget {
    caps: Caps,
    journal: Rc<Journal>,
    /// The size of each call under way, in tokens.
    under_way: RefCell<Vec<u32>>,
    dearest: Cell<Option<Bill>>,
    /// Dropped when a call ends, which wakes those that wait.
    waiting: RefCell<Vec<oneshot::Sender<()>>>,
}

/// The most of each that any one call has come to.
#[derive(Clone, Copy, Default)]
struct Bill {
    size: u32,
    tokens: u64,
    dollars: f64,
}

/// Leave to make one call, which counts as under way until this is dropped.
pub struct Permit<'a> {
    budget: &'a Budget,
    size: u32,
}

impl Budget {
    pub fn new(caps: Caps, journal: Rc<Journal>) -> Self {
        Self {
            caps,
            journal,
            under_way: RefCell::default(),
            dearest: Cell::default(),
            waiting: RefCell::default(),
        }
    }

    /// `size` is the tokens that the request and its reply may take.
    pub async fn permit(&self, size: u32) -> Result<Permit<'_>, Failure> {
        while let Some(cap) = self.cap_in_reach(size) {
            if self.under_way.borrow().is_empty() {
                return Err(Failure::new(
                    FailureKind::CapReached,
                    format!("The check stopped at your cap of {cap}."),
                    "Raise the cap in Settings and press Retry. Finished steps are not paid for again.",
                ));
            }
            let (sender, ended) = oneshot::channel();
            self.waiting.borrow_mut().push(sender);
            let _ = ended.await;
        }
        self.under_way.borrow_mut().push(size);
        Ok(Permit { budget: self, size })
    }

    /// A cap that leaves no room for one more call, once those under way have been paid for.
    fn cap_in_reach(&self, size: u32) -> Option<String> {
        let used = self.journal.read(|report| report.usage);
        let calls = used.calls as usize + self.under_way.borrow().len();
        let tokens = (used.input_tokens + used.output_tokens + u64::from(size)) as f64
            + self.reserved(|bill| bill.tokens as f64);
        let dollars = used.dollars.unwrap_or(0.0) + self.reserved(|bill| bill.dollars);
        (self.caps.calls.filter(|&cap| calls >= cap as usize).map(|cap| format!("{cap} calls")))
            .or(self.caps.tokens.filter(|&cap| tokens > cap as f64).map(|cap| format!("{cap} tokens")))
            .or(self.caps.dollars.filter(|&cap| dollars >= cap).map(|cap| format!("${cap}")))
    }

    /// What the calls under way may come to. Until one has been billed, that could be anything.
    fn reserved(&self, measure: fn(Bill) -> f64) -> f64 {
        let of_call = |&size: &u32| match self.dearest.get() {
            Some(bill) => MARGIN * measure(bill) * (f64::from(size) / f64::from(bill.size.max(1))).max(1.0),
            None => f64::INFINITY,
        };
        self.under_way.borrow().iter().map(of_call).sum()
    }
}

impl Permit<'_> {
    pub fn spend(&self, usage: Usage) {
        let before = self.budget.dearest.get().unwrap_or_default();
        self.budget.dearest.set(Some(Bill {
            size: before.size.max(self.size),
            tokens: before.tokens.max(usage.input_tokens + usage.output_tokens),
            dollars: before.dollars.max(usage.dollars.unwrap_or(0.0)),
        }));
        self.budget.journal.emit(Event::Spent(usage));
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut under_way = self.budget.under_way.borrow_mut();
        if let Some(at) = under_way.iter().position(|&size| size == self.size) {
            under_way.swap_remove(at);
        }
        self.budget.waiting.take();
    }
}
