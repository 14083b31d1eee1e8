//! Search queries from a claim's own words, for when there is no language model to write them.

use std::cmp::Reverse;

use sourcebound_text::{is_acronym, is_stop_word, read_words};

/// Wikipedia wants every word on the page, so a longer query finds nothing.
const MAX_WORDS: usize = 10;

pub fn all_of(text: &str) -> String {
    most_telling(content_words(text), MAX_WORDS)
}

/// What the claim is about, without its figures.
pub fn subject_of(text: &str, limit: usize) -> String {
    let mut words = content_words(text);
    words.retain(|word| !word.starts_with(char::is_numeric));
    most_telling(words, limit)
}

fn content_words(text: &str) -> Vec<&str> {
    let mut content = Vec::new();
    for word in read_words(text).into_iter().map(|word| word.text) {
        if (is_acronym(word) || !is_stop_word(word)) && !content.contains(&word) {
            content.push(word);
        }
    }
    content
}

/// Names, then the longest words, in the claim's own order.
fn most_telling(words: Vec<&str>, limit: usize) -> String {
    let mut chosen = words.clone();
    chosen.sort_by_key(|word| Reverse((word.starts_with(char::is_uppercase), word.len())));
    chosen.truncate(limit);
    words.into_iter().filter(|word| chosen.contains(word)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_subject_keeps_names_and_drops_figures() {
        let claim = "The Eiffel Tower's height is 330 metres, says the WHO.";
        assert_eq!(all_of(claim), "Eiffel Tower height 330 metres says WHO");
        assert_eq!(subject_of(claim, 4), "Eiffel Tower height WHO");
    }
}
