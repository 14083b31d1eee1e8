//! The auditor against labelled pairs of sentence and evidence.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use futures::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;
use serde_json::json;
use sourcebound_audit::{Auditor, Rule, Support};

use super::bootstrap::{estimate, share};
use super::split::is_held_out;
use crate::audit::{Pair, ROWS_AT_ONCE};
use crate::models::LocalModels;
use crate::rows::{print_row, progress, read_all};

/// The adapter and the score were fitted on half of each of these.
const FITTED_SETS: [&str; 3] = ["wice", "factcheck_bench", "expertqa"];
const MEAN_OF: [&str; 4] = ["wice", "factcheck_bench", "expertqa", "bingcheck"];
/// Web passages whose labels tell a contradiction from a lack of support.
const CONTRADICTION_SETS: [&str; 2] = ["factcheck_bench", "bingcheck"];
/// The kinds of near miss that should be shown as contradicted.
const SHARP_KINDS: [&str; 4] = ["number", "number_format", "date", "negation"];

#[derive(clap::Args)]
pub struct Args {
    /// JSON Lines of {sentence, evidence, label}, where the label is supported, unsupported or contradicted.
    /// A row with a `kind` is a near miss; any other belongs to its `set`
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
    #[serde(default)]
    set: String,
    kind: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Label {
    Supported,
    Unsupported,
    Contradicted,
}

struct Outcome {
    /// The set, or the kind of a near miss.
    group: String,
    is_near_miss: bool,
    label: Label,
    state: Support,
    /// A rule found that the source has another figure, date or name.
    has_conflict: bool,
}

impl Outcome {
    fn is_good(&self) -> bool {
        self.label == Label::Supported
    }

    fn passes(&self) -> bool {
        self.state == Support::Supported
    }

    fn is_in(&self, groups: &[&str]) -> bool {
        groups.contains(&self.group.as_str())
    }
}

pub async fn run(args: Args) -> Result<()> {
    let mut rows = Vec::new();
    for path in &args.files {
        let is_unseen =
            |row: &Labelled| !FITTED_SETS.contains(&row.set.as_str()) || is_held_out(&row.pair.sentence);
        rows.extend(read_all(path)?.into_iter().filter(is_unseen).take(args.limit.unwrap_or(usize::MAX)));
    }
    ensure!(!rows.is_empty(), "the files have no rows that were held out from fitting");
    let (auditor, bar) = (&Auditor::new(Rc::new(LocalModels::open()?)), &progress(rows.len()));
    let judge = |Labelled { pair, label, set, kind }| async move {
        let judgement = pair.judge(auditor).await?;
        bar.inc(1);
        let mut conflicts = judgement.objections.iter().filter(|finding| finding.conflict);
        let has_conflict =
            conflicts.any(|finding| matches!(finding.rule, Rule::Number | Rule::Date | Rule::Name));
        let is_near_miss = kind.is_some();
        anyhow::Ok(Outcome {
            group: kind.unwrap_or(set),
            is_near_miss,
            label,
            state: judgement.support,
            has_conflict,
        })
    };
    let outcomes: Vec<Outcome> = stream::iter(rows).map(judge).buffered(ROWS_AT_ONCE).try_collect().await?;
    bar.finish_and_clear();
    let (near_misses, public): (Vec<_>, Vec<_>) = outcomes.into_iter().partition(|row| row.is_near_miss);
    print_public(&public)?;
    print_near_misses(&near_misses)
}

fn groups(rows: &[Outcome]) -> BTreeSet<&str> {
    rows.iter().map(|row| row.group.as_str()).collect()
}

fn balanced_accuracy(rows: &[&Outcome], set: &str) -> f64 {
    let passed = |is_good| share(rows, |row| row.group == set && row.is_good() == is_good, Outcome::passes);
    f64::midpoint(passed(true), 1.0 - passed(false))
}

/// Prints the share of the rows `among` that are a `hit`, unless there are none.
fn print_share(
    measure: &str,
    group: &str,
    rows: &[Outcome],
    among: impl Fn(&Outcome) -> bool,
    hit: impl Fn(&Outcome) -> bool,
) -> Result<()> {
    let hits: Vec<bool> = rows.iter().filter(|row| among(row)).map(hit).collect();
    if hits.is_empty() {
        return Ok(());
    }
    let estimate = estimate(&hits, |hits| share(hits, |_| true, |hit| *hit));
    print_row(&json!({ "measure": measure, "of": group, "rows": hits.len(), "estimate": estimate }))
}

fn print_balanced(name: &str, sets: &[&str], rows: &[Outcome]) -> Result<()> {
    let mean = |rows: &[&Outcome]| {
        sets.iter().map(|set| balanced_accuracy(rows, set)).sum::<f64>() / sets.len() as f64
    };
    let count = rows.iter().filter(|row| row.is_in(sets)).count();
    print_row(
        &json!({ "measure": "balanced_accuracy", "of": name, "rows": count, "estimate": estimate(rows, mean) }),
    )
}

fn print_public(rows: &[Outcome]) -> Result<()> {
    let sets = groups(rows);
    for &set in &sets {
        print_balanced(set, &[set], rows)?;
        print_share("supported_passed", set, rows, |row| row.group == set && row.is_good(), Outcome::passes)?;
    }
    if MEAN_OF.iter().all(|set| sets.contains(set)) {
        print_balanced("mean of four sets", &MEAN_OF, rows)?;
    }
    let is_refuted = |row: &Outcome| row.label == Label::Contradicted;
    print_share("contradicted_passed", "all sets", rows, is_refuted, Outcome::passes)?;
    let web = CONTRADICTION_SETS.join(" and ");
    let is_shown = |row: &Outcome| row.is_in(&CONTRADICTION_SETS) && row.state == Support::Contradicted;
    print_share("contradicted_precision", &web, rows, is_shown, is_refuted)?;
    print_share("conflict_precision", &web, rows, |row| is_shown(row) && row.has_conflict, is_refuted)
}

fn print_near_misses(rows: &[Outcome]) -> Result<()> {
    let is_right = |row: &Outcome| row.passes() == row.is_good();
    let is_shown = |row: &Outcome| row.state == Support::Contradicted;
    print_share("accuracy", "near misses", rows, |_| true, is_right)?;
    print_share("bad_passed", "near misses", rows, |row| !row.is_good(), Outcome::passes)?;
    let is_sharp = |row: &Outcome| !row.is_good() && row.is_in(&SHARP_KINDS);
    print_share("bad_shown_contradicted", "number, date and negation", rows, is_sharp, is_shown)?;
    for kind in groups(rows) {
        print_share("accuracy", kind, rows, |row| row.group == kind, is_right)?;
        print_share("bad_passed", kind, rows, |row| row.group == kind && !row.is_good(), Outcome::passes)?;
    }
    Ok(())
}
