//! Words, numerals and marks with their places. The rules need the marks, which a list of words leaves out.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Digits, with any commas and points between them.
    Numeral,
    Mark,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub range: Range<usize>,
    /// In lower case, with plain apostrophes and dashes.
    pub text: String,
    pub kind: Kind,
    pub capitalised: bool,
}

/// The tokens of `text[within]`, with ranges that index `text`.
pub(crate) fn tokens(text: &str, within: Range<usize>) -> Vec<Token> {
    let chars: Vec<(usize, char)> = text[within.clone()].char_indices().collect();
    let at = |index: usize| chars.get(index).map_or(' ', |&(_, c)| c);
    let offset = |index: usize| chars.get(index).map_or(within.end, |&(byte, _)| within.start + byte);
    let mut found = Vec::new();
    let mut start = 0;
    while start < chars.len() {
        let first = at(start);
        let mut end = start + 1;
        let kind = if first.is_ascii_digit() {
            while at(end).is_ascii_digit() || (matches!(at(end), ',' | '.') && at(end + 1).is_ascii_digit()) {
                end += 1;
            }
            Kind::Numeral
        } else if first.is_alphabetic() {
            while at(end).is_alphabetic() || (matches!(at(end), '\'' | '’') && at(end + 1).is_alphabetic())
            {
                end += 1;
            }
            Kind::Word
        } else {
            Kind::Mark
        };
        if !first.is_whitespace() {
            let range = offset(start)..offset(end);
            let text = text[range.clone()].chars().flat_map(char::to_lowercase).map(plain).collect();
            found.push(Token { range, text, kind, capitalised: first.is_uppercase() });
        }
        start = end;
    }
    found
}

fn plain(c: char) -> char {
    match c {
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '–' | '‑' | '‐' | '−' => '-',
        other => other,
    }
}

/// The text of a token, or nothing past either end. Callers step back with `wrapping_sub`.
pub(crate) fn text_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.text)
}

/// Whether the token at `index` follows the one before it with no space between.
pub(crate) fn is_joined(tokens: &[Token], index: usize) -> bool {
    match (tokens.get(index.wrapping_sub(1)), tokens.get(index)) {
        (Some(before), Some(token)) => before.range.end == token.range.start,
        _ => false,
    }
}

/// Phrases in lower case, separated by `|`. A word that ends in `*` stands for any word that starts so.
#[derive(Clone, Copy)]
pub(crate) struct Phrases(pub &'static str);

impl Phrases {
    /// The number of tokens in the longest phrase that starts at `index`.
    pub fn at(self, tokens: &[Token], index: usize) -> Option<usize> {
        let initial = text_at(tokens, index).chars().next()?;
        let length = |phrase: &str| {
            phrase.split(' ').try_fold(0, |count, word| {
                let text = text_at(tokens, index + count);
                let fits = word.strip_suffix('*').map_or(text == word, |stem| text.starts_with(stem));
                fits.then_some(count + 1)
            })
        };
        self.0.split('|').filter(|phrase| phrase.starts_with(initial)).filter_map(length).max()
    }

    /// The number of tokens in the longest phrase, of up to four, that ends just before `index`.
    pub fn before(self, tokens: &[Token], index: usize) -> Option<usize> {
        (1..=index.min(4)).rev().find(|&length| self.at(&tokens[..index], index - length) == Some(length))
    }

    /// The token ranges of every occurrence.
    pub fn find(self, tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
        (0..tokens.len()).filter_map(move |index| Some(index..index + self.at(tokens, index)?))
    }

    pub fn occur_in(self, tokens: &[Token]) -> bool {
        self.find(tokens).next().is_some()
    }
}

/// The bytes that a non-empty run of tokens covers.
pub(crate) fn bytes(tokens: &[Token], run: &Range<usize>) -> Range<usize> {
    tokens[run.start].range.start..tokens[run.end - 1].range.end
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(text: &str) -> Vec<Token> {
        tokens(text, 0..text.len())
    }

    #[test]
    fn keeps_numerals_and_contractions_whole() {
        let texts: Vec<_> = of("Zoë didn’t pay $1,200.50.").into_iter().map(|token| token.text).collect();
        assert_eq!(texts, ["zoë", "didn't", "pay", "$", "1,200.50", "."]);
    }

    #[test]
    fn finds_the_longest_phrase_on_either_side() {
        let phrases = Phrases("more than|no more than|alleg*");
        let line = of("No more than ten, allegedly");
        assert_eq!(phrases.before(&line, 3), Some(3));
        assert_eq!(phrases.at(&line, 5), Some(1));
        assert_eq!(phrases.at(&line, 3), None);
    }
}
