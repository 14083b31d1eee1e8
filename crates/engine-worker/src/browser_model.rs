//! Calls the browser's own language model through the page, since workers do not have it.

use std::cell::{Cell, RefCell};

use futures::{
    StreamExt,
    channel::mpsc::{UnboundedSender, unbounded},
    lock::{Mutex, MutexGuard},
    stream::LocalBoxStream,
};
use sourcebound_engine_protocol::{CallId, ToPage};
use sourcebound_ports::async_trait;
use sourcebound_providers::{BrowserCall, BrowserEvent, BrowserLink};

use crate::tell_page;

#[derive(Default)]
pub struct PageLink {
    turn: Mutex<()>,
    last_id: Cell<CallId>,
    listener: RefCell<Option<UnboundedSender<BrowserEvent>>>,
}

/// Ends the call on the page before the next has its turn.
struct Turn<'a> {
    _held: MutexGuard<'a, ()>,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        tell_page(&ToPage::EndBrowserModelCall);
    }
}

impl PageLink {
    /// An event of a call that has ended may still be on its way.
    pub fn receive(&self, id: CallId, event: BrowserEvent) {
        if let Some(listener) = self.listener.borrow().as_ref().filter(|_| id == self.last_id.get()) {
            let _ = listener.unbounded_send(event);
        }
    }
}

#[async_trait(?Send)]
impl BrowserLink for PageLink {
    async fn call(&self, call: BrowserCall) -> LocalBoxStream<'_, BrowserEvent> {
        let turn = Turn { _held: self.turn.lock().await };
        let (listener, events) = unbounded();
        self.last_id.update(|id| id + 1);
        self.listener.replace(Some(listener));
        tell_page(&ToPage::CallBrowserModel(self.last_id.get(), call));
        events
            .inspect(move |_| {
                let _lasts_as_long_as_the_stream = &turn;
            })
            .boxed_local()
    }
}
