//! The one syntax for word lists.

use std::ops::Range;

use crate::text_at;

/// Words and phrases, separated by `|`, in the letter case in which they are looked for: lower, in tokens. A word
/// that ends in `*` stands for any word that starts so.
#[derive(Clone, Copy)]
pub struct Phrases(pub &'static str);

fn fits(entry: &str, word: &str) -> bool {
    entry.strip_suffix('*').map_or(word == entry, |stem| word.starts_with(stem))
}

/// The number of tokens in `phrase`, if it starts at `index`.
fn length_at(phrase: &str, tokens: &[impl AsRef<str>], index: usize) -> Option<usize> {
    phrase
        .split(' ')
        .try_fold(0, |count, word| fits(word, text_at(tokens, index + count)).then_some(count + 1))
}

impl Phrases {
    pub fn entries(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    /// Whether the whole of `text` is an entry.
    pub fn has(self, text: &str) -> bool {
        self.place_of(text).is_some()
    }

    /// Which entry the whole of `text` is, from 0.
    pub fn place_of(self, text: &str) -> Option<usize> {
        self.entries().position(|entry| fits(entry, text))
    }

    /// The number of tokens in the longest phrase that starts at `index`.
    pub fn at(self, tokens: &[impl AsRef<str>], index: usize) -> Option<usize> {
        let initial = text_at(tokens, index).chars().next()?;
        let likely = self.entries().filter(|phrase| phrase.starts_with(initial));
        likely.filter_map(|phrase| length_at(phrase, tokens, index)).max()
    }

    /// The number of tokens in the longest phrase, of up to four, that ends just before `index`.
    pub fn before(self, tokens: &[impl AsRef<str>], index: usize) -> Option<usize> {
        (1..=index.min(4)).rev().find(|&length| self.at(&tokens[..index], index - length) == Some(length))
    }

    /// The token ranges of every occurrence.
    pub fn find(self, tokens: &[impl AsRef<str>]) -> impl Iterator<Item = Range<usize>> {
        (0..tokens.len()).filter_map(move |index| Some(index..index + self.at(tokens, index)?))
    }

    pub fn occur_in(self, tokens: &[impl AsRef<str>]) -> bool {
        self.find(tokens).next().is_some()
    }

    /// How many of the entries occur.
    pub fn count_in(self, tokens: &[impl AsRef<str>]) -> usize {
        let occurs =
            |phrase: &&str| (0..tokens.len()).any(|index| length_at(phrase, tokens, index).is_some());
        self.entries().filter(occurs).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens;

    const PHRASES: Phrases = Phrases("more than|no more than|alleg*");

    #[test]
    fn finds_the_longest_phrase_on_either_side() {
        let line = tokens("No more than ten, allegedly");
        assert_eq!(PHRASES.before(&line, 3), Some(3));
        assert_eq!(PHRASES.at(&line, 5), Some(1));
        assert_eq!(PHRASES.at(&line, 3), None);
    }

    #[test]
    fn an_entry_counts_once_and_a_word_is_matched_whole() {
        assert_eq!(PHRASES.count_in(&["alleged", "allegedly", "more", "than"]), 2);
        assert!(PHRASES.has("alleges") && !PHRASES.has("more"));
    }
}
