//! The documents and model workers. The page starts them, since a worker that starts another can freeze in Firefox.
//! Their work does not pass through the page.

use std::cell::RefCell;

use js_sys::Array;
use sourcebound_engine_protocol::{ChildId, ChildKind, ToWorker};
use wasm_bindgen::prelude::*;
use web_sys::{Event, Worker};

use super::worker::{spawn, tell};

struct Child {
    id: ChildId,
    worker: Worker,
    _listener: Closure<dyn Fn(Event)>,
}

impl Drop for Child {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

thread_local! {
    static CHILDREN: RefCell<Vec<Child>> = RefCell::default();
}

/// A child's one message to the page says that it is ready. `web/worker.js` then takes the engine's port.
pub fn start(id: ChildId, kind: ChildKind, ports: Array) {
    let script = match kind {
        ChildKind::Documents => "../documents/worker.js",
        ChildKind::Model => "../model/worker.js",
    };
    let Some(worker) = spawn(script) else { return tell(&ToWorker::ChildDied(id)) };
    let to_link = worker.clone();
    let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        // The engine reports a death, so it is not an error of the page's.
        event.prevent_default();
        if event.type_() == "error" || to_link.post_message_with_transfer(&"link".into(), &ports).is_err() {
            tell(&ToWorker::ChildDied(id));
        }
    });
    worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
    worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
    CHILDREN.with_borrow_mut(|children| children.push(Child { id, worker, _listener: listener }));
}

pub fn end(id: ChildId) {
    CHILDREN.with_borrow_mut(|children| children.retain(|child| child.id != id));
}

pub fn end_all() {
    CHILDREN.with_borrow_mut(Vec::clear);
}
