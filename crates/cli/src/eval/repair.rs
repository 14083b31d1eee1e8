//! Whether the audit mends drafts whose citations were damaged on purpose.

use std::{path::PathBuf, rc::Rc};

use anyhow::{Result, ensure};
use futures::future::try_join_all;
use serde::Deserialize;
use serde_json::json;
use sourcebound_audit::Auditor;
use sourcebound_engine::{CitationAuditor, Excerpt, Pool};
use sourcebound_ports::Document;

use super::{
    bootstrap::{estimate, share},
    retrieval::as_sources,
    split::is_held_out,
};
use crate::{
    models::LocalModels,
    rows::{self, print_row, read_all},
};

const DRAFT_SENTENCES: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// Files of {sentence, evidence, label}. Only supported rows that nothing was fitted on are used
    #[arg(required = true)]
    pairs: Vec<PathBuf>,
    #[arg(long, default_value_t = 50)]
    drafts: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Deserialize)]
struct Pair {
    sentence: String,
    evidence: String,
    label: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Damage {
    Removed,
    Swapped,
    Intact,
}

pub async fn run(args: Args) -> Result<()> {
    let mut pairs: Vec<Pair> = Vec::new();
    for path in &args.pairs {
        pairs.extend(read_all(path)?);
    }
    let mut seen = std::collections::HashSet::new();
    pairs.retain(|pair| {
        pair.label == "supported" && is_held_out(&pair.sentence) && seen.insert(pair.evidence.clone())
    });
    let needed = args.drafts * DRAFT_SENTENCES;
    ensure!(
        pairs.len() >= needed,
        "{} drafts need {needed} supported rows, and there are {}",
        args.drafts,
        pairs.len()
    );
    fastrand::Rng::with_seed(args.seed).shuffle(&mut pairs);

    let auditor = CitationAuditor(Auditor::new(Rc::new(LocalModels::open()?)));
    let (bar, mut results) = (rows::progress(args.drafts), Vec::new());
    for draft in bar.wrap_iter(pairs[..needed].chunks(DRAFT_SENTENCES)) {
        results.extend(audit_draft(&auditor, draft).await?);
    }
    bar.finish_and_clear();
    for (measure, damage) in [
        ("removed_and_restored", Damage::Removed),
        ("swapped_and_flagged_or_corrected", Damage::Swapped),
        ("intact_and_kept", Damage::Intact),
    ] {
        let share = estimate(&results, |rows| share(rows, |row| row.0 == damage, |row| row.1));
        print_row(
            &json!({ "measure": measure, "rows": needed / 3, "value": share.value, "low": share.low, "high": share.high }),
        )?;
    }
    Ok(())
}

/// Each sentence's evidence is a source of its own, and the audit may cite any of the draft's sources.
async fn audit_draft(auditor: &CitationAuditor, draft: &[Pair]) -> Result<Vec<(Damage, bool)>> {
    let sources =
        as_sources(draft.iter().map(|pair| Document { text: pair.evidence.clone(), ..Document::default() }));
    let pool = Pool::of(&sources);
    try_join_all(draft.iter().enumerate().map(async |(at, pair)| {
        let (damage, cited) = match at % 3 {
            0 => (Damage::Removed, None),
            1 => (Damage::Swapped, Some(&sources[(at + 1) % sources.len()])),
            _ => (Damage::Intact, Some(&sources[at])),
        };
        let audit = auditor
            .repair(&pair.sentence, &Vec::from_iter(cited.cloned().map(Excerpt::whole)), &pool)
            .await?;
        let is_right = audit.passed() && audit.citations.iter().any(|cited| cited.excerpt.source.id.0 == at);
        Ok((damage, is_right || (damage == Damage::Swapped && !audit.passed())))
    }))
    .await
}
