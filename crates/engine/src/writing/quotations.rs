//! An article of attributed quotations: the planner and the writer when there is no language model.

use std::ops::Range;

use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Citation, Role, Section, Sentence, Side, Verdict};
use sourcebound_text::{KeywordIndex, format_date, one_line, sentences, shorten, words};

use super::{Brief, audit_sentence, conclusion::conclusion};
use crate::{Excerpt, case::Case, run::Run};

const MAX_QUOTATIONS: usize = 6;
const NAME_CHARS: usize = 90;
/// A sentence this short, such as "No." or "This is false.", is about the one before it.
const REMARK_WORDS: usize = 3;
const ANSWER_BYTES: usize = 600;

pub fn claim_sentence(case: &Case) -> Sentence {
    let claim = &case.claim;
    let said = one_line(&claim.text);
    let given = |detail: &Option<String>| {
        detail.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(String::from)
    };
    let details =
        [("by", given(&claim.speaker)), ("in", given(&claim.place)), ("on", claim.date.map(format_date))];
    let details: Vec<_> = details.into_iter().filter_map(|(word, detail)| Some((word, detail?))).collect();
    let text = match (case.is_english(), details.is_empty()) {
        (true, true) => format!("The claim under review is: “{said}”"),
        (true, false) => {
            let made: Vec<String> = details.iter().map(|(word, detail)| format!("{word} {detail}")).collect();
            format!("The claim under review, made {}, is: “{said}”", made.join(" "))
        }
        (false, true) => format!("“{said}”"),
        (false, false) => {
            let names = given(&claim.speaker).into_iter().chain(given(&claim.place));
            format!(
                "{}: “{said}”",
                Vec::from_iter(names.chain(claim.date.map(|date| date.to_string()))).join(", ")
            )
        }
    };
    Sentence::new(Section::Claim, Role::Reasoning, text)
}

/// The source's own words: those at `quoted`, or else the passage's sentence that is closest to the claim.
pub fn quotation_of(
    run: &Run,
    case: &Case,
    excerpt: &Excerpt,
    quoted: Option<Range<usize>>,
    section: Section,
) -> Sentence {
    let quote = with_its_answer(
        &excerpt.source.document.text,
        quoted.unwrap_or_else(|| closest_sentence(case, excerpt)),
    );
    let said = one_line(excerpt.source.text_at(&quote));
    let said = said.strip_suffix('.').unwrap_or(&said);
    let name = shorten(&excerpt.source.name(), NAME_CHARS);
    let text = if case.is_english() {
        format!("According to {name}, “{said}”.")
    } else {
        format!("{name}: “{said}”.")
    };
    let around = excerpt.at(excerpt.range.start.min(quote.start)..excerpt.range.end.max(quote.end));
    let mut sentence = Sentence::new(section, Role::Fact, text);
    sentence.citations.push(Citation { passage: run.journal.passage_of(&around).id, quote, judgement: None });
    sentence.starts_paragraph = true;
    sentence
}

fn closest_sentence(case: &Case, excerpt: &Excerpt) -> Range<usize> {
    let (text, start) = (excerpt.text(), excerpt.range.start);
    let all = sentences(text);
    let best = KeywordIndex::new(all.iter().map(|range| &text[range.clone()])).rank(case.text(), 1);
    let closest = all.get(best.first().map_or(0, |(at, _)| *at));
    closest.map_or(excerpt.range.clone(), |closest| start + closest.start..start + closest.end)
}

/// A question is quoted with its answer, and a statement with a short remark that follows it on its line.
fn with_its_answer(text: &str, mut quote: Range<usize>) -> Range<usize> {
    let from = quote.end;
    let after = text.get(from..text.floor_char_boundary(from + ANSWER_BYTES)).unwrap_or_default();
    let is_cut_short = |next: &Range<usize>| next.end == after.len() && from + next.end < text.len();
    for next in sentences(after).into_iter().take_while(|next| !is_cut_short(next)).take(2) {
        let is_on_its_line = !text[quote.end..from + next.start].contains('\n');
        let is_remark = is_on_its_line && words(&after[next.clone()]).len() <= REMARK_WORDS;
        if !text[..quote.end].ends_with('?') && !is_remark {
            break;
        }
        quote.end = from + next.end;
    }
    quote
}

/// The findings' quotations, then one from each other passage. One that the auditor does not pass is left out.
pub async fn choose(run: &Run, brief: &Brief<'_>) -> Result<Vec<Sentence>, Failure> {
    let against = if brief.ruling.verdict == Verdict::False { Side::For } else { Side::Against };
    let mut candidates = Vec::new();
    let mut covered = Vec::new();
    for finding in &brief.ruling.findings {
        let section = match finding.side {
            side if side == against => Section::Against,
            _ if finding.deciding => Section::Answer,
            _ => Section::Evidence,
        };
        candidates.push(Sentence { section, starts_paragraph: true, ..finding.statement.clone() });
        covered.extend(run.journal.cited_by(&finding.statement));
    }
    let others =
        brief.passages.iter().filter(|held| !covered.iter().any(|cited| cited.overlaps(&held.excerpt)));
    candidates
        .extend(others.map(|held| quotation_of(run, brief.case, &held.excerpt, None, Section::Evidence)));
    let mut chosen: Vec<Sentence> = Vec::new();
    for candidate in candidates {
        if chosen.len() < MAX_QUOTATIONS && !chosen.iter().any(|earlier| repeats(run, earlier, &candidate)) {
            let audited = audit_sentence(run, candidate, None).await?;
            chosen.extend(
                Some(audited)
                    .filter(|audited| !audited.state().is_failure() && !audited.citations.is_empty()),
            );
        }
    }
    run.journal.note(Agent::Planner, format!("Quotations chosen: {}.", chosen.len()));
    Ok(chosen)
}

fn repeats(run: &Run, earlier: &Sentence, later: &Sentence) -> bool {
    let quoted = |sentence: &Sentence| {
        let citation = sentence.citations.first()?;
        Some(run.journal.excerpt_of(citation.passage)?.at(citation.quote.clone()))
    };
    quoted(earlier)
        .zip(quoted(later))
        .is_some_and(|(one, other)| one.overlaps(&other) || one.text() == other.text())
}

pub fn article(brief: &Brief<'_>, quotations: Vec<Sentence>) -> Vec<Sentence> {
    let mut article = vec![claim_sentence(brief.case)];
    article.extend(quotations);
    // Our own sentences exist in English only, and the verdict stands beside the article.
    if brief.case.is_english() {
        article.push(Sentence::new(Section::Ruling, Role::Reasoning, conclusion(brief.ruling)));
    }
    article.sort_by_key(|sentence| sentence.section);
    article
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_takes_in_what_would_reverse_it() {
        for (text, quoted) in [
            (
                "Is it safe?\nEngineers found cracks in two piers. It opened in May.",
                "Is it safe?\nEngineers found cracks in two piers.",
            ),
            (
                "The bridge is safe. This is false. It opened in May last year.",
                "The bridge is safe. This is false.",
            ),
            ("The bridge is safe.\nOther news", "The bridge is safe."),
        ] {
            assert_eq!(&text[with_its_answer(text, sentences(text)[0].clone())], quoted);
        }
    }
}
