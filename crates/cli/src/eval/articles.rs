//! The four CheckThat! measures of articles, by a judge that is not the auditor.

use anyhow::{Result, ensure};
use serde_json::json;
use sourcebound_engine::Ablations;

use super::{
    article_measures::{Scores, score},
    bootstrap::estimate,
};
use crate::{
    models::LocalModels,
    progress::{self, Progress},
    rows::{self, print_row},
    setup::{self, Engine},
    tasks,
};

type Measure = fn(&Scores) -> Option<f64>;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    tasks: tasks::Args,
    /// Repeat the whole run, to see how much a model varies
    #[arg(long, default_value_t = 1)]
    runs: u32,
    /// Write straight from the selected passages
    #[arg(long)]
    no_planner: bool,
    /// Never revise the draft
    #[arg(long)]
    no_critique: bool,
    /// Score the draft with the citations that the writer gave it
    #[arg(long)]
    no_auditor: bool,
    /// One call from the documents to the article
    #[arg(long)]
    single_prompt: bool,
    #[command(flatten)]
    setup: setup::Args,
    #[command(flatten)]
    progress: progress::Args,
}

pub async fn run(args: Args) -> Result<()> {
    let Args { no_planner, no_critique, no_auditor, single_prompt, .. } = args;
    let mut engine = Engine::new(&args.setup)?;
    let needs_model = no_planner || no_critique || no_auditor || single_prompt;
    ensure!(!needs_model || engine.services.language_model.is_some(), "this switch needs a language model");
    engine.options.ablations =
        Ablations { no_planner, no_critique, no_auditor, single_prompt, ..Ablations::default() };
    let progress = Progress::open(&args.progress, &engine.settings())?;
    let judge = LocalModels::judge()?;
    for run in 1..=args.runs {
        let rows = tasks::read(&args.tasks)?;
        let (bar, mut scored, mut failed) = (rows::progress(rows.len()), Vec::new(), 0);
        for row in bar.wrap_iter(rows) {
            let has_reference = row.fields.as_ref().is_ok_and(|given| given.reference.is_some());
            let scores: Result<Scores> = async {
                let given = row.fields?;
                let write_and_judge = async {
                    let report = engine.run(given.task.clone(), given.documents.clone()).await?;
                    score(&judge, &report, given.reference.as_deref()).await
                };
                progress.once(&(run, &given), write_and_judge).await
            }
            .await;
            scored.push(scores.unwrap_or_else(|error| {
                bar.suspend(|| eprintln!("{}: {error:#}", row.id));
                failed += 1;
                Scores { entailment: has_reference.then_some(0.0), ..Scores::default() }
            }));
        }
        bar.finish_and_clear();
        let measures: [(&str, Measure); 5] = [
            ("citation_recall", |scores| Some(scores.citation_recall)),
            ("citation_precision", |scores| Some(scores.citation_precision)),
            ("coverage", |scores| Some(scores.coverage)),
            ("entailment", |scores| scores.entailment),
            ("mean", Scores::mean),
        ];
        for (measure, of) in measures {
            let values: Vec<f64> = scored.iter().filter_map(of).collect();
            let mean = estimate(&values, |rows| rows.iter().copied().sum::<f64>() / rows.len() as f64);
            print_row(&json!({
                "run": run, "measure": measure, "rows": values.len(), "failed": failed,
                "value": mean.value, "low": mean.low, "high": mean.high,
            }))?;
        }
    }
    Ok(())
}
