//! Keeps the page told of each model download, and puts the question before one.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use futures::channel::oneshot;
use sourcebound_engine_protocol::{Download, ToPage};
use sourcebound_model_protocol::Download as Progress;

use crate::tell_page;

#[derive(Default)]
pub struct Downloads {
    ask_first: Cell<bool>,
    by_name: RefCell<BTreeMap<String, Entry>>,
}

struct Entry {
    loaded: u64,
    total: u64,
    answer: Option<oneshot::Sender<bool>>,
}

/// Takes a question off the page when it is answered, or when the check that raised it is cancelled.
struct OpenQuestion(Rc<Downloads>, String);

impl Drop for OpenQuestion {
    fn drop(&mut self) {
        self.0.end(&self.1);
    }
}

impl Downloads {
    pub fn set_ask_first(&self, ask_first: bool) {
        self.ask_first.set(ask_first);
    }

    /// Whether the download may begin.
    pub async fn ask(self: Rc<Self>, name: String, total: u64) -> bool {
        if !self.ask_first.get() {
            return true;
        }
        let (sender, answer) = oneshot::channel();
        self.put(name.clone(), Entry { loaded: 0, total, answer: Some(sender) });
        let _question = OpenQuestion(self, name);
        answer.await.unwrap_or(false)
    }

    pub fn answer(&self, name: &str, agreed: bool) {
        if let Some(sender) = self.by_name.borrow_mut().get_mut(name).and_then(|entry| entry.answer.take()) {
            let _ = sender.send(agreed);
        }
    }

    pub fn show(&self, Progress { name, loaded, total, done }: Progress) {
        if done { self.end(&name) } else { self.put(name, Entry { loaded, total, answer: None }) }
    }

    fn end(&self, name: &str) {
        self.by_name.borrow_mut().remove(name);
        self.publish();
    }

    fn put(&self, name: String, entry: Entry) {
        self.by_name.borrow_mut().insert(name, entry);
        self.publish();
    }

    fn publish(&self) {
        let describe = |(name, entry): (&String, &Entry)| Download {
            name: name.clone(),
            loaded: entry.loaded,
            total: entry.total,
            awaits_answer: entry.answer.is_some(),
        };
        tell_page(&ToPage::Downloads(self.by_name.borrow().iter().map(describe).collect()));
    }
}
