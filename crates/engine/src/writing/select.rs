//! Stage 1: the passages to write from, balanced over their sources.

use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Basis, Ruling, Source};

use super::Author;
use crate::{Excerpt, held::Held, journal::Journal, retrieval::RELATED, verdict::passages_behind};

const PER_SOURCE: usize = 2;
/// In logits. Beside a passage on the very claim, one that only shares its subject is padding.
const BEHIND_THE_BEST: f32 = 12.0;
const SELECTED: usize = 8;
/// About 3,000 words, for the baseline that has no selection.
const UNSELECTED: usize = 48;

pub async fn select(author: &Author<'_>, ruling: &Ruling, sources: &[Source]) -> Result<Vec<Held>, Failure> {
    let Author { case, journal, finder, ablations, .. } = author;
    if ruling.basis == Basis::Sources {
        // The findings are all the sentences that came close. More would be padding, so they are only listed.
        journal.list_evidence(&balance(
            passages_behind(journal, ruling.findings.iter()),
            kept_passages(journal, sources),
        ));
        return Ok(Vec::new());
    }
    let chosen = if ablations.single_prompt {
        let mut openings = finder.pool(sources).excerpts().to_vec();
        openings.sort_by_key(|excerpt| excerpt.range.start);
        openings.into_iter().take(UNSELECTED).collect()
    } else {
        let ranked = finder.retrieve(case, sources).await?;
        // The user's own documents are written from even if none comes close.
        let floor = if ruling.basis == Basis::User { f32::MIN } else { RELATED };
        let best = ranked.first().and_then(|ranked| ranked.relevance);
        let floor = best.map_or(floor, |best| floor.max(best - BEHIND_THE_BEST));
        let related = ranked.into_iter().filter(|ranked| ranked.relevance.is_none_or(|score| score >= floor));
        // Whatever the classifier cited, on either side, is beyond the limits.
        balance(passages_behind(journal, ruling.findings.iter()), related.map(|ranked| ranked.excerpt))
    };
    if !chosen.is_empty() {
        journal.list_evidence(&chosen);
        journal.note(Agent::Selector, format!("Passages chosen to write from: {}.", chosen.len()));
    }
    Ok(chosen.into_iter().map(|excerpt| Held::new(journal, excerpt)).collect())
}

/// Each source's best before any source's second.
fn kept_passages(journal: &Journal, sources: &[Source]) -> impl Iterator<Item = Excerpt> {
    let nth_of = |source: &Source, nth: usize| {
        journal
            .excerpt_of(journal.read(|report| report.appraisals.get(&source.id)?.passages.get(nth).copied())?)
    };
    (0..PER_SOURCE).flat_map(move |nth| sources.iter().filter_map(move |source| nth_of(source, nth)))
}

/// Adds to those `chosen` up to the limits. Copies of one story share its allowance.
fn balance(mut chosen: Vec<Excerpt>, ranked: impl Iterator<Item = Excerpt>) -> Vec<Excerpt> {
    for excerpt in ranked {
        let story = excerpt.source.original();
        let from_story = chosen.iter().filter(|other| other.source.original() == story).count();
        let is_repeat = chosen.iter().any(|other| other.overlaps(&excerpt) || other.text() == excerpt.text());
        if chosen.len() < SELECTED && from_story < PER_SOURCE && !is_repeat {
            chosen.push(excerpt);
        }
    }
    chosen
}
