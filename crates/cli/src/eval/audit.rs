//! The auditor against labelled pairs of sentence and evidence.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::json;
use sourcebound_audit::{Auditor, Support};

use super::bootstrap::{estimate, share};
use super::split::is_held_out;
use crate::audit::{Pair, ROWS_AT_ONCE};
use crate::models::LocalModels;
use crate::rows::{print_row, progress, read_all};

/// The adapter and the score were fitted on half of each of these.
const FITTED_SETS: [&str; 7] = [
    "wice",
    "factcheck_bench",
    "expertqa",
    "vitaminc_real",
    "vitaminc_synthetic",
    "fool_me_twice",
    "infotabs",
];
/// Sets of one kind, whose measures are also given as a mean.
const MEANS: [(&str, &[&str]); 3] = [
    ("mean of four sets", &["wice", "factcheck_bench", "expertqa", "bingcheck"]),
    ("mean of the Wikipedia sets", &["vitaminc_real", "vitaminc_synthetic", "fool_me_twice"]),
    ("mean of the sets of answers", &["lfqa", "attribution_bench"]),
];

type Test = fn(&Outcome) -> bool;

/// Each measure's name, the rows that it counts, and those of them that it is the share of.
const SHARES: [(&str, Test, Test); 6] = [
    ("accuracy", |_| true, |row| row.passes() == row.is_good()),
    ("supported_passed", Outcome::is_good, Outcome::passes),
    ("supported_shown_contradicted", Outcome::is_good, Outcome::is_shown_contradicted),
    ("bad_passed", |row| !row.is_good(), Outcome::passes),
    ("contradicted_passed", |row| row.label == Label::Contradicted, Outcome::passes),
    ("contradicted_named", |row| row.label == Label::Contradicted, Outcome::is_shown_contradicted),
];

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {sentence, evidence, label}, where the label is supported, unsupported or contradicted.
    /// A row belongs to its `set`, or else to its file, and may have a `kind`
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Take at most this many rows of each file
    #[arg(long)]
    limit: Option<usize>,
}

#[derive(Deserialize)]
struct Labelled {
    #[serde(flatten)]
    pair: Pair,
    label: Label,
    set: Option<String>,
    kind: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Label {
    Supported,
    Unsupported,
    Contradicted,
}

#[derive(Clone)]
struct Outcome {
    set: String,
    kind: Option<String>,
    label: Label,
    state: Support,
}

impl Labelled {
    fn is_unseen(&self) -> bool {
        let Pair { title, sentence, .. } = &self.pair;
        self.set.as_deref().is_none_or(|set| !FITTED_SETS.contains(&set))
            || is_held_out(title.as_ref().unwrap_or(sentence))
    }
}

impl Outcome {
    fn is_good(&self) -> bool {
        self.label == Label::Supported
    }

    fn passes(&self) -> bool {
        self.state == Support::Supported
    }

    fn is_shown_contradicted(&self) -> bool {
        self.state == Support::Contradicted
    }
}

pub async fn run(args: Args) -> Result<()> {
    let mut rows = Vec::new();
    for path in &args.files {
        let file = path.file_stem().unwrap_or_default().to_string_lossy();
        let unseen =
            read_all(path)?.into_iter().filter(Labelled::is_unseen).take(args.limit.unwrap_or(usize::MAX));
        rows.extend(unseen.map(|row| (row.set.clone().unwrap_or_else(|| file.to_string()), row)));
    }
    ensure!(!rows.is_empty(), "the files have no rows that were held out from fitting");
    let (auditor, bar) = (&Auditor::new(Rc::new(LocalModels::open()?)), &progress(rows.len()));
    let judge = |(set, Labelled { pair, label, kind, .. })| async move {
        let state = pair.judge(auditor).await?.support;
        bar.inc(1);
        anyhow::Ok(Outcome { set, kind, label, state })
    };
    let outcomes: Vec<Outcome> = stream::iter(rows).map(judge).buffered(ROWS_AT_ONCE).try_collect().await?;
    bar.finish_and_clear();

    let sets = BTreeSet::from_iter(outcomes.iter().map(|row| row.set.as_str()));
    for &set in &sets {
        print_measures(set, &[set], &outcomes)?;
    }
    for (name, members) in MEANS.iter().filter(|(_, members)| members.iter().all(|set| sets.contains(set))) {
        print_measures(name, members, &outcomes)?;
    }
    for (set, kind) in
        BTreeSet::from_iter(outcomes.iter().filter_map(|row| Some((&row.set, row.kind.as_ref()?))))
    {
        let rows = Vec::from_iter(
            outcomes.iter().filter(|row| row.set == *set && row.kind.as_ref() == Some(kind)).cloned(),
        );
        print_share(SHARES[0], &format!("{set}: {kind}"), &[set], &rows)?;
    }
    Ok(())
}

fn mean(sets: &[&str], measure: impl Fn(&str) -> f64) -> f64 {
    sets.iter().map(|set| measure(set)).sum::<f64>() / sets.len() as f64
}

fn print_measures(name: &str, sets: &[&str], outcomes: &[Outcome]) -> Result<()> {
    let rows = Vec::from_iter(outcomes.iter().filter(|row| sets.contains(&row.set.as_str())).cloned());
    let balanced = estimate(&rows, |rows| {
        mean(sets, |set| {
            let passed =
                |is_good| share(rows, |row| row.set == set && row.is_good() == is_good, Outcome::passes);
            f64::midpoint(passed(true), 1.0 - passed(false))
        })
    });
    print_row(
        &json!({ "measure": "balanced_accuracy", "of": name, "rows": rows.len(), "estimate": balanced }),
    )?;
    SHARES.into_iter().try_for_each(|measure| print_share(measure, name, sets, &rows))
}

/// Prints nothing where a set has no row that counts.
fn print_share(
    (measure, counts, hit): (&str, Test, Test),
    name: &str,
    sets: &[&str],
    rows: &[Outcome],
) -> Result<()> {
    let rows = Vec::from_iter(rows.iter().filter(|row| counts(row)).cloned());
    if !sets.iter().all(|set| rows.iter().any(|row| row.set == *set)) {
        return Ok(());
    }
    let estimate = estimate(&rows, |rows| mean(sets, |set| share(rows, |row| row.set == set, hit)));
    print_row(&json!({ "measure": measure, "of": name, "rows": rows.len(), "estimate": estimate }))
}
