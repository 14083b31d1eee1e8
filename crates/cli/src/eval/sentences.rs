//! Sentence splitting against written cases.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::rows::{print_row, read_all};

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {id, text, sentences}
    cases: PathBuf,
}

#[derive(Deserialize)]
struct Case {
    id: Value,
    text: String,
    sentences: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let cases: Vec<Case> = read_all(&args.cases)?;
    let passes = |case: &Case| {
        let found = sourcebound_text::sentences(&case.text).into_iter().map(|range| &case.text[range]);
        found.eq(case.sentences.iter().map(|sentence| sentence.trim()))
    };
    let failed: Vec<&Value> = cases.iter().filter(|case| !passes(case)).map(|case| &case.id).collect();
    let passed = 1.0 - failed.len() as f64 / cases.len() as f64;
    print_row(&json!({ "cases": cases.len(), "passed": passed, "failed": failed }))
}
