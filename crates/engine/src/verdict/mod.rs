//! From evidence to a ruling. No evidence, no verdict.

mod arithmetic;
mod gate;
mod headline;
mod part;
mod plainness;
mod wording;

pub use arithmetic::Calculation;
pub use gate::{Proposal, audit_findings, settle_again};
pub use headline::headline;
use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Basis, Ruling, Source, Tag, Verdict};

use crate::{
    case::Case,
    held::Held,
    research::{Classifier, Gathered},
    run::Run,
    sources::{independent_count, is_satire},
};

const SINGLE_SOURCE: &str = "This rests on a single source.";
const UNPROVEN: &str = "Unproven does not mean likely.";
const UNNAMED: &str =
    "A pronoun leaves open who or what is meant. Put the name in its place and check again.";
const UNDATED: &str = "A source that this rests on has no date, so it may be later than the “as of” date.";
const SNIPPET: &str = "A source that this rests on could be read only as a search snippet.";

/// The ruling on what research gathered.
pub async fn rule(run: &Run, case: &Case, gathered: Gathered) -> Result<Ruling, Failure> {
    let mut ruling = weigh(run, case, &run.kept_sources(), &gathered.held).await?;
    if gathered.found_no_record && ruling.verdict == Verdict::Unknown {
        ruling.tag = Some(Tag::NoRecord);
        let mut queries: Vec<String> =
            run.journal.read(|report| report.searches().map(|s| s.query.clone()).collect());
        queries.sort();
        queries.dedup();
        ruling.cautions.push(format!("Searches tried: “{}”.", queries.join("”, “")));
    }
    if case.claim.origin.as_ref().is_some_and(|origin| is_satire(&origin.url))
        && ruling.verdict != Verdict::True
    {
        ruling.tag = Some(Tag::Satire);
        ruling.cautions.push("The claim comes from a site that calls itself satire.".into());
    }
    ruling.cautions.extend(gathered.cautions);
    Ok(ruling)
}

/// The user's verdict, with a caution where their documents do not bear it out.
pub fn compare(given: Verdict, found: Ruling) -> Ruling {
    let mut ruling = Ruling { audited: found.audited, ..Ruling::new(given, Basis::User, "") };
    ruling.reason = if found.verdict == given && given != Verdict::Unknown {
        found.reason.clone()
    } else {
        "This is the verdict that you gave.".into()
    };
    if found.verdict == given {
        ruling.independent_sources = found.independent_sources;
        ruling.cautions.clone_from(&found.cautions);
        ruling.parts.clone_from(&found.parts);
    } else {
        ruling.cautions.push(match (found.verdict, found.basis) {
            (Verdict::Unknown, Basis::Sources) => UNCONFIRMED.into(),
            _ => format!("{NOT_BORNE_OUT}. Their own reading is “{}”: {}", found.headline(), found.reason),
        });
    }
    Ruling { findings: found.findings, ..ruling }
}

const NOT_BORNE_OUT: &str = "Your documents do not bear out this verdict";

/// The on-device models settle few claims, so their silence does not show that a verdict is wrong.
const UNCONFIRMED: &str = "Your documents may not bear out this verdict: the on-device models found no passage \
    that settles the claim outright. Read the passages yourself.";

pub fn is_unconfirmed(ruling: &Ruling) -> bool {
    ruling.cautions.iter().any(|caution| caution == UNCONFIRMED)
}

pub fn is_borne_out(ruling: &Ruling) -> bool {
    !ruling.cautions.iter().any(|caution| caution.starts_with(NOT_BORNE_OUT))
}

/// With a language model, its audited verdict on `held`. Without, what `sources` say.
pub async fn weigh(run: &Run, case: &Case, sources: &[Source], held: &[Held]) -> Result<Ruling, Failure> {
    let Some(asker) = &run.asker else { return headline(run, case, sources).await };
    let binary = run.options.ablations.as_published;
    if held.is_empty() && !binary {
        let reason = match run.standing_sources(|_| true).len() {
            0 => "Nothing was found that bears on the claim.".into(),
            read => format!("None of the pages read ({read}) was judged to bear on the claim."),
        };
        let mut ruling = Ruling::new(Verdict::Unknown, Basis::LanguageModel, reason);
        ruling.cautions = vec!["What is missing: any source that speaks to it.".into(), UNPROVEN.into()];
        return Ok(ruling);
    }
    let held = in_turns(held, |held| held.excerpt.source.id);
    let (proposal, seen) = asker.ask_and_count(&Classifier { case, held: &held, binary }).await?;
    if let (true, [verdict]) = (binary, &proposal.verdicts[..]) {
        return Ok(Ruling { audited: false, ..Ruling::new(*verdict, Basis::LanguageModel, "As published.") });
    }
    let labels: Vec<&str> = proposal.verdicts.iter().map(|verdict| verdict.label()).collect();
    run.journal
        .note(Agent::Classifier, format!("Proposed {}. Its findings go to the auditor.", labels.join(", ")));
    let mut ruling = gate::settle(run, case, sources, proposal).await?;
    if seen < held.len() {
        ruling.cautions.push(format!(
            "The model saw {seen} of the {} passages: its context had no room for the rest.",
            held.len()
        ));
    }
    Ok(ruling)
}

/// Each source's first passage before any source's second, so that a small context is shared among them.
fn in_turns<T: Clone, S: PartialEq>(passages: &[T], source: impl Fn(&T) -> S) -> Vec<T> {
    let turn =
        |at: usize| passages[..at].iter().filter(|earlier| source(earlier) == source(&passages[at])).count();
    let mut order = Vec::from_iter(0..passages.len());
    order.sort_by_cached_key(|&at| turn(at));
    order.into_iter().map(|at| passages[at].clone()).collect()
}

/// Counts the sources behind a ruling, each given with the part that it bears on, and says what a reader should
/// know of them. A claim is only as well sourced as its weakest part.
fn qualify(ruling: &mut Ruling, case: &Case, behind: &[(usize, Source)]) {
    if ruling.verdict == Verdict::Unknown {
        ruling.cautions.push(UNPROVEN.into());
        return;
    }
    let sources: Vec<&Source> = behind.iter().map(|(_, source)| source).collect();
    let count_for = |part: usize| {
        independent_count(behind.iter().filter(|(of, _)| *of == part).map(|(_, source)| source))
    };
    ruling.independent_sources = behind.iter().map(|(part, _)| count_for(*part)).min().unwrap_or(0);
    let cautions = [
        (ruling.independent_sources == 1, SINGLE_SOURCE),
        (
            case.claim.as_of.is_some() && sources.iter().any(|source| source.document.published.is_none()),
            UNDATED,
        ),
        (sources.iter().any(|source| source.document.snippet_only), SNIPPET),
    ];
    ruling.cautions.extend(cautions.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_take_turns() {
        assert_eq!(in_turns(&[11, 12, 13, 21, 31, 22], |passage| passage / 10), [11, 21, 31, 12, 22, 13]);
    }
}
