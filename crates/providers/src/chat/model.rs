//! One of a service's models, and what its replies have taught us.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

use futures::lock::Mutex;

use super::{concession::Concession, profile::Profile, wire::Call};

/// Tokens added to the limit for hidden reasoning: at first, and once reasoning has cut a reply short.
const FIRST_ROOM: u32 = 3_000;
const AMPLE_ROOM: u32 = 16_000;

#[derive(Default)]
pub struct Model {
    pub name: String,
    pub profile: Mutex<Option<Rc<Profile>>>,
    pub concessions: RefCell<BTreeSet<Concession>>,
    pub thinks_at_length: Cell<bool>,
    /// The account's allowance, once a call has run into it. A request counts with all the room for its reply.
    pub tokens_a_minute: Cell<Option<u32>>,
    /// Calls that share a known allowance take turns, or each would spend what the other has waited for.
    pub turn: Mutex<()>,
}

impl Model {
    /// The most that one request may take, reasoning included.
    pub fn context(&self, profile: &Profile) -> u32 {
        profile.context.min(self.tokens_a_minute.get().unwrap_or(u32::MAX))
    }

    pub fn room_to_think(&self, profile: &Profile) -> u32 {
        match self.thinks_at_length.get() {
            true => AMPLE_ROOM.min(self.context(profile) / 2),
            // A small model that loops would use all the room that it is given, slowly.
            false if !profile.is_hosted() => 0,
            false => FIRST_ROOM.min(self.context(profile) / 8),
        }
    }

    /// Makes the first concession that answers an objection and changes the request.
    pub fn concede(&self, call: &Call, objection: &str) -> bool {
        let refused = call.to_http();
        let changes_it = |&concession: &Concession| {
            let mut milder = call.clone();
            milder.concessions.insert(concession);
            let milder = milder.to_http();
            milder.body != refused.body || milder.url != refused.url
        };
        let concession = Concession::answering(objection).find(changes_it);
        self.concessions.borrow_mut().extend(concession);
        concession.is_some()
    }
}
