//! Which sentences state something that can be checked.

use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;
use sourcebound_engine::spot::is_checkworthy;

use crate::rows::{Row, print_error, print_row, read_rows};

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {id, sentence}
    sentences: PathBuf,
}

#[derive(Deserialize)]
struct Fields {
    sentence: String,
}

pub fn run(args: Args) -> Result<()> {
    read_rows(&args.sentences)?.into_iter().try_for_each(|Row { id, fields }| match fields {
        Ok(Fields { sentence }) => print_row(&json!({ "id": id, "checkworthy": is_checkworthy(&sentence) })),
        Err(error) => print_error(&id, &error),
    })
}
