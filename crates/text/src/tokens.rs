//! Words, numerals and marks with their places. Rules need the marks, which `words` leaves out.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// Digits, with any commas and points between them.
    Numeral,
    Mark,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub range: Range<usize>,
    /// In lower case, with plain apostrophes and dashes.
    pub text: String,
    pub kind: TokenKind,
    pub capitalised: bool,
}

impl AsRef<str> for Token {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl Token {
    /// Without any "'s".
    pub fn bare(&self) -> &str {
        self.text.strip_suffix("'s").unwrap_or(&self.text)
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    tokens_in(text, 0..text.len())
}

/// The tokens of `text[within]`, with ranges that index `text`.
pub fn tokens_in(text: &str, within: Range<usize>) -> Vec<Token> {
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
            TokenKind::Numeral
        } else if first.is_alphabetic() {
            while at(end).is_alphabetic() || (matches!(at(end), '\'' | '’') && at(end + 1).is_alphabetic())
            {
                end += 1;
            }
            TokenKind::Word
        } else {
            TokenKind::Mark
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
pub fn text_at(tokens: &[impl AsRef<str>], index: usize) -> &str {
    tokens.get(index).map_or("", AsRef::as_ref)
}

/// Whether the token at `index` follows the one before it with no space between.
pub fn is_joined(tokens: &[Token], index: usize) -> bool {
    match (tokens.get(index.wrapping_sub(1)), tokens.get(index)) {
        (Some(before), Some(token)) => before.range.end == token.range.start,
        _ => false,
    }
}

/// The bytes that a non-empty run of tokens covers.
pub fn bytes_of(tokens: &[Token], run: &Range<usize>) -> Range<usize> {
    tokens[run.start].range.start..tokens[run.end - 1].range.end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_numerals_and_contractions_whole() {
        let texts: Vec<_> = tokens("Zoë didn’t pay $1,200.50.").into_iter().map(|token| token.text).collect();
        assert_eq!(texts, ["zoë", "didn't", "pay", "$", "1,200.50", "."]);
    }
}
