//! Words in quotation marks must be the source's own, in any language.

use std::ops::Range;

use sourcebound_text::{
    CLOSING_MARKS, OPENING_MARKS, Phrases, Token, TokenKind, find_quote, quotations, shorten, tokens, words,
};

use super::Doubt;
use crate::pairing::{Pairing, Place};
use crate::stance::{Context, may_turn};
use crate::{Evidence, Quote, Rule};

/// Fewer words in quotation marks are a term or a title, not speech.
const MIN_WORDS: usize = 4;
/// All that may stand around the title and the quotation in an attribution.
const FRAMES: Phrases = Phrases("from|according to|says|states|reports|writes|notes");

pub(crate) fn check(pairing: &Pairing) -> Vec<Doubt> {
    let sentence = pairing.sentence.text();
    let is_in_source = |part: &str| {
        let wanted = plain_words(&tokens(part));
        words(part).len() < MIN_WORDS
            || pairing.passages.iter().any(|passage| plain_words(passage.tokens()).contains(&wanted))
            || pairing.items().any(|item| find_quote(item.text, part.trim_end_matches(['.', ','])).is_some())
    };
    // An ellipsis or a bracket marks where the writer left words out or put some in.
    let is_faithful = |quoted: &str| {
        let marked = quoted.replace("...", "…");
        let mut parts = marked.split('[').map(|part| part.split_once(']').map_or(part, |(_, rest)| rest));
        parts.all(|part| part.split('…').all(is_in_source))
    };
    let doubt = |words: Range<usize>| Doubt {
        rule: Rule::Quotation,
        blocks: true,
        reason: format!("the source does not have the words “{}”", shorten(&sentence[words.clone()], 80)),
        words,
    };
    quotations(sentence)
        .into_iter()
        .filter(|words| !is_faithful(&sentence[words.clone()]))
        .map(doubt)
        .collect()
}

/// The words, each between spaces, so that a search finds whole words only.
fn plain_words(tokens: &[Token]) -> String {
    let words =
        tokens.iter().filter(|token| token.kind != TokenKind::Mark).flat_map(|token| [" ", &token.text]);
    words.chain([" "]).collect()
}

/// A quotation that the sentence only sets in quotation marks, or attributes to its source's title.
pub(crate) struct Attributed<'a> {
    pub words: &'a str,
    pub quote: Quote,
    /// Nothing that was cut from its sentences, and nothing around them, may turn its meaning.
    pub is_whole: bool,
}

/// Finds the words of `“…”`, `According to TITLE, “…”` or `TITLE says: “…”`.
pub(crate) fn attributed<'a>(sentence: &'a str, evidence: &[Evidence]) -> Option<Attributed<'a>> {
    let bare =
        || sentence.trim().trim_end_matches('.').strip_prefix(OPENING_MARKS)?.strip_suffix(CLOSING_MARKS);
    evidence.iter().enumerate().find_map(|(index, item)| {
        let words = quoted_from(sentence, item.title.trim()).or_else(bare)?.trim_matches('…');
        let passage = &item.text[item.passage.clone()];
        let found =
            find_quote(passage, words).or_else(|| find_quote(passage, words.strip_suffix(['.', ','])?))?;
        let range = item.passage.start + found.start..item.passage.start + found.end;
        let place = Place::new(evidence, index, &range)?;
        let is_cut = |token: &&Token| !range.contains(&token.range.start);
        let cut = Vec::from_iter(place.line.tokens.iter().filter(is_cut).cloned());
        let is_whole = !may_turn(&cut) && Context::of(&place).is_empty();
        Some(Attributed { words, quote: Quote { evidence: index, range }, is_whole })
    })
}

/// The quotation in a sentence that does nothing but attribute it to `title`.
fn quoted_from<'a>(sentence: &'a str, title: &str) -> Option<&'a str> {
    sentence.match_indices(title).filter(|_| !title.is_empty()).take(2).find_map(|(at, _)| {
        let rest = &sentence[at + title.len()..];
        let close =
            rest.rfind(CLOSING_MARKS).filter(|&close| !rest[close..].contains(char::is_alphanumeric))?;
        let (open, mark) = rest[..close].match_indices(OPENING_MARKS).find(|(open, _)| *open > 0)?;
        let frame = format!("{} {}", &sentence[..at], &rest[..open]);
        let frame = plain_words(&tokens(&frame));
        FRAMES.has(frame.trim()).then(|| &rest[open + mark.len()..close])
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::is_blocked;

    #[test]
    fn a_changed_word_in_a_quotation_is_caught() {
        let source = "\"We will rebuild the school,\" the mayor said, \"before the winter comes.\"";
        let is_changed = |quoted| is_blocked(&format!("The mayor said “{quoted}”"), source);
        assert!(is_changed("we will replace the school"));
        assert!(!is_changed("We will rebuild the school."));
        assert!(!is_changed("we will rebuild the school ... before the winter comes"));
        assert!(!is_changed("[The town] will rebuild the school"));
    }

    #[test]
    fn an_attribution_needs_the_title_the_words_and_nothing_more() {
        let text = "Tides are “long waves”. Seas rise. Seas fall. Nothing shows that gulls sing. The moon is salt. That is a myth.";
        let evidence = [Evidence::whole("On “tides”", text)];
        let found = |sentence| {
            attributed(sentence, &evidence)
                .filter(|found| found.is_whole)
                .map(|found| &text[found.quote.range])
        };
        assert_eq!(
            found("According to On “tides”, “Tides are “long waves”.”"),
            Some("Tides are “long waves”.")
        );
        assert_eq!(found("On “tides” says: \"tides are\"."), Some("Tides are"));
        assert_eq!(found("On “tides” wrongly says: “Tides are”"), None);
        assert_eq!(found("According to On “tides”, “Tides are” fake."), None);
        assert_eq!(found("According to On “tides”, “Tides are short.”"), None);
        assert_eq!(found("According to On “tides”, “The moon is salt.”"), None);
        assert_eq!(found("According to On “tides”, “gulls sing”."), None);
        assert_eq!(found("“Tides are”."), Some("Tides are"));
        let denied = "The moon is salt. That is a myth.";
        assert_eq!(found("From “On “tides””: “The moon is salt. That is a myth.”"), Some(denied));
    }
}
