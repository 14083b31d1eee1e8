//! Whether a sentence states something that can be checked.
//!
//! Each cue adds or takes away points. The points were set on sentences written for the purpose, not on a public set.

use sourcebound_text::{Phrases, Word, is_stop_word, language, read_words};

use super::vocabulary::*;

const POINTS_NEEDED: i32 = 22;

/// A list, the points for each of its entries that occurs, and how many entries count.
const CUES: [(Phrases, i32, usize); 9] = [
    (QUANTITIES, 7, 2),
    (CHANGES, 8, 2),
    (COMPARISONS, 9, 2),
    (PAST_TIMES, 7, 2),
    (RECORDS, 9, 2),
    (RELATIONS, 13, 1),
    (PUBLIC_AFFAIRS, 4, 2),
    (COUNTING, -20, 1),
    (SITE_FURNITURE, -50, 1),
];

/// The same, for what shows that a sentence takes a stance.
const STANCES: [(Phrases, i32, usize); 7] = [
    (ABSTRACTIONS, -4, 2),
    (OPINIONS, -13, 1),
    (OBLIGATIONS, -14, 1),
    (FUTURES, -12, 1),
    (CONDITIONS, -6, 2),
    (JUDGEMENTS, -5, 3),
    (ASIDES, -7, 2),
];

const SPEAKER: Phrases = Phrases("i|i'm|i've|i'd|i'll|me|my");
const AUDIENCE: Phrases = Phrases("we|we're|we've|we'll|our|us|you|you're|you've|you'll|your");
const POINTING: Phrases =
    Phrases("that|that's|this|it|it's|there|there's|they|they're|these|those|what|here|here's");

pub fn is_checkworthy(sentence: &str) -> bool {
    is_checkworthy_in(sentence, language(sentence) == "en")
}

pub(super) fn is_checkworthy_in(sentence: &str, is_english: bool) -> bool {
    let words = read_words(sentence);
    if words.len() < 3 || is_question(sentence) {
        return false;
    }
    if is_english {
        return points(sentence, &words) >= POINTS_NEEDED;
    }
    // The word lists are English, which leaves figures.
    words.len() >= 5 && sentence.contains(char::is_numeric)
}

fn is_question(sentence: &str) -> bool {
    sentence.trim_end_matches(|c: char| c.is_whitespace() || "\"”’')!".contains(c)).ends_with(['?', '？'])
}

fn points(sentence: &str, words: &[Word]) -> i32 {
    let count = |is: &dyn Fn(&Word) -> bool| words.iter().filter(|word| is(word)).count();
    let up_to = |most: usize, found: usize| found.min(most) as i32;
    let figures = count(&|word| word.is_figure());
    let events = count(&|word| word.is_past() && !word.is(TALK));
    let names = words.windows(2).filter(|pair| is_name(&pair[1]) && !is_name(&pair[0])).count();
    let substance = count(&|word| !is_stop_word(word.text) && !word.lower.contains('\'') && !word.is(VAGUE));
    let opening = words.iter().find(|word| !word.is(Phrases("and|but|so|now|well")));
    let is_impersonal = !SPEAKER.occur_in(words) && !AUDIENCE.occur_in(words);
    let names_its_subject = opening.is_some_and(|word| !word.is(POINTING));
    let cue = |&(list, points, most): &(Phrases, i32, usize)| points * up_to(most, list.count_in(words));
    let stance: i32 = STANCES.iter().map(cue).sum();
    CUES.iter().map(cue).sum::<i32>()
        + if stance == 0 { 6 } else { stance }
        + 16 * up_to(1, figures)
        + 5 * up_to(2, figures)
        + 7 * i32::from(sentence.contains(['%', '$', '£', '€']))
        + 6 * up_to(1, events)
        + 4 * up_to(2, events)
        + 4 * i32::from(Phrases("was|were|had|did|didn't|wasn't").occur_in(words))
        + 3 * up_to(2, names)
        + up_to(10, substance)
        + 7 * i32::from(is_impersonal && names_its_subject)
        - 3 * i32::from(SPEAKER.occur_in(words))
        - 3
}

fn is_name(word: &Word) -> bool {
    word.is_capitalised() && !word.is(SPEAKER) && !is_stop_word(word.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statements_of_fact_are_worth_checking() {
        for sentence in [
            "Unemployment has doubled since the election.",
            "We created 40,000 jobs.",
            "He voted against the farm bill.",
            "Canberra is the capital of Australia.",
            "Vaccines cause autism.",
            "We spend more on prisons than any other country in the world.",
            "Marie Curie was born in Warsaw and studied in Paris.",
            "I think you know that rents rose by 12 percent last year.",
        ] {
            assert!(is_checkworthy(sentence), "{sentence}");
        }
    }

    #[test]
    fn opinions_promises_and_small_talk_are_not() {
        for sentence in [
            "I believe we must do better for our children.",
            "We will cut taxes and create jobs.",
            "Thank you, and let me answer that question in two ways.",
            "That is the wrong approach.",
            "Did rents rise by 12 percent?",
            "The new library is a wonderful place.",
            "Click here to get 3 months for $1.",
            "",
        ] {
            assert!(!is_checkworthy(sentence), "{sentence}");
        }
    }
}
