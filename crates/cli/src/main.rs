//! The same engine and models as the page, on the command line: batch work and evaluation.

mod eval;
mod models;
mod rows;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Checks claims and audits citations. Rows go to standard output as JSON Lines, all else to standard error.
#[derive(Parser)]
#[command(name = "sourcebound", bin_name = "./run cli", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Score against labelled data
    #[command(subcommand)]
    Eval(eval::Command),
}

async fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Eval(command) => eval::run(command).await,
    }
}

fn main() -> ExitCode {
    match futures::executor::block_on(run(Cli::parse().command)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(error) if rows::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
