//! The words of a sentence, as the rules in this folder look at them.

use std::ops::Range;

use super::vocabulary::{AUXILIARIES, IRREGULAR_PAST, NOT_PAST, NUMBER_WORDS, PRESENT_VERBS};

pub struct Token<'a> {
    /// Without any "'s".
    pub range: Range<usize>,
    pub text: &'a str,
    /// In lower case, with any "'s" or "'ll".
    pub lower: String,
}

pub fn tokens(sentence: &str) -> Vec<Token<'_>> {
    let token = |range: Range<usize>| {
        let word = &sentence[range.clone()];
        let text = word.strip_suffix("'s").or_else(|| word.strip_suffix("’s")).unwrap_or(word);
        Token {
            range: range.start..range.start + text.len(),
            text,
            lower: word.to_lowercase().replace('’', "'"),
        }
    };
    sourcebound_text::words(sentence).into_iter().map(token).collect()
}

impl Token<'_> {
    /// Whether it is one of the words of a list, which are separated by spaces.
    pub fn is(&self, list: &str) -> bool {
        list.split(' ').any(|word| word == self.lower)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }

    pub fn is_figure(&self) -> bool {
        self.text.starts_with(char::is_numeric) || self.is(NUMBER_WORDS)
    }

    pub fn is_past(&self) -> bool {
        let is_regular = self.lower.len() > 3 && self.lower.ends_with("ed") && !self.lower.ends_with("eed");
        !self.is_capitalised() && (is_regular && !self.is(NOT_PAST) || self.is(IRREGULAR_PAST))
    }

    pub fn is_verb(&self) -> bool {
        self.is_past() || !self.is_capitalised() && (self.is(AUXILIARIES) || self.is(PRESENT_VERBS))
    }
}

/// A sentence in which to look for words and phrases.
pub struct Phrases(String);

impl Phrases {
    pub fn of(tokens: &[Token]) -> Self {
        Self(tokens.iter().fold(" ".to_owned(), |text, token| text + &token.lower + " "))
    }

    /// How many entries of a list occur. An underscore joins a phrase, and a star stands for any ending.
    pub fn count(&self, list: &str) -> usize {
        let occurs = |entry: &&str| {
            let entry = entry.replace('_', " ");
            self.0.contains(
                &entry.strip_suffix('*').map_or_else(|| format!(" {entry} "), |stem| format!(" {stem}")),
            )
        };
        list.split(' ').filter(occurs).count()
    }

    pub fn has(&self, list: &str) -> bool {
        self.count(list) > 0
    }
}
