//! A quote is always its source's own characters.

use std::ops::Range;

use sourcebound_report::{Change, Citation, Remark, Role, Section, Sentence, Source};
use sourcebound_text::{KeywordIndex, find_quote, is_quotation_mark, one_line, quotations, sentences, words};

use crate::{Excerpt, case::Case, journal::Journal};

const TITLE_CHARS: usize = 90;
/// A sentence this short, such as "No." or "This is false.", is about the one before it.
const REMARK_WORDS: usize = 3;
const ANSWER_BYTES: usize = 600;

/// The source's own words: those at `quoted`, or else the passage's sentence that is closest to the claim.
pub fn quotation_of(
    journal: &Journal,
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
    // A title is where the words stand, and no speaker.
    let title = excerpt.source.document.title.trim();
    let text = if case.is_english() && (1..=TITLE_CHARS).contains(&title.chars().count()) {
        format!("From “{title}”: “{said}”.")
    } else {
        format!("“{said}”.")
    };
    let around = excerpt.at(excerpt.range.start.min(quote.start)..excerpt.range.end.max(quote.end));
    let mut sentence = Sentence::new(section, Role::Fact, text);
    sentence.citations.push(Citation::new(journal.passage_of(&around).id, quote));
    sentence.starts_paragraph = true;
    sentence
}

/// In place of a sentence that failed, the whole sentences of its source around the words that it quotes.
pub fn as_quotation(
    journal: &Journal,
    case: &Case,
    failed: &Sentence,
    quoted: &Citation,
) -> Option<Sentence> {
    let excerpt = journal.excerpt_of(quoted.passage)?;
    let start = excerpt.range.start;
    let all = sentences(excerpt.text()).into_iter().map(|range| start + range.start..start + range.end);
    let touched = all.filter(|range| range.start < quoted.quote.end && quoted.quote.start < range.end);
    let whole = touched.reduce(|first, last| first.start..last.end)?;
    let Sentence { text, citations, .. } = quotation_of(journal, case, &excerpt, Some(whole), failed.section);
    let mut sentence = Sentence { text, citations, assessment: None, ..failed.clone() };
    sentence.changes.push(Change::Rewritten { from: failed.text.clone() });
    Some(sentence)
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

/// Words that are in no source, nor in the claim, lose their quotation marks, and
/// are audited as the paraphrase that they are.
pub fn unquote_inventions(sentence: &mut Sentence, sources: &[Source], claim: &str) {
    let text = sentence.text.clone();
    for span in quotations(&text).into_iter().rev() {
        let quote = text[span.clone()].trim_matches(|c: char| c.is_whitespace() || ".,;:!?".contains(c));
        let mut texts = sources.iter().flat_map(|source| [&source.document.title, &source.document.text]);
        let is_real =
            find_quote(claim, quote).is_some() || texts.any(|text| find_quote(text, quote).is_some());
        if !is_real && !words(quote).is_empty() {
            let before = sentence.text[..span.start].trim_end_matches(is_quotation_mark);
            let after = sentence.text[span.end..].trim_start_matches(is_quotation_mark);
            sentence.text = format!("{before}{}{after}", &text[span]);
        }
    }
    if sentence.text != text {
        sentence.changes.push(Change::Rewritten { from: text });
        sentence.remarks.push(Remark::Unquoted);
    }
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
