//! Cuts a page into blocks, in reading order. Columns of prose are read one by one, and a table row by row.

use std::collections::BTreeMap;

use super::rows::{CELL_GAP, Row, rows};
use super::words::Word;
use crate::lines::is_unspaced;

/// In ems. No gutter is narrower.
const MIN_GUTTER: f64 = 0.65;
/// In ems, from one baseline to the next. Lines of one paragraph are closer, unless they are double-spaced.
const BREAK: f64 = 1.7;
const MAX_GUTTERS_TRIED: usize = 8;
const MAX_DEPTH: usize = 8;

/// The part of a gutter that no word crosses.
struct Cut {
    x: f64,
    top: f64,
    bottom: f64,
    lines: usize,
}

pub fn blocks(words: Vec<Word>) -> Vec<Vec<Row>> {
    let mut blocks = Vec::new();
    split(words, MAX_DEPTH, &mut blocks);
    blocks
}

fn split(words: Vec<Word>, depth: usize, blocks: &mut Vec<Vec<Row>>) {
    let rows = rows(words);
    let cuts = gutters(&rows).into_iter().filter(|_| depth > 0).flat_map(|x| cuts_at(x, &rows));
    let Some(cut) = cuts.max_by_key(|cut| cut.lines) else {
        return blocks.extend((!rows.is_empty()).then_some(rows));
    };
    let mut parts: [Vec<Word>; 4] = Default::default();
    for row in rows {
        for word in row.words {
            let part = match row.baseline {
                y if y < cut.top => 0,
                y if y > cut.bottom => 3,
                _ => 1 + usize::from(word.left >= cut.x),
            };
            parts[part].push(word);
        }
    }
    parts.into_iter().for_each(|part| split(part, depth - 1, blocks));
}

/// Just left of the places where most runs of words begin.
fn gutters(rows: &[Row]) -> Vec<f64> {
    let margin = rows.iter().map(|row| row.words[0].left).fold(f64::MAX, f64::min);
    let mut starts: BTreeMap<i64, usize> = BTreeMap::new();
    for piece in rows
        .iter()
        .flat_map(|row| row.pieces(MIN_GUTTER))
        .filter(|piece| piece[0].left > margin + piece[0].size * 3.0)
    {
        *starts.entry(piece[0].left.round() as i64).or_default() += 1;
    }
    let mut starts: Vec<_> = starts.into_iter().filter(|&(_, count)| count > 1).collect();
    starts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    starts.into_iter().take(MAX_GUTTERS_TRIED).map(|(left, _)| left as f64 - 2.5).collect()
}

fn cuts_at(x: f64, rows: &[Row]) -> Vec<Cut> {
    let crosses =
        |row: &Row| row.pieces(MIN_GUTTER).any(|piece| piece[0].left < x && piece[piece.len() - 1].right > x);
    let cut = |run: &[Row]| {
        let side = |is_right: bool| {
            let words = run.iter().flat_map(|row| &row.words).filter(|word| (word.left >= x) == is_right);
            Side::of(&super::rows::rows(words.cloned().collect()))
        };
        let (left, right) = (side(false), side(true));
        let is_columns = left.is_prose() && right.is_prose()
            || left.flows() && right.is_words()
            || right.flows() && left.is_words() && !left.is_labels(&right);
        is_columns.then(|| Cut {
            x,
            top: run[0].baseline,
            bottom: run[run.len() - 1].baseline,
            lines: left.lines.min(right.lines),
        })
    };
    let is_single_spaced =
        rows.windows(2).filter(|pair| pair[1].baseline - pair[0].baseline < pair[0].size * BREAK).count() * 3
            >= rows.len();
    let runs = rows
        .split(crosses)
        .flat_map(|run| run.chunk_by(|row, next| !is_single_spaced || !ends_columns(x, row, next)));
    runs.filter(|run| run.len() > 1).filter_map(cut).collect()
}

/// What stands above or below columns need not cross their gutter. After a space across the page, it shows by being a
/// table, or by not going on with the left column's sentence.
fn ends_columns(x: f64, row: &Row, next: &Row) -> bool {
    let is_tabular =
        |row: &Row| row.pieces(CELL_GAP).count() > 2 && row.pieces(CELL_GAP).any(|piece| piece.len() <= 2);
    let left = &row.words[..row.words.partition_point(|word| word.left < x)];
    let is_open = left.len() > 3
        && left.last().is_some_and(|word| word.text.chars().all(|c| c.is_lowercase() || c == ','));
    let is_left_open = is_open && !next.words[0].text.starts_with(char::is_lowercase);
    next.baseline - row.baseline > row.size * BREAK
        && (is_tabular(row) != is_tabular(next) || is_left_open && next.words[0].left < x)
}

/// Counts of the lines on one side of a gutter.
#[derive(Default)]
struct Side {
    lines: usize,
    words: usize,
    with_cells: usize,
    /// Those that end a sentence, or hold the end of one.
    with_stop: usize,
    /// Those that go on with the sentence above them.
    continued: usize,
}

impl Side {
    fn of(rows: &[Row]) -> Self {
        let mut side = Self { lines: rows.len(), ..Self::default() };
        let mut is_open = false;
        for row in rows {
            let is_word = |word: &&Word| word.text.contains(char::is_alphabetic);
            let unspaced: usize = row.words.iter().map(|word| word.text.matches(is_unspaced).count()).sum();
            let words = row.words.iter().filter(is_word).count() + unspaced / 2;
            let ends = |word: &Word| {
                word.text.len() > 3 && word.text.ends_with(['.', '?', '!']) || word.text.contains('。')
            };
            side.words += words;
            side.with_cells +=
                usize::from(row.pieces(CELL_GAP).any(|piece| !piece.iter().any(|word| is_word(&word))));
            side.with_stop += usize::from(row.words.iter().any(ends));
            side.continued += usize::from(is_open && row.words[0].text.starts_with(char::is_lowercase));
            is_open = words >= 3 && !row.words.last().is_some_and(ends);
        }
        side
    }

    fn is_words(&self) -> bool {
        self.lines > 0 && self.with_cells * 2 < self.lines
    }

    fn is_prose(&self) -> bool {
        let is_sentences = self.continued > 0 || self.with_stop > 0 && self.with_stop < self.lines;
        self.is_words() && self.lines > 1 && self.words * 2 >= self.lines * 5 && is_sentences
    }

    /// Plainly running text, whatever stands beside it.
    fn flows(&self) -> bool {
        self.is_prose() && self.continued >= 2 && self.continued * 5 >= self.lines * 2
    }

    /// Short terms, each of which begins a paragraph beside it.
    fn is_labels(&self, beside: &Self) -> bool {
        self.lines > 1 && self.lines <= beside.lines - beside.continued && self.continued == 0
    }
}
