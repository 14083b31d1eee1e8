//! The small words that a search ignores and a claim's meaning turns on.

use sourcebound_text::{Phrases, sentences, terms, words};

/// Each ties what stands before it to what stands after.
const LINKS: Phrases = Phrases(
    "because|since|so|therefore|before|after|until|then|when|while|during|if|unless|whether|than|or|\
     despite|although",
);
/// Each bears on what follows it.
const QUALIFIERS: Phrases = Phrases(
    "all|some|any|each|every|only|no|not|nor|can|could|may|might|must|shall|should|will|would|about|\
     over|under|up|off|out|again|too",
);
/// "Rose by 5%" is not "rose to 5%". A name or a date that replaces a pointer may bring one of these along.
const PREPOSITIONS: Phrases = Phrases("by|to|from|for|with|between");
/// The only words that a rewording may replace. Without any other, it may be another claim.
pub const POINTERS: Phrases =
    Phrases("last|next|year|month|week|day|today|yesterday|tomorrow|tonight|ago|now|currently|recently");

fn lower_words(text: &str) -> Vec<String> {
    words(text).into_iter().map(|word| text[word].to_lowercase()).collect()
}

/// The terms among these words that a rewording has to keep.
fn anchors(words: &[String]) -> Vec<String> {
    let pointers = terms(POINTERS.0);
    terms(&words.join(" ")).into_iter().filter(|term| !pointers.contains(term)).collect()
}

/// Whether `pieces` add no small word, and each of the original's stands in one of them with its neighbours.
pub fn are_kept(original: &str, pieces: &[&str]) -> bool {
    let pieces: Vec<Vec<String>> = pieces.iter().map(|piece| lower_words(piece)).collect();
    let known = lower_words(original);
    let is_added = |word: &String| (LINKS.has(word) || QUALIFIERS.has(word)) && !known.contains(word);
    !pieces.iter().flatten().any(is_added)
        && sentences(original).into_iter().all(|sentence| {
            let own = lower_words(&original[sentence]);
            (0..own.len()).all(|at| is_kept(&own, at, &pieces))
        })
}

fn is_kept(sentence: &[String], at: usize, pieces: &[Vec<String>]) -> bool {
    let word = &sentence[at];
    let is_link = LINKS.has(word);
    if !is_link && !QUALIFIERS.has(word) && !PREPOSITIONS.has(word) {
        return true;
    }
    let (before, after) = (anchors(&sentence[..at]), anchors(&sentence[at + 1..]));
    let previous = before.last().filter(|_| is_link);
    // In "Because A, B", both halves follow the link.
    let last = after.last().filter(|_| is_link && before.is_empty());
    pieces.iter().any(|piece| {
        (0..piece.len()).filter(|&place| piece[place] == *word).any(|place| {
            let (before, rest) = (anchors(&piece[..place]), anchors(&piece[place + 1..]));
            previous.is_none_or(|term| before.contains(term))
                && after.first().into_iter().chain(last).all(|term| rest.contains(term))
        })
    })
}
