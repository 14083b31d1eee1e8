//! Splits a sentence that failed into what the source seems to have and what it lacks.

use std::ops::Range;

use sourcebound_text::{Phrases, TokenKind, bytes_of, text_at};

use crate::pairing::Pairing;
use crate::rules::Review;
use crate::statement::Statement;

const JOINS: Phrases = Phrases(
    ",|;|(|)|—|and|but|while|whereas|which|who|where|because|although|after|before|when|despite|including|\
     as well as|due to|thanks to",
);
const PREPOSITIONS: Phrases = Phrases("in|on|at|by|for|with|from|since|during|under|near|to|as");
/// A clause with less than this share of its terms in the premise is taken to lack support.
const COVERED: f32 = 0.6;
const MIN_TERMS: usize = 3;

pub(crate) struct Split {
    /// The sentence without what it lacks.
    pub kept: String,
    /// Bytes of the sentence.
    pub lacking: Vec<Range<usize>>,
}

/// `None` where the sentence is one clause, or its first and main clause is itself in doubt.
pub(crate) fn split(pairing: &Pairing, review: &Review) -> Option<Split> {
    let sentence = &pairing.sentence;
    let clauses = clauses(pairing, review);
    let coverage = |clause: &Range<usize>| {
        let stems: Vec<&String> = sentence.stems_in(clause.clone()).collect();
        let found = stems.iter().filter(|stem| pairing.premise.covered.contains(**stem)).count();
        if is_doubted(pairing, review, clause) { 0.0 } else { found as f32 / stems.len().max(1) as f32 }
    };
    let worst = clauses.iter().map(coverage).fold(1.0, f32::min);
    let (lacking, kept): (Vec<_>, Vec<_>) =
        clauses.iter().partition(|clause| coverage(clause) < COVERED || coverage(clause) == worst);
    let kept_terms: usize = kept.iter().map(|clause| sentence.stems_in((*clause).clone()).count()).sum();
    if worst == 1.0 || kept_terms < MIN_TERMS {
        return None;
    }
    let kept = kept.iter().map(|clause| sentence.written(clause)).collect::<Vec<_>>().join(" ");
    let kept = format!(
        "{}.",
        kept.trim_matches(|c: char| c.is_whitespace() || ",;.(".contains(c)).replace(" ,", ",")
    );
    let mut merged: Vec<Range<usize>> = Vec::new();
    for clause in lacking {
        match merged.last_mut().filter(|last| last.end == clause.start) {
            Some(last) => last.end = clause.end,
            None => merged.push(clause.clone()),
        }
    }
    let without_marks = |run: Range<usize>| {
        let mut words = run.filter(|&index| {
            sentence.tokens[index].kind != TokenKind::Mark || sentence.tokens[index].text == "%"
        });
        let first = words.next()?;
        Some(bytes_of(&sentence.tokens, &(first..words.next_back().unwrap_or(first) + 1)))
    };
    Some(Split { kept, lacking: merged.into_iter().filter_map(without_marks).collect() })
}

/// The byte at which the clause that holds the byte `within` ends, where the sentence can stop there.
pub(crate) fn end_of_clause(sentence: &Statement, within: usize) -> usize {
    let ends_clause = |&index: &usize| {
        sentence.tokens[index].range.start >= within
            && JOINS.at(&sentence.tokens, index).is_some()
            && sentence.stems_in(0..index).count() > MIN_TERMS
    };
    (1..sentence.tokens.len())
        .find(ends_clause)
        .map_or(sentence.range.end, |index| sentence.tokens[index - 1].range.end)
}

fn is_doubted(pairing: &Pairing, review: &Review, run: &Range<usize>) -> bool {
    let words = bytes_of(&pairing.sentence.tokens, run);
    let mut blocking = review.doubts.iter().filter(|doubt| doubt.blocks);
    blocking.any(|doubt| doubt.words.start < words.end && words.start < doubt.words.end)
}

/// Runs of tokens, each with a content word. Besides at joining words, a clause ends where a phrase that the
/// source lacks begins.
fn clauses(pairing: &Pairing, review: &Review) -> Vec<Range<usize>> {
    let sentence = &pairing.sentence;
    let count = sentence.tokens.len();
    let tail = unsupported_tail(pairing).map(|tail| tail.start);
    let is_within_doubt = |index: usize| {
        let at = sentence.tokens[index].range.start;
        review.doubts.iter().any(|doubt| doubt.words.start < at && at < doubt.words.end)
    };
    let opens_doubt = |index: usize| {
        PREPOSITIONS.at(&sentence.tokens, index).is_some()
            && is_doubted(pairing, review, &(index..count.min(index + 3)))
    };
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for index in 1..count {
        let is_join =
            JOINS.at(&sentence.tokens, index).is_some() || tail == Some(index) || opens_doubt(index);
        let has_content = |run: Range<usize>| sentence.stems_in(run).next().is_some();
        if is_join && !is_within_doubt(index) && has_content(start..index) && has_content(index..count) {
            found.push(start..index);
            start = index;
        }
    }
    found.extend((start < count).then_some(start..count));
    found
}

/// The tokens after the last term that the premise has, if they hold a term.
fn unsupported_tail(pairing: &Pairing) -> Option<Range<usize>> {
    let Pairing { sentence, premise, .. } = pairing;
    let last = sentence
        .stems
        .iter()
        .rposition(|stem| stem.as_ref().is_some_and(|stem| premise.covered.contains(stem)))?;
    let start = last + 1 + usize::from(text_at(&sentence.tokens, last + 1) == "%");
    Some(start..sentence.tokens.len()).filter(|tail| sentence.stems_in(tail.clone()).count() >= 2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Evidence;
    use crate::parsed_text::Library;
    use crate::rules::review;

    fn parts(sentence: &str) -> Option<(String, Vec<&str>)> {
        let text = "The museum reopened on Friday with a new wing.";
        let evidence = [Evidence::whole("", text)];
        let library = Library::default();
        let mut pairing = Pairing::new(sentence, &evidence, &[0], &library);
        let review = review(&mut pairing);
        let Split { kept, lacking } = split(&pairing, &review)?;
        Some((kept, lacking.into_iter().map(|range| &sentence[range]).collect()))
    }

    #[test]
    fn an_added_clause_phrase_or_figure_is_set_apart() {
        for added in ["and tickets sold out", "designed by local students", "at a cost of $4 million"] {
            let sentence = format!("The museum reopened on Friday {added}.");
            assert_eq!(parts(&sentence), Some(("The museum reopened on Friday.".to_owned(), vec![added])));
        }
    }

    #[test]
    fn a_sentence_that_is_all_there_or_all_missing_is_not_split() {
        assert_eq!(parts("The museum reopened, with a new wing."), None);
        assert_eq!(parts("The zoo closed and the museum burned."), None);
    }
}
