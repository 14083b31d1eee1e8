//! Lets a long run be stopped and taken up again without paying for finished rows twice.

use std::{
    collections::HashMap,
    fs::{File, OpenOptions},
    io::{Read, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use sha2::{Digest, Sha256};

const HEADER: &str = "{\"sourcebound_progress\":1}";

#[derive(clap::Args)]
pub struct Args {
    /// Keep finished rows in this file. Stop with Ctrl-C, and the same command goes on from there
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
struct Finished {
    key: String,
    row: Value,
}

pub struct Progress {
    file: Option<File>,
    finished: HashMap<String, Value>,
    /// Rows finished under other settings do not count.
    settings: String,
}

impl Progress {
    pub fn open(args: &Args, settings: &impl std::fmt::Debug) -> Result<Self> {
        let mut progress = Self { file: None, finished: HashMap::new(), settings: format!("{settings:?}") };
        let Some(path) = &args.resume else { return Ok(progress) };
        let cannot = || format!("cannot use {}", path.display());
        let mut file =
            OpenOptions::new().create(true).read(true).append(true).open(path).with_context(cannot)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).with_context(cannot)?;
        let is_ours = bytes.is_empty() || bytes.starts_with(HEADER.as_bytes());
        ensure!(
            is_ours,
            "{} was not made by --resume, so it is left untouched. Name a new file.",
            path.display()
        );
        // A stop may have cut the last line short. It is skipped, and the next starts on a line of its own.
        writeln!(file, "{}", if bytes.is_empty() { HEADER } else { "" })?;
        let rows = bytes
            .split(|byte| *byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<Finished>(line).ok());
        progress.finished = rows.map(|finished| (finished.key, finished.row)).collect();
        Ok(Self { file: Some(file), ..progress })
    }

    /// A row that failed is not kept, so it is tried again.
    pub async fn once<T: Serialize + DeserializeOwned>(
        &self,
        input: &impl Serialize,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let key = format!("{:x}", Sha256::digest(serde_json::to_vec(&(&self.settings, input))?));
        if let Some(row) = self.finished.get(&key) {
            return Ok(T::deserialize(row)?);
        }
        let row = work.await?;
        if let Some(mut file) = self.file.as_ref() {
            let line = serde_json::to_string(&Finished { key, row: serde_json::to_value(&row)? })?;
            file.write_all(format!("{line}\n").as_bytes())?;
        }
        Ok(row)
    }
}
