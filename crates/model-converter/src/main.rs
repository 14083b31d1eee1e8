//! Writes the ONNX files and their manifest from the hub's weights. `scripts/models.sh` runs it.

mod config;
mod encoder;
mod heads;
mod onnx;
mod quantise;
mod weights;

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, bail};
use sha2::{Digest, Sha256};
use sourcebound_model_protocol::{MANIFEST_FILE, Manifest, ModelFile, ModelFiles, ModelKind};

use crate::config::Config;
use crate::weights::Weights;

const USAGE: &str = "usage: sourcebound-model-converter OUT [nli|embedder|reranker HUB_FOLDER ADAPTER|-]...";

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (out, models) = arguments.split_first().context(USAGE)?;
    let (models, []) = models.as_chunks() else { bail!(USAGE) };
    let mut manifest = Manifest::new();
    for [name, folder, adapter] in models {
        let kind = serde_json::from_value(name.as_str().into()).context(USAGE)?;
        let adapter = (adapter != "-").then(|| Path::new(adapter));
        let (graph, tokenizer) =
            convert(kind, Path::new(folder), adapter).with_context(|| format!("cannot convert {folder}"))?;
        // The tokenizer is JSON, but the linter of Firefox add-ons refuses large files that are named so.
        let files = ModelFiles {
            graph: write(Path::new(out), name, "onnx", &graph)?,
            tokenizer: write(Path::new(out), "tokenizer", "txt", &tokenizer)?,
        };
        manifest.insert(kind, files);
    }
    Ok(fs::write(Path::new(out).join(MANIFEST_FILE), serde_json::to_vec_pretty(&manifest)?)?)
}

/// Gives the graph, and the tokenizer without its indentation.
fn convert(kind: ModelKind, folder: &Path, adapter: Option<&Path>) -> anyhow::Result<(Vec<u8>, Vec<u8>)> {
    let config: Config = serde_json::from_slice(&fs::read(folder.join("config.json"))?)?;
    let base = fs::read(folder.join("model.safetensors"))?;
    let adapter = adapter.map(fs::read).transpose()?;
    let weights = Weights::new(&base, adapter.as_deref())?;
    let tokenizer: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("tokenizer.json"))?)?;
    Ok((heads::graph(kind, &config, &weights)?, serde_json::to_vec(&tokenizer)?))
}

fn write(out: &Path, stem: &str, extension: &str, bytes: &[u8]) -> anyhow::Result<ModelFile> {
    let sha256 = format!("{:x}", Sha256::digest(bytes));
    let name = format!("{stem}-{}.{extension}", &sha256[..16]);
    fs::write(out.join(&name), bytes).with_context(|| format!("cannot write to {}", out.display()))?;
    Ok(ModelFile { name, bytes: bytes.len() as u64, sha256 })
}
