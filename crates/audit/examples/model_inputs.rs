//! For the scripts in `training/`: reads `{sentence, title, evidence}` rows, and prints what the auditor would
//! give its model for each.

use std::error::Error;
use std::io;

use serde::Deserialize;
use sourcebound_audit::ModelInput;

#[derive(Deserialize)]
struct Row {
    sentence: String,
    #[serde(default)]
    title: String,
    evidence: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let row: Row = serde_json::from_str(&line?)?;
        println!("{}", serde_json::to_string(&ModelInput::new(&row.sentence, &row.title, &row.evidence))?);
    }
    Ok(())
}
