//! Scores against labelled data.

use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {}

pub async fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
