//! A run of text, read once into the forms that the rules compare.

use std::collections::BTreeSet;
use std::ops::Range;

use sourcebound_text::{Token, TokenKind, bytes_of, terms, tokens_in};

pub(crate) struct Statement<'a> {
    /// The text that `range` and the tokens' ranges index.
    pub source: &'a str,
    pub range: Range<usize>,
    pub tokens: Vec<Token>,
    /// For each token, its stem if it is a content word or a number.
    pub stems: Vec<Option<String>>,
    pub terms: BTreeSet<String>,
}

impl<'a> Statement<'a> {
    pub fn new(source: &'a str, range: Range<usize>) -> Self {
        let tokens = tokens_in(source, range.clone());
        let stem = |token: &Token| {
            let is_content =
                token.kind == TokenKind::Numeral || (token.text.len() > 1 && !token.text.ends_with("n't"));
            is_content.then(|| terms(&source[token.range.clone()]).pop()).flatten()
        };
        let stems = tokens.iter().map(stem).collect();
        let terms = terms(&source[range.clone()]).into_iter().filter(|term| !term.ends_with("n't")).collect();
        Self { source, range, tokens, stems, terms }
    }

    pub fn whole(text: &'a str) -> Self {
        Self::new(text, 0..text.len())
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.range.clone()]
    }

    /// A non-empty run of tokens, as it is written.
    pub fn written(&self, run: &Range<usize>) -> &'a str {
        &self.source[bytes_of(&self.tokens, run)]
    }

    /// The stems within a run of tokens, which may reach past the end.
    pub fn stems_in(&self, run: Range<usize>) -> impl DoubleEndedIterator<Item = &String> {
        self.stems[run.start.min(self.stems.len())..run.end.min(self.stems.len())].iter().flatten()
    }

    pub fn has(&self, stem: &str) -> bool {
        self.terms.contains(stem)
    }

    /// The share of this statement's terms that `other` has too.
    pub fn share_in(&self, other: &Statement) -> f32 {
        self.terms.intersection(&other.terms).count() as f32 / self.terms.len().max(1) as f32
    }
}
