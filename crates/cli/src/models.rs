//! The on-device models on this machine's threads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{env, fs};

use anyhow::Context;
use futures::channel::oneshot;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sha2::{Digest, Sha256};
use sourcebound_model_inference::Model;
use sourcebound_model_protocol::{
    Inference, MANIFEST_FILE, Manifest, ModelFile, ModelFiles, ModelKind, Output, implement_model_ports,
};
use sourcebound_ports::Failure;

/// Implements `Entailer`, `Embedder` and `Reranker`. Clones share the threads and the loaded models.
#[derive(Clone)]
pub struct LocalModels {
    threads: Arc<ThreadPool>,
    models: BTreeMap<ModelKind, Arc<LazyModel>>,
}

struct LazyModel {
    folder: PathBuf,
    files: ModelFiles,
    loaded: OnceLock<Result<Model, Failure>>,
}

impl LocalModels {
    /// The shipped models. Each is loaded by its first call.
    pub fn open() -> anyhow::Result<Self> {
        Self::in_folder(&models_folder()?).context("the models are missing; `scripts/models.sh` builds them")
    }

    /// roberta-large-mnli as the `Entailer`, for evaluation.
    pub fn judge() -> anyhow::Result<Self> {
        Self::in_folder(&models_folder()?.join("../judge"))
            .context("the judge is missing; `scripts/models.sh judge` builds it")
    }

    fn in_folder(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join(MANIFEST_FILE);
        let json = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let manifest: Manifest = serde_json::from_slice(&json)?;
        let lazy = |files| Arc::new(LazyModel { folder: folder.into(), files, loaded: OnceLock::new() });
        // To rayon, zero threads means one for each core.
        let count = env::var("SOURCEBOUND_THREADS").map_or(Ok(0), |count| count.parse());
        let threads =
            ThreadPoolBuilder::new().num_threads(count.context("SOURCEBOUND_THREADS is not a number")?);
        Ok(Self {
            threads: Arc::new(threads.build()?),
            models: manifest.into_iter().map(|(kind, files)| (kind, lazy(files))).collect(),
        })
    }

    async fn run(&self, inference: Inference) -> Result<Output, Failure> {
        let kind = inference.model;
        let model = self.models.get(&kind).ok_or_else(|| broken(kind, "is not in the manifest"))?.clone();
        let (sender, receiver) = oneshot::channel();
        self.threads.spawn(move || {
            if !sender.is_canceled() {
                let loaded = model.loaded.get_or_init(|| model.load(kind));
                let output = loaded.as_ref().map_err(Failure::clone);
                // The caller may have stopped waiting meanwhile.
                let _ = sender.send(
                    output.and_then(|model| model.run(&inference).map_err(|error| error.explain(kind))),
                );
            }
        });
        receiver.await.map_err(|_| broken(kind, "stopped"))?
    }
}

implement_model_ports!(LocalModels);

impl LazyModel {
    fn load(&self, kind: ModelKind) -> Result<Model, Failure> {
        let read = |file: &ModelFile| {
            let path = self.folder.join(&file.name);
            match fs::read(&path) {
                Ok(bytes) if format!("{:x}", Sha256::digest(&bytes)) == file.sha256 => Ok(bytes),
                Ok(_) => Err(broken(kind, &format!("is damaged: {} has the wrong hash", path.display()))),
                Err(error) => {
                    Err(broken(kind, &format!("could not be read from {}: {error}", path.display())))
                }
            }
        };
        Model::load(kind, read(&self.files.graph)?, &read(&self.files.tokenizer)?)
            .map_err(|error| error.explain(kind))
    }
}

fn models_folder() -> anyhow::Result<PathBuf> {
    Ok(env::var_os("SOURCEBOUND_MODELS")
        .context("SOURCEBOUND_MODELS is not set; `./run cli` sets it")?
        .into())
}

fn broken(kind: ModelKind, problem: &str) -> Failure {
    kind.failure(problem, "Delete the models' folder, and the next `./run cli` builds it again.")
}
