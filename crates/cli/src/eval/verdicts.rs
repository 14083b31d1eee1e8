//! Verdicts against labelled claims.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sourcebound_engine::{Ablations, verdict_from_memory};
use sourcebound_ports::Date;
use sourcebound_report::{Claim, Task, Verdict};

use super::{
    split::is_held_out,
    verdict_measures::{Outcome, measures},
};
use crate::{
    progress::{self, Progress},
    rows::{self, print_row, read_all},
    setup::{self, Engine},
    tasks::verdict_of,
};

#[derive(clap::Args)]
pub struct Args {
    /// Files of {claim, label}. Each is scored, and then all together
    #[arg(required = true)]
    claims: Vec<PathBuf>,
    /// Documents to search in place of the web: one file for all, or one for each file of claims
    #[arg(long, value_name = "DOCS")]
    corpus: Vec<PathBuf>,
    /// Only the claims that nothing was fitted on
    #[arg(long)]
    held_out: bool,
    /// Take only the first rows of each file
    #[arg(long, value_name = "ROWS")]
    limit: Option<usize>,
    /// Repeat the whole run, to see how much a model varies
    #[arg(long, default_value_t = 1)]
    runs: u32,
    /// EMULATE's loop: 4 queries, 2 results, one call at a time, True or False
    #[arg(long)]
    as_published: bool,
    /// The model's memory alone
    #[arg(long, conflicts_with = "as_published")]
    no_search: bool,
    /// Read results in the search service's order
    #[arg(long)]
    no_ranking: bool,
    /// Never set a page aside
    #[arg(long)]
    no_self_contained: bool,
    #[command(flatten)]
    setup: setup::Args,
    #[command(flatten)]
    progress: progress::Args,
}

#[derive(Serialize, Deserialize)]
struct Labelled {
    claim: String,
    label: Value,
    speaker: Option<String>,
    date: Option<Date>,
}

pub async fn run(args: Args) -> Result<()> {
    let corpora = args.corpus.len();
    ensure!(
        corpora <= 1 || corpora == args.claims.len(),
        "give one --corpus, or one for each file of claims"
    );
    let engine = engine(&args)?;
    let progress = Progress::open(&args.progress, &args.no_search)?;
    for run in 1..=args.runs {
        let mut pooled = Vec::new();
        for (at, path) in args.claims.iter().enumerate() {
            let corpus = args.corpus.get(at).or(args.corpus.first());
            let engine = engine.clone().searching(corpus.map(PathBuf::as_path))?;
            let mut claims: Vec<Labelled> = read_all(path)?;
            claims.retain(|row| !args.held_out || is_held_out(&row.claim));
            claims.truncate(args.limit.unwrap_or(usize::MAX));
            let labels = claims.iter().map(|row| verdict_of(&row.label)).collect::<Result<Vec<_>>>()?;
            let (bar, mut outcomes) = (rows::progress(claims.len()), Vec::new());
            for (row, label) in bar.wrap_iter(claims.iter().zip(labels)) {
                let given = progress
                    .once(&(run, engine.settings(), row), verdict(&engine, row, args.no_search))
                    .await;
                let given = given.inspect_err(|error| bar.suspend(|| eprintln!("{}: {error:#}", row.claim)));
                outcomes.push(Outcome { label, given: given.ok() });
            }
            bar.finish_and_clear();
            print(&path.file_stem().unwrap_or_default().to_string_lossy(), run, &outcomes)?;
            pooled.extend(outcomes);
        }
        if args.claims.len() > 1 {
            print("pooled", run, &pooled)?;
        }
    }
    Ok(())
}

fn engine(args: &Args) -> Result<Engine> {
    let mut engine = Engine::new(&args.setup)?;
    let needs_model = args.as_published || args.no_search;
    ensure!(!needs_model || engine.services.language_model.is_some(), "this baseline needs a language model");
    engine.options.ablations = Ablations {
        as_published: args.as_published,
        no_ranking: args.no_ranking,
        no_self_contained_check: args.no_self_contained,
        no_article: true,
        ..Ablations::default()
    };
    if args.as_published {
        (engine.options.preferences.queries, engine.options.preferences.results) = (4, 2);
    }
    Ok(engine)
}

async fn verdict(engine: &Engine, row: &Labelled, no_search: bool) -> Result<Verdict> {
    if let Some(model) = engine.services.language_model.clone().filter(|_| no_search) {
        return Ok(verdict_from_memory(model, &row.claim).await?);
    }
    let check_anyway = engine.options.ablations.as_published;
    let claim =
        Claim { speaker: row.speaker.clone(), date: row.date, check_anyway, ..Claim::new(&row.claim) };
    let report = engine.run(Task::Check { claim }, Vec::new()).await?;
    Ok(report.ruling.context("the check ended without a verdict")?.verdict)
}

/// The papers keep only claims labelled true or false. Where there are others, both ways are shown.
fn print(set: &str, run: u32, outcomes: &[Outcome]) -> Result<()> {
    let binary = [Verdict::True, Verdict::False];
    let kept: Vec<Outcome> =
        outcomes.iter().copied().filter(|outcome| binary.contains(&outcome.label)).collect();
    let all = (kept.len() < outcomes.len()).then_some(("all", outcomes));
    for (labels, rows) in [("binary", &kept[..])].into_iter().chain(all) {
        for (measure, estimate) in measures(rows) {
            let (value, low, high) = (estimate.value, estimate.low, estimate.high);
            print_row(&json!({
                "set": set, "run": run, "labels": labels, "rows": rows.len(),
                "measure": measure, "value": value, "low": low, "high": high,
            }))?;
        }
    }
    Ok(())
}
