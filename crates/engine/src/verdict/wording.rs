//! Whether a passage is close enough to a claim's own words to earn a headline. The auditor accepts a loose
//! paraphrase for a citation, and a false claim is often a true one with "oldest" for "longest-serving".

use std::{collections::BTreeSet, ops::Range};

use sourcebound_text::words;

#[rustfmt::skip]
const PIVOTS: &[&str] = &["first", "second", "third", "last", "only", "most", "least", "before", "after", "never", "always"];
const CAUSES: &[&str] = &["because", "due", "owing", "caused", "result", "therefore"];
const NO_SUPERLATIVES: &[&str] =
    &["interest", "forest", "protest", "request", "suggest", "contest", "harvest", "arrest"];

/// The claim without the words in dispute.
pub fn without(claim: &str, disputed: &[Range<usize>]) -> String {
    let mut disputed = disputed.to_vec();
    disputed.sort_unstable_by_key(|words| words.start);
    let mut ahead = disputed.into_iter().peekable();
    let kept = claim.char_indices().filter(|(at, _)| {
        while ahead.next_if(|words| words.end <= *at).is_some() {}
        !ahead.peek().is_some_and(|words| words.contains(at))
    });
    kept.map(|(_, character)| character).collect()
}

/// Whether `said` has each superlative, comparison, order in time, cause and year on which the claim turns.
pub fn has_pivots(claim: &str, said: &str) -> bool {
    let (claim, said) = (claim.to_lowercase(), said.to_lowercase());
    let all: Vec<&str> = words(&claim).into_iter().map(|word| &claim[word]).collect();
    let said: BTreeSet<&str> = words(&said).into_iter().map(|word| &said[word]).collect();
    all.iter().enumerate().all(|(at, word)| {
        if *word == "because" {
            return CAUSES.iter().any(|cause| said.contains(cause));
        }
        let is_superlative = word.len() > 5 && word.ends_with("est") && !NO_SUPERLATIVES.contains(word);
        let is_comparison = all.get(at + 1) == Some(&"than") && !["more", "less", "fewer"].contains(word);
        let is_year = word.parse().is_ok_and(|year: u16| (1000..2100).contains(&year));
        said.contains(word) || !(PIVOTS.contains(word) || is_superlative || is_comparison || is_year)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_turns_on_its_superlatives_comparisons_and_years() {
        let said = "The longest-serving keeper left the forest lighthouse in 1975, after a storm.";
        assert!(has_pivots("The longest-serving keeper quit in 1975.", said));
        for claim in [
            "The oldest keeper left.",
            "The keeper left before a storm.",
            "He was older than her.",
            "He left in 1976.",
            "He left because of a storm.",
        ] {
            assert!(!has_pivots(claim, said), "{claim}");
        }
    }

    #[test]
    fn disputed_words_may_overlap_and_come_in_any_order() {
        assert_eq!(without("abcdefghé", &[6..7, 0..4, 1..2, 5..5, 8..99]), "efh");
    }

    #[test]
    fn a_long_line_of_quotations_takes_linear_time() {
        let spans = Vec::from_iter((0..100_000).map(|n| n * 10..n * 10 + 9));
        assert_eq!(without(&"quotation.".repeat(100_000), &spans), ".".repeat(100_000));
    }
}
