//! Joins lines into paragraphs, across columns and pages.

use sourcebound_text::sentences;

use super::columns::blocks;
use super::rows::Row;
use super::words::Page;
use crate::lines::{append, ends_sentence, is_unspaced, runs_on};

/// Type that is smaller by this much is a footnote or a caption.
const SMALLER: f64 = 0.92;
const MAX_BOX_LINES: usize = 6;
/// How far to look back for the start of a sentence.
const MAX_SENTENCE_BYTES: usize = 2_000;

struct Line {
    text: String,
    /// Counted from 0.
    page: usize,
    size: f64,
    has_cells: bool,
    is_aside: bool,
    starts_block: bool,
    /// There is extra space above it.
    follows_gap: bool,
    is_indented: bool,
    /// The width left free at its end, and that of its first word.
    room: f64,
    first_word: f64,
}

/// With the byte offset at which each page starts. `unread` pages are counted from 1.
pub fn text(pages: Vec<Page>, unread: &[usize]) -> (String, Vec<usize>) {
    let count = pages.len();
    let mut lines = Vec::new();
    for (at, page) in pages.into_iter().enumerate() {
        let middle = page.top + page.height / 2.0;
        let (above, below): (Vec<_>, Vec<_>) = page
            .asides
            .into_iter()
            .partition(|words| words.iter().all(|word| (page.top..middle).contains(&word.baseline)));
        let parts = above
            .into_iter()
            .map(|words| (words, true))
            .chain([(page.body, false)])
            .chain(below.into_iter().map(|words| (words, true)));
        for (words, is_aside) in parts {
            blocks(words).iter().for_each(|rows| lines.extend(block_lines(rows, at, is_aside)));
        }
    }
    let (mut text, mut starts) = (String::new(), Vec::new());
    let mut previous: Option<&Line> = None;
    let mut at = 0;
    while at < lines.len() {
        if let Some(open) = previous
            && let Some(length) = interruption(open, &lines[at..], unread)
        {
            put_before_open_sentence(&mut text, &lines[at..at + length], starts.last().copied().unwrap_or(0));
            at += length;
        }
        let line = &lines[at];
        append(&mut text, &line.text, previous.is_some_and(|previous| continues(previous, line, unread)));
        starts.resize(starts.len().max(line.page + 1), text.len() - line.text.len());
        (previous, at) = (Some(line), at + 1);
    }
    starts.resize(count, text.len());
    (text, starts)
}

fn block_lines(rows: &[Row], page: usize, is_aside: bool) -> Vec<Line> {
    let right_of = |row: &Row| row.words.iter().map(|word| word.right).fold(f64::MIN, f64::max);
    let right = rows.iter().map(right_of).fold(f64::MIN, f64::max);
    let mut steps: Vec<f64> =
        rows.windows(2).map(|pair| (pair[1].baseline - pair[0].baseline) / pair[1].size).collect();
    steps.sort_by(f64::total_cmp);
    let usual_step = steps.get(steps.len() / 3).map_or(1.2, |step| step.clamp(1.1, 2.6));
    let line = |(at, row): (usize, &Row)| {
        let above = at.checked_sub(1).map(|above| &rows[above]);
        let first = &row.words[0];
        Line {
            text: row.text(),
            page,
            size: row.size,
            has_cells: row.has_cells(),
            is_aside,
            starts_block: at == 0,
            follows_gap: above
                .is_some_and(|above| (row.baseline - above.baseline) / row.size > usual_step * 1.25),
            is_indented: above.is_some_and(|above| first.left > above.words[0].left + row.size * 0.7),
            // Ragged lines stop short by more than a word.
            room: right - right_of(row) - (right - first.left) * 0.12,
            first_word: if first.text.starts_with(is_unspaced) { row.size } else { first.right - first.left },
        }
    };
    let mut lines: Vec<Line> =
        rows.iter().enumerate().map(line).filter(|line| !line.text.is_empty()).collect();
    lines.iter_mut().take(1).for_each(|line| line.starts_block = true);
    lines
}

fn continues(previous: &Line, line: &Line, unread: &[usize]) -> bool {
    let is_same_type = (SMALLER..1.0 / SMALLER).contains(&(line.size / previous.size));
    let is_item = line.text.starts_with(['•', '▪', '◦', '●', '■'])
        || line.text.starts_with("- ")
        || line.text.starts_with("– ");
    let skips_page = (previous.page + 1..line.page).any(|page| unread.binary_search(&(page + 1)).is_ok());
    if is_item
        || skips_page
        || line.has_cells && previous.has_cells
        || line.starts_block && previous.is_aside != line.is_aside
    {
        return false;
    }
    let is_finished = ends_sentence(&previous.text);
    if !is_finished
        && runs_on(&previous.text, &line.text)
        && (is_same_type || !line.follows_gap && !line.starts_block)
    {
        return true;
    }
    let words = previous.text.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count();
    let is_prose = words >= 4 || previous.text.matches(is_unspaced).count() >= 10;
    let was_full = previous.room < line.first_word;
    let in_mid_sentence =
        previous.text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count() >= 4;
    match (line.starts_block, is_finished) {
        _ if !is_same_type || previous.has_cells || line.has_cells => false,
        (true, true) => false,
        (true, false) => in_mid_sentence || is_prose && was_full && !previous.starts_block,
        (false, true) => is_prose && was_full && !line.follows_gap && !line.is_indented,
        (false, false) => was_full && !line.follows_gap && (is_prose || words >= 2 && !previous.starts_block),
    }
}

/// How many lines of footnotes, margin text or a box stand between an open sentence and its end.
fn interruption(open: &Line, rest: &[Line], unread: &[usize]) -> Option<usize> {
    let is_note =
        |line: &&Line| (line.is_aside || line.size < open.size * SMALLER) && line.page <= open.page + 1;
    let first = rest.first().filter(|first| !open.is_aside && (first.starts_block || is_note(first)))?;
    if ends_sentence(&open.text) {
        return None;
    }
    let notes = rest.iter().take_while(is_note).count();
    let is_lower_case = |line: &Line| line.text.starts_with(char::is_lowercase);
    // A masthead or caption at the top of the next column is known only by the sentence that goes on below it.
    let boxed = rest[notes..].iter().take(MAX_BOX_LINES).position(is_lower_case).filter(|&length| {
        let (inside, after) = (&rest[notes..notes + length], &rest[notes + length]);
        (after.follows_gap || after.starts_block)
            && inside.first().is_some_and(|line| line.starts_block)
            && after.page <= first.page + 1
    });
    let length = notes + boxed.unwrap_or(0);
    let next = rest.get(length).filter(|next| length > 0 && !next.is_aside)?;
    // Small print within a column is a quotation, which stays in its place.
    rest[..=length].iter().find(|line| line.starts_block)?;
    continues(open, next, unread).then_some(length)
}

/// There they stay on their own page, and the sentence stays whole.
fn put_before_open_sentence(text: &mut String, lines: &[Line], page_start: usize) {
    let mut notes = String::new();
    for (at, line) in lines.iter().enumerate() {
        append(&mut notes, &line.text, at > 0 && continues(&lines[at - 1], line, &[]));
    }
    let from = text.ceil_char_boundary(text.len().saturating_sub(MAX_SENTENCE_BYTES).max(page_start));
    let start = from + sentences(&text[from..]).last().map_or(0, |sentence| sentence.start);
    let before = if text[..start].ends_with(' ') { start - 1 } else { start };
    let opening = if before == 0 || text[..before].ends_with('\n') { "" } else { "\n" };
    text.replace_range(before..start, &format!("{opening}{notes}\n"));
}
