//! About 70,000 English words and names, from `scripts/dictionary.sh`. A word that is here is never respelled,
//! so "Mars is a plant" stays what it is beside a page about a planet.

use std::sync::LazyLock;

use sourcebound_text::capitalised;

static WORDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| include_str!("dictionary.txt").split_ascii_whitespace().collect());

/// Whether it is listed in just this letter case.
pub fn has(word: &str) -> bool {
    WORDS.binary_search(&word).is_ok()
}

/// How a word in lower case is written, if it is only ever a name.
pub fn as_name(word: &str) -> Option<String> {
    [capitalised(word), word.to_uppercase()].into_iter().find(|name| has(name) && !has(word))
}

pub fn knows(word: &str) -> bool {
    has(word) || as_name(word).is_some()
}

/// A word in lower case with an ending such as "ed", if that makes a word: "starred", "hoped", "carried".
pub fn with_ending(word: &str, ending: &str) -> Option<String> {
    let is_vowel = |c: char| "aeiou".contains(c);
    let mut letters = word.chars().rev();
    let (last, before) = (letters.next()?, letters.next()?);
    let stem = &word[..word.len() - last.len_utf8()];
    let is_short_syllable = is_vowel(before) && !is_vowel(last) && !letters.next().is_some_and(is_vowel);
    let spellings = [
        (is_short_syllable && ending.starts_with(is_vowel)).then(|| format!("{word}{last}{ending}")),
        (last == 'y' && !is_vowel(before)).then(|| format!("{stem}i{ending}")),
        Some(format!("{word}{ending}")),
        (last == 'e').then(|| format!("{stem}{ending}")),
    ];
    spellings.into_iter().flatten().find(|spelling| has(spelling))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_is_in_the_order_that_its_search_needs() {
        assert!(WORDS.is_sorted() && has("planet") && !has("planit"));
        assert_eq!(["france", "turkey"].map(as_name), [Some("France".into()), None]);
    }

    #[test]
    fn an_ending_follows_the_spelling_rules() {
        let past = ["star", "stare", "open", "carry", "play", "moonx"].map(|verb| with_ending(verb, "ed"));
        assert_eq!(
            past.map(Option::unwrap_or_default),
            ["starred", "stared", "opened", "carried", "played", ""]
        );
    }
}
