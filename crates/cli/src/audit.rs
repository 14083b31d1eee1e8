//! Judges sentences against their evidence.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use futures::{StreamExt, stream};
use serde::Deserialize;
use serde_json::json;
use sourcebound_audit::{Auditor, Evidence, Judgement};
use sourcebound_ports::{Failure, FailureKind};

use crate::models::LocalModels;
use crate::rows::{Row, print_error, print_row, progress, read_rows};

/// Enough rows in flight to keep every thread busy.
pub const ROWS_AT_ONCE: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {id, sentence, evidence}, where evidence is a text, a {title, text}, or a list of them
    pairs: PathBuf,
}

#[derive(Deserialize)]
pub struct Pair {
    pub sentence: String,
    evidence: Sources,
    /// The title of evidence that has none of its own.
    pub title: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "evidence must be a text, a {title, text}, or a list of them")]
enum Sources {
    Many(Vec<Source>),
    One(Source),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Text(String),
    Titled { title: Option<String>, text: String },
}

impl Pair {
    fn evidence(&self) -> Vec<Evidence<'_>> {
        let sources = match &self.evidence {
            Sources::Many(sources) => sources,
            Sources::One(source) => std::slice::from_ref(source),
        };
        let parts = sources.iter().map(|source| match source {
            Source::Text(text) => (None, text),
            Source::Titled { title, text } => (title.as_deref(), text),
        });
        parts
            .map(|(title, text)| {
                let title = title.or(self.title.as_deref()).unwrap_or_default();
                Evidence::whole(title, text)
            })
            .collect()
    }

    pub async fn judge(&self, auditor: &Auditor) -> Result<Judgement> {
        ensure!(!self.sentence.trim().is_empty(), "the sentence is empty");
        Ok(auditor.judge(&self.sentence, &self.evidence()).await?)
    }
}

pub async fn run(args: Args) -> Result<()> {
    let rows = read_rows::<Pair>(&args.pairs)?;
    let (auditor, bar) = (&Auditor::new(Rc::new(LocalModels::open()?)), progress(rows.len()));
    let audit = |Row { id, fields }: Row<Pair>| async move {
        let result = async {
            let pair = fields?;
            anyhow::Ok((pair.judge(auditor).await?, pair))
        };
        (id, result.await)
    };
    let mut results = stream::iter(rows).map(audit).buffered(ROWS_AT_ONCE);
    while let Some((id, result)) = results.next().await {
        match result {
            Ok((judgement, pair)) => bar.suspend(|| print_judgement(&id, &pair, &judgement))?,
            // Every later row would fail in the same way.
            Err(error)
                if error.downcast_ref().is_some_and(|Failure { kind, .. }| *kind == FailureKind::Model) =>
            {
                return Err(error);
            }
            Err(error) => bar.suspend(|| print_error(&id, &error))?,
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}

fn print_judgement(id: &serde_json::Value, pair: &Pair, judgement: &Judgement) -> Result<()> {
    let evidence = pair.evidence();
    let quotes = judgement.quotes.iter().map(|quote| {
        json!({ "evidence": quote.evidence, "text": evidence[quote.evidence].text[quote.range.clone()] })
    });
    let lacking: Vec<&str> = judgement.lacking.iter().map(|words| &pair.sentence[words.clone()]).collect();
    let rounded = |chance: f32| (f64::from(chance) * 1000.0).round() / 1000.0;
    print_row(&json!({
        "id": id,
        "state": judgement.support,
        "score": rounded(judgement.score),
        "contradiction": rounded(judgement.contradiction),
        "quotes": quotes.collect::<Vec<_>>(),
        "lacking": lacking,
        "findings": judgement.objections,
    }))
}
