//! Whether retrieval finds the sentences that annotators picked as a claim's evidence.

use std::{path::PathBuf, rc::Rc, sync::Arc, time::Instant};

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;
use sourcebound_engine::{Depth, Excerpt, Pool, Retriever};
use sourcebound_ports::{Document, Timestamp};
use sourcebound_report::{Source, SourceId};
use sourcebound_text::find_quote;

use super::bootstrap::{estimate, share};
use crate::{
    adapters::Corpus,
    models::LocalModels,
    rows::{self, print_row, read_all},
};

const METHODS: [&str; 3] = ["keywords", "dense", "dense_and_reranked"];

#[derive(clap::Args)]
pub struct Args {
    /// Rows {claim, evidence_urls, gold_evidence}
    claims: PathBuf,
    /// The pages that the rows name
    #[arg(long, value_name = "DOCS")]
    corpus: PathBuf,
}

#[derive(Deserialize)]
struct Labelled {
    claim: String,
    evidence_urls: Vec<String>,
    gold_evidence: Vec<String>,
}

struct Trial {
    /// Of the first passage that holds a gold sentence, counted from 0.
    place: Option<usize>,
    seconds: f64,
}

pub fn as_sources(documents: impl IntoIterator<Item = Document>) -> Vec<Source> {
    let source = |(at, document)| Source {
        id: SourceId(at),
        document: Arc::new(document),
        found_by: None,
        retrieved: Timestamp::UNIX_EPOCH,
        copy_of: None,
        primary: false,
    };
    documents.into_iter().enumerate().map(source).collect()
}

pub async fn run(args: Args) -> Result<()> {
    let (claims, corpus) = (read_all::<Labelled>(&args.claims)?, Corpus::read(&args.corpus)?);
    let models = Rc::new(LocalModels::open()?);
    let mut trials: [Vec<Trial>; 3] = Default::default();
    let bar = rows::progress(claims.len());
    for row in bar.wrap_iter(claims.iter()) {
        let sources = as_sources(row.evidence_urls.iter().filter_map(|url| corpus.get(url).cloned()));
        let gold: Vec<Excerpt> = (sources.iter())
            .flat_map(|source| row.gold_evidence.iter().map(move |sentence| (source, sentence)))
            .filter_map(|(source, sentence)| {
                Some(Excerpt { range: find_quote(&source.document.text, sentence)?, source: source.clone() })
            })
            .collect();
        if gold.is_empty() {
            continue;
        }
        for (method, trials) in METHODS.iter().zip(&mut trials) {
            let start = Instant::now();
            let (pool, retriever) = (Pool::of(&sources), Retriever::new(models.clone(), models.clone()));
            let found = match *method {
                "keywords" => pool.by_keywords(&row.claim, 5),
                "dense" => {
                    retriever
                        .by_meaning(&row.claim, &pool.shortlist(&row.claim, Depth::FULL.shortlist))
                        .await?
                }
                _ => retriever
                    .best(&pool, &row.claim, Depth::FULL)
                    .await?
                    .into_iter()
                    .map(|best| best.excerpt)
                    .collect(),
            };
            let place = found.iter().position(|excerpt| gold.iter().any(|gold| gold.overlaps(excerpt)));
            trials.push(Trial { place, seconds: start.elapsed().as_secs_f64() });
        }
    }
    bar.finish_and_clear();
    for (method, trials) in METHODS.iter().zip(trials) {
        let top = |k| {
            estimate(&trials, |rows| share(rows, |_| true, |row| row.place.is_some_and(|place| place < k)))
        };
        let millis =
            (1000.0 * trials.iter().map(|trial| trial.seconds).sum::<f64>() / trials.len() as f64).round();
        print_row(
            &json!({ "method": method, "rows": trials.len(), "top_1": top(1), "top_5": top(5), "millis": millis }),
        )?;
    }
    Ok(())
}
