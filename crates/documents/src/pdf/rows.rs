//! Words that stand level with each other, and their text.

use unicode_bidi::{BidiClass, BidiInfo, bidi_class};

use super::words::{SPACE, Word};
use crate::notation::{fraction, subscript, superscript};

/// In ems. A wider gap parts the cells of a table, and not the words of a justified line.
pub const CELL_GAP: f64 = 2.0;

pub struct Row {
    /// From left to right. Never empty.
    pub words: Vec<Word>,
    pub baseline: f64,
    pub size: f64,
}

/// From top to bottom. Raised and lowered words are in the row that they belong to.
pub fn rows(mut words: Vec<Word>) -> Vec<Row> {
    words.sort_by(|one, other| one.baseline.total_cmp(&other.baseline));
    let mut rows: Vec<Row> = Vec::new();
    for word in words {
        let is_level = |row: &&mut Row| {
            let (larger, smaller) = (row.size.max(word.size), row.size.min(word.size));
            word.baseline - row.baseline < (larger * 0.55).min(smaller * 0.95)
        };
        match rows.last_mut().filter(is_level) {
            Some(row) => {
                if word.size > row.size * 1.05 {
                    (row.baseline, row.size) = (word.baseline, word.size);
                }
                row.words.push(word);
            }
            None => rows.push(Row { baseline: word.baseline, size: word.size, words: vec![word] }),
        }
    }
    for row in &mut rows {
        row.words.sort_by(|one, other| one.left.total_cmp(&other.left));
        // One large sign or bullet does not set the line.
        let weight = |word: &&Word| (word.size * (word.text.len().clamp(1, 3) as f64).sqrt() * 10.0) as u32;
        let main = row
            .words
            .iter()
            .max_by_key(|word| (word.size > row.size * 0.9 && word.text.len() > 1, weight(word)));
        if let Some(main) = main {
            (row.baseline, row.size) = (main.baseline, main.size);
        }
    }
    rows
}

/// How many glyphs are in words that lie on other words.
pub fn overlapping_glyphs(words: &[Word]) -> usize {
    let overlap = |pair: &[Word]| {
        let is_level = (pair[0].baseline - pair[1].baseline).abs() < pair[0].size * 0.2;
        let covered = pair[0].right.min(pair[1].right) - pair[1].left;
        if is_level && covered > pair[1].size { pair[1].text.chars().count() } else { 0 }
    };
    rows(words.to_vec()).iter().flat_map(|row| row.words.windows(2)).map(overlap).sum()
}

impl Row {
    /// The runs of words between gaps of more than `ems`.
    pub fn pieces(&self, ems: f64) -> impl DoubleEndedIterator<Item = &[Word]> {
        self.words.chunk_by(move |word, next| next.left - word.right <= ems * self.size)
    }

    /// A bullet or "Q." before a gap does not make a table.
    pub fn has_cells(&self) -> bool {
        let is_marker =
            matches!(self.pieces(CELL_GAP).next(), Some([word]) if word.text.chars().count() <= 3);
        self.pieces(CELL_GAP).count() > 1 + usize::from(is_marker)
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let (mut right, mut needs_space) = (f64::MIN, false);
        let mut words = self.words.iter().peekable();
        while let Some(word) = words.next() {
            let gap = (word.left - right) / self.size;
            needs_space |= word.follows_space || gap > SPACE;
            right = right.max(word.right);
            if word.text.is_empty() {
                continue;
            }
            if std::mem::take(&mut needs_space) && !text.is_empty() {
                // Two cells must not pass for the groups of one figure, as in "12 500".
                let is_group = word.text.bytes().take_while(u8::is_ascii_digit).count() == 3;
                text.push_str(if gap > 0.8 && is_group && text.ends_with(char::is_numeric) {
                    " | "
                } else {
                    " "
                });
            }
            let written = match (words.next_if(|next| self.is_stacked(word, next)), self.rise(word)) {
                (Some(other), rise) => {
                    right = right.max(other.right);
                    let (above, below) = if rise > 0.0 { (word, other) } else { (other, word) };
                    fraction(&text, &above.text, &below.text)
                }
                (None, 0.15..) if words.peek().is_some_and(|next| next.text.starts_with(['/', '⁄'])) => {
                    format!("{}{}", if text.ends_with(char::is_numeric) { " " } else { "" }, word.text)
                }
                (None, 0.15..) => superscript(&text, &word.text),
                (None, ..-0.1) => subscript(&text, &word.text),
                _ if text.is_empty()
                    && word.text == "\u{fffd}"
                    && words.peek().is_some_and(|next| next.left - right > self.size * 0.4) =>
                {
                    "•".to_owned()
                }
                _ => word.text.clone(),
            };
            text.push_str(&written);
        }
        in_reading_order(text)
    }

    /// In ems, or zero for a word that is no smaller and stands apart, as the cell of a table may.
    fn rise(&self, word: &Word) -> f64 {
        let at = self.words.partition_point(|other| other.left < word.left);
        let before = at
            .checked_sub(1)
            .map(|at| &self.words[at])
            .filter(|before| word.left - before.right < self.size * 0.5);
        let rise = (self.baseline - word.baseline) / self.size;
        let is_small = word.size < self.size * 0.9 && word.text.chars().count() <= 12;
        match before {
            Some(before) if !is_small && word.left - before.right < self.size * SPACE => {
                let step = (before.baseline - word.baseline) / self.size;
                if step > 0.2 && word.size <= before.size * 1.05 { step } else { 0.0 }
            }
            Some(_) if is_small => rise,
            None if is_small && word.text.chars().count() <= 3 => rise,
            _ => 0.0,
        }
    }

    fn is_stacked(&self, word: &Word, next: &Word) -> bool {
        let are_digits = [word, next]
            .iter()
            .all(|word| !word.text.is_empty() && word.text.bytes().all(|byte| byte.is_ascii_digit()));
        are_digits
            && next.left < word.right - word.size * 0.2
            && (word.baseline - next.baseline).abs() > word.size * 0.6
    }
}

pub fn is_right_to_left(c: char) -> bool {
    !c.is_ascii() && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// Arabic and Hebrew are drawn from the left like any other script.
fn in_reading_order(drawn: String) -> String {
    if !drawn.contains(is_right_to_left) {
        return drawn;
    }
    let is_mostly = drawn.matches(is_right_to_left).count() * 2 > drawn.matches(char::is_alphabetic).count();
    let level = if is_mostly { unicode_bidi::Level::rtl() } else { unicode_bidi::Level::ltr() };
    let info = BidiInfo::new(&drawn, Some(level));
    info.paragraphs.iter().map(|paragraph| info.reorder_line(paragraph, paragraph.range.clone())).collect()
}
