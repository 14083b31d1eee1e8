//! Finds the names in English text by their capitals.

use std::ops::Range;

use crate::{
    Phrases, Token, TokenKind, bytes_of, date_mentions, is_acronym, is_joined, is_stop_word, text_at, tokens,
};

const PARTICLES: Phrases = Phrases("of|of the|de|da|del|van|von|al|bin|&|-");

/// The bytes of each of [`name_runs`].
pub fn names(text: &str) -> Vec<Range<usize>> {
    let tokens = tokens(text);
    name_runs(text, &tokens).iter().map(|run| bytes_of(&tokens, run)).collect()
}

/// Runs of the capitalised `tokens` of `text`, dates aside. The first word of a sentence is among them, though
/// it has its capital anyway.
pub fn name_runs(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let mut is_date = vec![false; tokens.len()];
    date_mentions(tokens).into_iter().for_each(|date| is_date[date.tokens].fill(true));
    let is_name_word = |&index: &usize| {
        let token = &tokens[index];
        token.kind == TokenKind::Word
            && token.capitalised
            && (is_acronym(&text[token.range.clone()]) || !is_stop_word(token.bare()))
            && !is_date[index]
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..tokens.len()).filter(is_name_word) {
        let continues = |run: &&mut Range<usize>| {
            let last = &tokens[run.end - 1];
            let is_initial =
                last.text.len() == 1 && text_at(tokens, run.end) == "." && is_joined(tokens, run.end);
            let link = if is_initial { 1 } else { PARTICLES.at(tokens, run.end).unwrap_or(0) };
            run.end + link == index && !last.text.ends_with("'s")
        };
        match runs.last_mut().filter(continues) {
            Some(run) => run.end = index + 1,
            None => runs.push(index..index + 1),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_takes_in_its_particles_and_initials_but_no_date() {
        let text = "In March, the Bank of England told J. Okafor's WHO team.";
        let found: Vec<_> = names(text).into_iter().map(|name| &text[name]).collect();
        assert_eq!(found, ["Bank of England", "J. Okafor's", "WHO"]);
    }
}
