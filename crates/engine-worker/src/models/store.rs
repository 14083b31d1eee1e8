//! Gets each model's files once: from the cache, or else from their host.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use futures::FutureExt;
use futures::future::{LocalBoxFuture, WeakShared};
use js_sys::JsString;
use sourcebound_model_protocol::{Download, MANIFEST_FILE, Manifest, ModelFile, ModelKind};
use sourcebound_ports::Failure;
use web_sys::Blob;

use super::download::{Problem, download, is_intact, successful};
use super::{cache, resolved};
use crate::scope;

/// The graph and the tokenizer, with their hashes checked.
pub type Files = [Blob; 2];

type OnProgress = Box<dyn Fn(Download)>;
type Ask = Box<dyn Fn(String, u64) -> LocalBoxFuture<'static, bool>>;
/// It is weak, so that the download ends when the last caller stops waiting.
type Arrival = WeakShared<LocalBoxFuture<'static, Result<Files, Failure>>>;

pub struct Store {
    base_url: String,
    on_progress: OnProgress,
    ask: Ask,
    ready: RefCell<BTreeMap<ModelKind, Files>>,
    arriving: RefCell<BTreeMap<ModelKind, Arrival>>,
}

impl Store {
    pub fn new(base_url: String, on_progress: OnProgress, ask: Ask) -> Self {
        Self { base_url, on_progress, ask, ready: RefCell::default(), arriving: RefCell::default() }
    }

    pub async fn files(self: &Rc<Self>, model: ModelKind) -> Result<Files, Failure> {
        if let Some(files) = self.ready.borrow().get(&model) {
            return Ok(files.clone());
        }
        let under_way = self.arriving.borrow().get(&model).and_then(WeakShared::upgrade);
        let arrival = under_way.unwrap_or_else(|| self.clone().obtain(model).boxed_local().shared());
        self.arriving.borrow_mut().extend(arrival.downgrade().map(|weak| (model, weak)));
        arrival.await
    }

    /// For files that can no longer be read, as when the user has cleared the site's data.
    pub fn forget(&self, model: ModelKind) {
        self.ready.borrow_mut().remove(&model);
    }

    async fn obtain(self: Rc<Self>, model: ModelKind) -> Result<Files, Failure> {
        let manifest = manifest().await.map_err(|problem| problem.explain(model))?;
        let wanted = manifest.get(&model).ok_or_else(|| Problem::Damaged.explain(model))?;
        let files = match [self.cached(&wanted.graph).await, self.cached(&wanted.tokenizer).await] {
            [Some(graph), Some(tokenizer)] => [graph, tokenizer],
            [graph, tokenizer] => {
                let size =
                    |blob: &Option<Blob>, file: &ModelFile| if blob.is_some() { 0 } else { file.bytes };
                let total = size(&graph, &wanted.graph) + size(&tokenizer, &wanted.tokenizer);
                self.seek_consent(model, total).await?;
                let _ = cache::remove(|url| self.is_stale(url, &manifest)).await;
                let mut progress = Progress::begin(&self, model, total);
                let tokenizer = self.complete(tokenizer, &wanted.tokenizer, &mut progress).await?;
                [self.complete(graph, &wanted.graph, &mut progress).await?, tokenizer]
            }
        };
        self.ready.borrow_mut().insert(model, files.clone());
        Ok(files)
    }

    async fn cached(&self, file: &ModelFile) -> Option<Blob> {
        let blob = cache::get(&self.url(file)).await.ok()?;
        is_intact(&blob, file).await.then_some(blob)
    }

    async fn seek_consent(&self, model: ModelKind, bytes: u64) -> Result<(), Failure> {
        if self.is_packaged() || (self.ask)(model.name().into(), bytes).await {
            return Ok(());
        }
        Err(model.failure("was not downloaded, as you chose", "Try again when you are ready to download it."))
    }

    async fn complete(
        &self,
        cached: Option<Blob>,
        file: &ModelFile,
        progress: &mut Progress<'_>,
    ) -> Result<Blob, Failure> {
        if let Some(blob) = cached {
            return Ok(blob);
        }
        let (url, model) = (self.url(file), progress.model);
        let blob = download(&url, file, |bytes| progress.add(bytes))
            .await
            .map_err(|problem| problem.explain(model))?;
        if !self.is_packaged() {
            let _ = cache::put(&url, &blob).await;
        }
        Ok(blob)
    }

    /// A file of ours that an update has replaced.
    fn is_stale(&self, url: &str, manifest: &Manifest) -> bool {
        let mut current = manifest.values().flat_map(|files| [&files.graph, &files.tokenizer]);
        url.strip_prefix(&self.base_url).is_some_and(|name| !current.any(|file| file.name == name))
    }

    /// An extension holds the files itself.
    fn is_packaged(&self) -> bool {
        !self.base_url.starts_with("http")
    }

    fn url(&self, file: &ModelFile) -> String {
        format!("{}{}", self.base_url, file.name)
    }
}

/// It ships with the code, so another host of the models cannot choose their hashes.
async fn manifest() -> Result<Manifest, Problem> {
    let response = successful(scope().fetch_with_str(&format!("../model/{MANIFEST_FILE}"))).await?;
    let json: JsString = resolved(response.text()?).await?;
    serde_json::from_str(&String::from(json)).map_err(|_| Problem::Damaged)
}

/// Reports each hundredth of a download, and its end however that comes.
struct Progress<'a> {
    store: &'a Store,
    model: ModelKind,
    loaded: u64,
    total: u64,
}

impl<'a> Progress<'a> {
    fn begin(store: &'a Store, model: ModelKind, total: u64) -> Self {
        let progress = Self { store, model, loaded: 0, total };
        progress.report(false);
        progress
    }

    fn add(&mut self, bytes: u64) {
        let before = self.loaded * 100 / self.total;
        self.loaded += bytes;
        if self.loaded * 100 / self.total > before {
            self.report(false);
        }
    }

    fn report(&self, done: bool) {
        if !self.store.is_packaged() {
            let name = self.model.name().into();
            (self.store.on_progress)(Download { name, loaded: self.loaded, total: self.total, done });
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.report(true);
    }
}
