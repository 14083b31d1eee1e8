//! Mends slips of the keyboard. Only what is no word at all is changed, and only into a word of the sources.

use std::collections::HashMap;

use sourcebound_text::{AUXILIARIES, Word, capitalised, is_acronym, is_stop_word, quotations, read_words};
use strsim::osa_distance;

use super::{Reference, dictionary};

/// A shorter word is one slip from too many others.
const MIN_LETTERS: usize = 4;
/// From this length, a word may have two slips that bring no other letter. "Hypotension" is not "hypertension".
const LONG_WORD: usize = 9;

pub fn mend(claim: &str, reference: &Reference) -> String {
    let (words, quoted) = (read_words(claim), quotations(claim));
    let mut vocabulary = None;
    let mut mended = claim.to_owned();
    for (at, word) in words.iter().enumerate().rev() {
        let typed = word.text.to_lowercase();
        let is_open_to_doubt = typed.chars().all(char::is_alphabetic)
            && !is_acronym(word.text)
            && !quoted.iter().any(|said| said.contains(&word.range.start));
        if !is_open_to_doubt {
            continue;
        }
        let right = contraction(&typed).or_else(|| {
            if dictionary::knows(&typed) {
                return None;
            }
            let vocabulary = vocabulary.get_or_insert_with(|| Vocabulary::of(reference));
            vocabulary.meant_by(&typed, words.get(at + 1), reference.suggestions)
        });
        if let Some(right) = right {
            let right = if word.is_capitalised() { capitalised(&right) } else { right };
            mended.replace_range(word.range.clone(), &right);
        }
    }
    mended
}

/// "Didnt" is "didn't".
fn contraction(typed: &str) -> Option<String> {
    let whole = format!("{}n't", typed.strip_suffix("nt")?);
    AUXILIARIES.has(&whole).then_some(whole)
}

/// The sources' words in lower case, with how often each occurs.
struct Vocabulary(HashMap<String, usize>);

impl Vocabulary {
    fn of(reference: &Reference) -> Self {
        let mut counts = HashMap::new();
        for word in reference.texts().flat_map(read_words) {
            *counts.entry(word.text.to_lowercase()).or_default() += 1;
        }
        Self(counts)
    }

    fn meant_by(&self, typed: &str, next: Option<&Word>, suggestions: &[String]) -> Option<String> {
        if self.0.contains_key(typed) {
            return None;
        }
        let owner =
            typed.strip_suffix('s').filter(|name| self.0.contains_key(*name) && !dictionary::has(name));
        if let Some(owner) = owner {
            // "The beatles sang" has a plural, and "nolans first film" has lost its apostrophe.
            let owns = next.is_some_and(|next| !next.is_verb() && !is_stop_word(next.text));
            return owns.then(|| format!("{owner}'s"));
        }
        let length = typed.chars().count();
        let is_suggested =
            |word: &str| suggestions.iter().any(|query| query.split(' ').any(|own| own == word));
        let slips_allowed = |word: &str| match length {
            _ if is_suggested(word) => length / 3,
            LONG_WORD.. if has_same_letters(typed, word) => 2,
            MIN_LETTERS.. => 1,
            _ => usize::from(is_stop_word(word) && word.len() == length),
        };
        let near = self.0.iter().filter_map(|(word, &count)| {
            // Another first letter makes another name, or the opposite: "Harlow", "atypical".
            let starts_alike =
                word.chars().next() == typed.chars().next() || is_first_pair_swapped(typed, word);
            let is_likely = starts_alike && word.chars().count().abs_diff(length) <= 2;
            let slips = is_likely.then(|| osa_distance(typed, word))?;
            (slips <= slips_allowed(word) && word.chars().all(char::is_alphabetic)).then_some((
                slips,
                !has_same_letters(typed, word),
                std::cmp::Reverse(count),
                word,
            ))
        });
        near.min().map(|(.., word)| word.clone())
    }
}

fn is_first_pair_swapped(typed: &str, word: &str) -> bool {
    let (mut ours, mut theirs) = (typed.chars(), word.chars());
    let (first, second) = (theirs.next(), theirs.next());
    (ours.next(), ours.next()) == (second, first) && ours.eq(theirs)
}

/// Swapped, doubled and undoubled letters are the commonest slips.
fn has_same_letters(typed: &str, word: &str) -> bool {
    typed.chars().all(|c| word.contains(c)) && word.chars().all(|c| typed.contains(c))
}
