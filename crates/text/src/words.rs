use std::collections::BTreeSet;
use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_segmentation::UnicodeSegmentation;

/// The words of `text`. A number such as 1,200.5 is one word, and so is each Chinese character.
pub fn words(text: &str) -> Vec<Range<usize>> {
    text.unicode_word_indices().map(|(start, word)| start..start + word.len()).collect()
}

/// The content words and numbers of `text`, lower-cased and stemmed, in order and with repeats.
pub fn terms(text: &str) -> Vec<String> {
    let stemmer = Stemmer::create(Algorithm::English);
    text.unicode_words()
        .filter_map(|word| {
            let lower = word.to_lowercase().replace('’', "'");
            let bare = lower.strip_suffix("'s").unwrap_or(&lower);
            if bare.starts_with(|c: char| c.is_ascii_digit()) {
                return Some(bare.replace(',', ""));
            }
            (is_acronym(word) || !is_lower_case_stop_word(bare))
                .then(|| stemmer.stem(&bare.replace('.', "")).into_owned())
        })
        .collect()
}

/// The share of the terms of `text` that `other` has too.
pub fn share_in(text: &str, other: &str) -> f32 {
    let (own, other) = (BTreeSet::from_iter(terms(text)), BTreeSet::from_iter(terms(other)));
    own.intersection(&other).count() as f32 / own.len().max(1) as f32
}

pub fn share_a_term(one: &str, other: &str) -> bool {
    share_in(one, other) > 0.0
}

/// "US", "WHO" and "IT" are names, and no stop words.
pub fn is_acronym(word: &str) -> bool {
    word.len() > 1 && !word.chars().any(char::is_lowercase)
}

/// Whether an English word, in any letter case, says nothing of a text's subject. Negations are among them.
pub fn is_stop_word(word: &str) -> bool {
    is_lower_case_stop_word(&word.to_lowercase())
}

#[rustfmt::skip]
fn is_lower_case_stop_word(word: &str) -> bool {
    matches!(
        word,
        "a" | "about" | "after" | "again" | "all" | "also" | "am" | "an" | "and" | "any" | "are" | "as" | "at"
        | "be" | "because" | "been" | "before" | "being" | "between" | "both" | "but" | "by" | "can" | "could"
        | "did" | "do" | "does" | "doing" | "during" | "each" | "for" | "from" | "had" | "has" | "have"
        | "having" | "he" | "her" | "here" | "hers" | "herself" | "him" | "himself" | "his" | "how"
        | "however" | "i" | "if" | "in" | "into" | "is" | "it" | "its" | "itself" | "just" | "me" | "might"
        | "my" | "no" | "nor" | "not" | "of" | "off" | "on" | "onto" | "or" | "other" | "our" | "ours" | "out"
        | "over" | "shall" | "she" | "should" | "so" | "some" | "such" | "than" | "that" | "the" | "their"
        | "theirs" | "them" | "themselves" | "then" | "there" | "these" | "they" | "this" | "those"
        | "through" | "to" | "too" | "until" | "up" | "upon" | "us" | "very" | "was" | "we" | "were" | "what"
        | "when" | "where" | "whether" | "which" | "while" | "who" | "whom" | "whose" | "why" | "will"
        | "with" | "would" | "you" | "your" | "yours"
    )
}

/// `text` with one space for each run of white space, and none at its ends.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// `text`, trimmed, in at most `max_chars` characters. A cut falls after a word and ends in an ellipsis.
pub fn shorten(text: &str, max_chars: usize) -> String {
    let text = text.trim();
    if text.chars().nth(max_chars).is_none() {
        return text.to_owned();
    }
    let Some((cut, _)) = max_chars.checked_sub(1).and_then(|kept| text.char_indices().nth(kept)) else {
        return String::new();
    };
    let end = if text[cut..].starts_with(char::is_whitespace) {
        cut
    } else {
        text[..cut].rfind(char::is_whitespace).unwrap_or(cut)
    };
    format!("{}…", text[..end].trim_end_matches(|c: char| c.is_whitespace() || ",;:.".contains(c)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_one_word() {
        let text = "It cost $1,200.5, didn't it?";
        let found: Vec<_> = words(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["It", "cost", "1,200.5", "didn't", "it"]);
    }

    #[test]
    fn terms_match_across_spellings() {
        assert_eq!(terms("The U.S. is building Kenya’s 1,200 bridges"), terms("US builds kenya 1200 bridge"));
        assert_eq!(terms("WHO told us who"), ["who", "told"]);
    }

    #[test]
    fn shortening_cuts_at_a_word_within_the_limit() {
        assert_eq!(shorten("Tides rise, then fall", 21), "Tides rise, then fall");
        assert_eq!(shorten("Tides rise, then fall", 15), "Tides rise…");
        assert_eq!(shorten("東京は日本の首都です", 4), "東京は…");
        assert_eq!(shorten("word", 0), "");
    }
}
