//! The words that turn a statement round.

use std::ops::Range;

use crate::{Phrases, Token, words};

const NEGATIONS: Phrases = Phrases("not|no|never|cannot|neither|nor|none");
const IN_OTHER_LANGUAGES: Phrases = Phrases("nicht|kein|keine|keinen|nie|pas|jamais|nunca|não|non|niet|geen");
/// These negate the words after them, and say something of their own too.
const ABSENCES: Phrases = Phrases("nobody|nothing|without|failed to|fails to");
const NOT_NEGATING: Phrases = Phrases(
    "not only|not just|no fewer|no less|no more than|no doubt|no .|not until|not least|no matter|no later",
);

fn is_contraction(word: &str) -> bool {
    word.ends_with("n't") || word.ends_with("n’t")
}

/// Whether a word in lower case does nothing but negate, in English or a language near it.
pub fn is_negation(word: &str) -> bool {
    NEGATIONS.has(word) || IN_OTHER_LANGUAGES.has(word) || is_contraction(word)
}

pub fn has_negation(text: &str) -> bool {
    let text = text.to_lowercase();
    words(&text).into_iter().any(|word| is_negation(&text[word]))
}

/// The runs of English tokens that negate what follows them.
pub fn negators(tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
    (0..tokens.len()).filter_map(|index| {
        let length = (NEGATIONS.at(tokens, index).or_else(|| ABSENCES.at(tokens, index)))
            .or_else(|| is_contraction(&tokens[index].text).then_some(1))?;
        NOT_NEGATING.at(tokens, index).is_none().then_some(index..index + length)
    })
}

pub fn is_negated(tokens: &[Token]) -> bool {
    negators(tokens).next().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens;

    #[test]
    fn a_negator_in_a_set_phrase_negates_nothing() {
        assert!(["It didn’t open.", "It failed to open."].iter().all(|text| is_negated(&tokens(text))));
        assert!(!is_negated(&tokens("It is not only No. 1.")));
        assert!(has_negation("Sie ist NICHT offen.") && !has_negation("A knot."));
    }
}
