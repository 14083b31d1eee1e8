//! Paid replies, by the hash of their requests, so that Retry pays for nothing twice.

use std::collections::HashMap;

use serde::Serialize;
use sha2::{Digest, Sha256};
use sourcebound_report::Event;

use super::Journal;

pub type Memory = HashMap<String, Recalled>;

#[derive(Clone)]
pub struct Recalled {
    pub reply: String,
    /// The model or service that gave it, which need not be the one in use now.
    pub by: String,
}

pub fn of(log: &[Event]) -> Memory {
    // A file could hold replies that no service ever gave.
    let own = log.iter().rev().take_while(|event| !matches!(event, Event::Imported { .. }));
    let replies = own.filter_map(|event| match event {
        Event::Remembered { key, reply, by } => {
            Some((key.clone(), Recalled { reply: reply.clone(), by: by.clone() }))
        }
        _ => None,
    });
    replies.collect()
}

impl Journal {
    pub fn recall(&self, request: &impl Serialize) -> Option<Recalled> {
        self.memory.borrow().get(&key_of(request)).cloned()
    }

    pub fn remember(&self, request: &impl Serialize, reply: String, by: String) {
        let key = key_of(request);
        self.memory.borrow_mut().insert(key.clone(), Recalled { reply: reply.clone(), by: by.clone() });
        self.emit(Event::Remembered { key, reply, by });
    }
}

fn key_of(request: &impl Serialize) -> String {
    format!("{:x}", Sha256::digest(serde_json::to_vec(request).unwrap_or_default()))
}
