//! One spelling for text that a reader cannot tell apart, with the way back to the original's bytes.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) struct Plain<'a> {
    pub text: Cow<'a, str>,
    /// Offsets in `text` and in the original, from each of which the two run in step.
    shifts: Vec<(usize, usize)>,
}

impl<'a> Plain<'a> {
    /// Reads `original[within]`.
    pub fn new(original: &'a str, within: Range<usize>) -> Self {
        let (part, mut shifts) = (&original[within.clone()], vec![(0, within.start)]);
        if part.is_ascii() && !part.contains(EMPHASIS) {
            return Self { text: Cow::Borrowed(part), shifts };
        }
        let (mut text, mut rest) = (String::with_capacity(part.len()), part);
        while !rest.is_empty() {
            let next = rest.char_indices().skip(1).find(|&(_, c)| c.is_ascii() || !is_combining_mark(c));
            let length = if rest.starts_with(EMPHASIS) {
                EMPHASIS.len()
            } else {
                next.map_or(rest.len(), |(at, _)| at)
            };
            let (letter, before) = (&rest[..length], text.len());
            if !is_note_on_price(&text, letter) {
                push_plain(&mut text, letter);
            }
            rest = &rest[length..];
            if text[before..] != *letter {
                // No offset within a changed letter may map into the middle of the original's.
                shifts.extend((before + 1..text.len()).map(|at| (at, within.end - rest.len())));
                shifts.push((text.len(), within.end - rest.len()));
            }
        }
        Self { text: Cow::Owned(text), shifts }
    }

    pub fn to_original(&self, range: &Range<usize>) -> Range<usize> {
        let map = |at: usize| {
            let (plain, original) = self.shifts[self.shifts.partition_point(|shift| shift.0 <= at) - 1];
            original + at - plain
        };
        map(range.start)..map(range.end)
    }

    /// `range` must lie within what was read.
    pub fn of_original(&self, range: &Range<usize>) -> Range<usize> {
        let map = |at: usize| {
            let (plain, original) = self.shifts[self.shifts.partition_point(|shift| shift.1 <= at) - 1];
            self.text.floor_char_boundary(plain + at - original)
        };
        let start = map(range.start);
        start..map(range.end).max(start)
    }
}

/// Markdown's, which chatbots put round figures.
const EMPHASIS: &str = "**";

/// No price is raised to a power, and the model's tokeniser would read "$85²" as $852.
fn is_note_on_price(before: &str, letter: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(letter)
        && before.ends_with(is_digit)
        && before.trim_end_matches(|c| is_digit(c) || c == ',' || c == '.').ends_with(['$', '£', '€'])
}

/// Takes one character with its accents.
fn push_plain(text: &mut String, letter: &str) {
    if letter.len() == 1 {
        return text.push_str(letter);
    }
    match letter.chars().next() {
        _ if letter == EMPHASIS => {}
        // Soft hyphens, joiners and marks of direction.
        Some(
            '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}',
        ) => {}
        // Wide spaces, ligatures and wide letters. Other such forms have a meaning: 10² is not 102.
        Some(
            '\u{a0}'
            | 'µ'
            | '\u{2000}'..='\u{200a}'
            | '\u{202f}'
            | '\u{fb00}'..='\u{fb06}'
            | '\u{ff01}'..='\u{ff5e}',
        ) => {
            text.extend(letter.nfkc());
        }
        // English writes İzmir either way.
        _ => text.extend(letter.nfc().map(|c| if c == 'İ' { 'I' } else { c })),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_footnote_on_a_price_is_passed_over_and_a_power_is_not() {
        let text = "£1.50¹² for 10² m";
        assert_eq!(Plain::new(text, 0..text.len()).text, "£1.50 for 10² m");
    }

    #[test]
    fn equivalent_text_is_one_text_and_maps_back() {
        let original = "Cut. Zoe\u{308}\u{a0}\u{fb01}shed **\u{200e}21** pon\u{ad}ds of 10² m.";
        let plain = Plain::new(original, 5..original.len());
        assert_eq!(plain.text, "Zoë fished 21 ponds of 10² m.");
        let ponds = plain.text.find("ponds").map(|at| at..at + 5).unwrap();
        assert_eq!(&original[plain.to_original(&ponds)], "pon\u{ad}ds");
        assert_eq!(plain.of_original(&plain.to_original(&ponds)), ponds);
    }
}
