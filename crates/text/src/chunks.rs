use std::ops::Range;

use crate::{sentences, words};

/// Cuts `text` into passages of whole sentences, each of at most `max_words` words. A passage that is
/// half full ends with its paragraph. A longer sentence is split between words.
pub fn chunks(text: &str, max_words: usize) -> Vec<Range<usize>> {
    let max_words = max_words.max(1);
    let mut passages: Vec<Range<usize>> = Vec::new();
    let mut filled = 0;
    for (piece, count) in sentences(text).into_iter().flat_map(|sentence| pieces(text, sentence, max_words)) {
        let has_room = |open: &Range<usize>| {
            let new_paragraph = text[open.end..piece.start].contains('\n');
            filled + count <= max_words && !(new_paragraph && filled * 2 >= max_words)
        };
        match passages.last_mut() {
            Some(open) if has_room(open) => {
                open.end = piece.end;
                filled += count;
            }
            _ => {
                passages.push(piece);
                filled = count;
            }
        }
    }
    passages
}

/// The sentence in as few equal pieces as fit, each with its word count.
fn pieces(text: &str, sentence: Range<usize>, max_words: usize) -> Vec<(Range<usize>, usize)> {
    let body = &text[sentence.clone()];
    let words = words(body);
    if words.len() <= max_words {
        return vec![(sentence, words.len())];
    }
    let size = words.len().div_ceil(words.len().div_ceil(max_words));
    let mut start = 0;
    let mut pieces = Vec::new();
    for first in (0..words.len()).step_by(size) {
        let next = (first + size).min(words.len());
        // Cutting at the space keeps a sign such as "$" or "-" with its number.
        let end = words.get(next).map_or(body.len(), |word| {
            let gap = words[next - 1].end;
            body[gap..word.start].rfind(char::is_whitespace).map_or(word.start, |space| gap + space)
        });
        let piece = &body[start..end];
        let from = sentence.start + end - piece.trim_start().len();
        pieces.push((from..from + piece.trim().len(), next - first));
        start = end;
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str, max_words: usize) -> Vec<&str> {
        chunks(text, max_words).into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn a_heading_joins_its_paragraph_and_a_paragraph_ends_a_passage() {
        let text = "Tides\nThe sea rises. It falls.\nThe moon pulls.";
        assert_eq!(cut(text, 10), ["Tides\nThe sea rises. It falls.", "The moon pulls."]);
    }

    #[test]
    fn a_long_sentence_is_split_evenly_and_keeps_its_signs() {
        assert_eq!(
            cut("The bridge cost $40 million overall.", 5),
            ["The bridge cost", "$40 million overall."]
        );
    }
}
