//! `write`: an article for each claim, from its verdict and its evidence.

use anyhow::Result;
use serde_json::{Value, json};

use crate::{
    progress::{self, Progress},
    rows::{self, print_error, print_row},
    setup::{self, Engine},
    tasks,
    timings::Timings,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    tasks: tasks::Args,
    #[command(flatten)]
    setup: setup::Args,
    #[command(flatten)]
    progress: progress::Args,
}

pub async fn run(args: Args) -> Result<()> {
    let rows = tasks::read(&args.tasks)?;
    let engine = Engine::new(&args.setup)?;
    let progress = Progress::open(&args.progress, &engine.settings())?;
    let (bar, mut timings, mut failed) = (rows::progress(rows.len()), Timings::default(), 0);
    for row in bar.wrap_iter(rows) {
        let written: Result<Value> = async {
            let given = row.fields?;
            let write = async {
                let report = engine.run(given.task.clone(), given.documents.clone()).await?;
                timings.add(&report);
                let cautions = report.cautions();
                Ok(json!({ "id": row.id, "factchecking_article": report.cited_text(), "cautions": cautions }))
            };
            progress.once(&(&row.id, &given), write).await
        }
        .await;
        failed += usize::from(written.is_err());
        bar.suspend(|| {
            written.map_or_else(|error| print_error(&row.id, &error), |written| print_row(&written))
        })?;
    }
    bar.finish_and_clear();
    timings.print(failed);
    Ok(())
}
