//! Whether a passage says something plainly and in its own voice. A headline is read without the passage, so
//! any sign that it means less is enough to withhold one.

use std::{collections::BTreeSet, ops::Range};

use sourcebound_ports::Document;
use sourcebound_text::{is_stop_word, quotations, share_in, words};

use super::wording::without;

/// How far around a quote a denial is looked for.
const AROUND_BYTES: usize = 250;
/// The share of the matching words that must stand outside quotation marks.
const OWN_VOICE: f32 = 0.6;

#[rustfmt::skip]
const DOUBTS: &[&str] = &[
    "myth", "myths", "misconception", "misconceptions", "hoax", "hoaxes", "conspiracy", "debunked", "debunks",
    "debunking", "nonsense", "false", "falsely", "untrue", "fake", "baseless", "rumor", "rumors", "rumour",
    "rumours", "misinformation", "disinformation", "correction", "retracted", "satire", "or so",
];
const CONDITIONS: &[&str] = &["if", "unless", "former", "formerly", "used to"];
/// With one of these, a figure counts something narrower than the claim does.
const SCOPES: &[&str] = &[
    "alone",
    "per",
    "each",
    "average",
    "including",
    "another",
    "additional",
    "further",
    "again",
    "second time",
];
/// With one of these, only one name can be right.
#[rustfmt::skip]
const ONE_HOLDER: &[&str] = &[
    "by", "capital", "born", "died", "located", "headquartered", "wrote", "author", "founded", "founder",
    "invented", "discovered", "painted", "directed", "composed", "designed", "built", "first", "largest",
];

/// The lower-cased words of a text, and each pair of neighbours.
struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    fn of(text: &str) -> Self {
        let text = text.to_lowercase().replace('’', "'");
        let all: Vec<&str> = words(&text).into_iter().map(|word| &text[word]).collect();
        Self(all.iter().map(|&word| word.into()).chain(all.windows(2).map(|pair| pair.join(" "))).collect())
    }

    fn has(&self, list: &[&str]) -> bool {
        list.iter().any(|word| self.0.contains(*word))
    }

    fn adds(&self, list: &[&str], claim: &Self) -> bool {
        self.has(list) && !claim.has(list)
    }
}

pub fn is_plain_statement(claim: &str, document: &Document, quote: &Range<usize>) -> bool {
    let text = &document.text;
    let around = text.floor_char_boundary(quote.start.saturating_sub(AROUND_BYTES))
        ..text.floor_char_boundary(quote.end + AROUND_BYTES);
    let around = Vocabulary::of(&format!("{} {}", document.title, &text[around]));
    let (claimed, said) = (Vocabulary::of(claim), Vocabulary::of(&text[quote.clone()]));
    let is_past = said.has(&["was", "were"]) && !said.has(&["is", "are", "has", "have"]);
    let has_ended = (is_past && claimed.has(&["is", "are"]))
        || (said.adds(&["until"], &claimed) && !claim.contains(char::is_numeric));
    !around.adds(DOUBTS, &claimed)
        && !said.adds(CONDITIONS, &claimed)
        && !has_ended
        && is_own_voice(claim, text, quote)
}

fn is_own_voice(claim: &str, text: &str, quote: &Range<usize>) -> bool {
    let start = text[..quote.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[quote.end..].find('\n').map_or(text.len(), |at| quote.end + at);
    let line = &text[start..end];
    let mut others = quotations(line);
    // A word or two in quotation marks is a name or a term.
    others.retain(|span| words(&line[span.clone()]).len() > 2);
    others.extend([0..quote.start - start, quote.end - start..line.len()]);
    !quotations(claim).is_empty()
        || share_in(claim, &without(line, &others)) >= OWN_VOICE * share_in(claim, &text[quote.clone()])
}

/// Whether a different figure or name in `said` excludes the claim's, rather than standing beside it.
pub fn excludes(claim: &str, said: &str, is_name: bool) -> bool {
    let (claimed, said) = (Vocabulary::of(claim), Vocabulary::of(said));
    let subject = words(claim).into_iter().map(|word| &claim[word]).find(|word| !is_stop_word(word));
    let subject = subject.unwrap_or_default().to_lowercase();
    // "The capital of Peru has…" is not about Peru.
    let of_subject = [format!("of {subject}"), format!("{subject}'s")];
    let is_narrower =
        said.adds(SCOPES, &claimed) || said.adds(&of_subject.each_ref().map(String::as_str), &claimed);
    if is_name { claimed.has(ONE_HOLDER) } else { !is_narrower }
}

#[cfg(test)]
mod tests {
    use sourcebound_text::sentences;

    use super::*;

    fn states(claim: &str, title: &str, text: &str) -> bool {
        let document = Document { title: title.into(), text: text.into(), ..Document::default() };
        is_plain_statement(claim, &document, &sentences(text)[0])
    }

    #[test]
    fn a_plain_statement_passes() {
        assert!(states(
            "The plant makes cars.",
            "Industry",
            "The plant, called “Big Works”, makes cars. It is large."
        ));
        assert!(states("The plant was a mill.", "", "The plant was a mill from 1901 to 1950."));
    }

    #[test]
    fn the_past_a_condition_a_quotation_or_a_nearby_denial_does_not() {
        for (claim, title, text) in [
            ("Bonn is the seat of government.", "", "Bonn was the seat of government from 1949 to 1990."),
            ("The plant makes cars.", "", "The plant made cars until it closed."),
            ("The plant will close.", "", "If the talks fail, the plant will close."),
            ("Turbines cause cancer.", "", "“Turbines cause cancer. They kill birds,” he said."),
            ("Carrots improve night vision.", "Ten myths about food", "Carrots improve night vision."),
            ("Bleach cures malaria.", "", "Bleach cures malaria. So says a video. Doctors call it nonsense."),
        ] {
            assert!(!states(claim, title, text), "{text}");
        }
    }

    #[test]
    fn another_figure_or_name_excludes_the_claims_only_for_the_same_thing() {
        assert!(excludes("The flood killed 45 people.", "The flood killed 12 people.", false));
        assert!(!excludes(
            "The flood killed 45 people.",
            "The flood killed 12 people in one town alone.",
            false
        ));
        assert!(!excludes("Peru has 5 million people.", "The capital of Peru has 9 million people.", false));
        assert!(excludes(
            "Sydney is the capital of Australia.",
            "Canberra is the capital of Australia.",
            true
        ));
        assert!(!excludes("Apollo 11 carried Buzz Aldrin.", "Apollo 11 carried Neil Armstrong.", true));
    }
}
