//! Claim spotting against labelled sentences. Nothing in it is fitted, so every row counts.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;
use sourcebound_engine::spot::is_checkworthy;

use super::bootstrap::estimate;
use crate::rows::{print_row, read_all};

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {sentence, label}, where the label is checkworthy or not_checkworthy
    sentences: PathBuf,
}

#[derive(Deserialize)]
struct Labelled {
    sentence: String,
    label: String,
}

struct Outcome {
    found: bool,
    worthy: bool,
}

pub fn run(args: Args) -> Result<()> {
    let judge =
        |row: Labelled| Outcome { found: is_checkworthy(&row.sentence), worthy: row.label == "checkworthy" };
    let rows: Vec<Outcome> = read_all(&args.sentences)?.into_iter().map(judge).collect();
    let count =
        |rows: &[&Outcome], is: fn(&Outcome) -> bool| rows.iter().filter(|row| is(row)).count() as f64;
    let hits = |rows: &[&Outcome]| count(rows, |row| row.found && row.worthy);
    let found = |rows: &[&Outcome]| count(rows, |row| row.found);
    let worthy = |rows: &[&Outcome]| count(rows, |row| row.worthy);
    print_row(&json!({
        "rows": rows.len(),
        "f1": estimate(&rows, |rows| 2.0 * hits(rows) / (found(rows) + worthy(rows))),
        "precision": estimate(&rows, |rows| hits(rows) / found(rows)),
        "recall": estimate(&rows, |rows| hits(rows) / worthy(rows)),
    }))
}
