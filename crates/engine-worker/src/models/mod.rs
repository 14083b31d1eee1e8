//! The on-device models in the browser: their files, and the workers that run them.

mod cache;
mod download;
mod store;
mod worker;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use futures::channel::oneshot;
use futures::future::{Either, LocalBoxFuture, select};
use js_sys::{Promise, Reflect};
use sourcebound_model_protocol::{Download, Inference, Output, implement_model_ports};
use sourcebound_ports::{Clock, Failure};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use self::store::{Files, Store};
use self::worker::{Lost, ModelWorker};
use crate::{clock::BrowserClock, scope};

/// Each worker holds its own copy of the models that it has run, so memory sets this limit.
const MAX_WORKERS: usize = 3;
/// How long the models' host, or the browser's storage, may stay silent.
const PATIENCE: Duration = Duration::from_secs(60);

/// Implements `Entailer`, `Embedder` and `Reranker`. Dropping a call's future cancels it, along with a download
/// that nothing else waits for. No failure is remembered: the next call tries again.
#[derive(Clone)]
pub struct ModelPool(Rc<Pool>);

struct Pool {
    store: Rc<Store>,
    size: usize,
    busy: Cell<usize>,
    idle: RefCell<Vec<ModelWorker>>,
    waiting: RefCell<VecDeque<Task>>,
}

struct Task {
    inference: Inference,
    files: Files,
    answer: oneshot::Sender<Result<Output, Failure>>,
}

impl ModelPool {
    /// `base_url` is the folder of the model files. `ask` gets a model's name and size before its download.
    pub fn new(
        base_url: String,
        progress: impl Fn(Download) + 'static,
        ask: impl Fn(String, u64) -> LocalBoxFuture<'static, bool> + 'static,
    ) -> Self {
        let navigator = scope().navigator();
        let gigabytes =
            Reflect::get(&navigator, &"deviceMemory".into()).ok().and_then(|value| value.as_f64());
        Self(Rc::new(Pool {
            store: Rc::new(Store::new(base_url, Box::new(progress), Box::new(ask))),
            size: pool_size(navigator.hardware_concurrency() as usize, gigabytes),
            busy: Cell::default(),
            idle: RefCell::default(),
            waiting: RefCell::default(),
        }))
    }

    async fn run(&self, inference: Inference) -> Result<Output, Failure> {
        let pool = &self.0;
        let model = inference.model;
        let files = pool.store.files(model).await?;
        let (answer, output) = oneshot::channel();
        let task = Task { inference, files, answer };
        if pool.busy.get() < pool.size {
            pool.busy.update(|busy| busy + 1);
            spawn_local(pool.clone().serve(task));
        } else {
            pool.waiting.borrow_mut().push_back(task);
        }
        output.await.map_err(|_| Lost.explain(model))?
    }
}

implement_model_ports!(ModelPool);

impl Pool {
    /// Keeps one worker busy until nothing waits. It outlives the callers, so that a cancelled inference's reply is
    /// never taken for the next inference's.
    async fn serve(self: Rc<Self>, first: Task) {
        let mut worker = self.take_idle(&first.inference);
        let mut next = Some(first);
        while let Some(Task { inference, files, answer }) = next {
            if !answer.is_canceled() {
                let _ = answer.send(self.perform(&mut worker, inference, &files).await);
            }
            next = self.waiting.borrow_mut().pop_front();
        }
        self.idle.borrow_mut().extend(worker);
        self.busy.update(|busy| busy - 1);
    }

    /// Starts a worker if `slot` has none, and leaves none if the worker is lost.
    async fn perform(
        &self,
        slot: &mut Option<ModelWorker>,
        inference: Inference,
        files: &Files,
    ) -> Result<Output, Failure> {
        let model = inference.model;
        let mut worker = match slot.take() {
            Some(worker) => worker,
            None => ModelWorker::start()
                .await
                .map_err(|_| model.failure("could not start", "Check your connection, then try again."))?,
        };
        let output = worker.run(inference, files).await.map_err(|lost| {
            self.store.forget(model);
            lost.explain(model)
        })?;
        *slot = Some(worker);
        output.map_err(|error| error.explain(model))
    }

    /// Prefers a worker that has loaded the inference's model.
    fn take_idle(&self, inference: &Inference) -> Option<ModelWorker> {
        let mut idle = self.idle.borrow_mut();
        match idle.iter().position(|worker| worker.has(inference.model)) {
            Some(index) => Some(idle.swap_remove(index)),
            None => idle.pop(),
        }
    }
}

/// One worker for each core, and for each 2 GB of memory where the browser tells it.
fn pool_size(cores: usize, gigabytes: Option<f64>) -> usize {
    cores.min(gigabytes.map_or(MAX_WORKERS, |gigabytes| (gigabytes / 2.0) as usize)).clamp(1, MAX_WORKERS)
}

/// Storage and the network may never answer, which counts as a refusal.
async fn resolved<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    match select(JsFuture::from(promise), BrowserClock.sleep(PATIENCE)).await {
        Either::Left((result, _)) => result?.dyn_into(),
        Either::Right(_) => Err(JsValue::UNDEFINED),
    }
}
