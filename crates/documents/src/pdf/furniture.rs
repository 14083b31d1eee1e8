//! Takes out running headers and footers, page numbers and line numbers.

use super::rows::{Row, rows};
use super::words::{Page, Word};

/// The share of a page's height, at each end, in which headers and footers stand.
const MARGIN: f64 = 0.13;
/// Nearer the edge than this, a line is seldom the text itself.
const OUTER_MARGIN: f64 = 0.075;
const MAX_MARGIN_ROWS: usize = 3;
/// Left and right pages may have headers of their own.
const NEIGHBOURS: usize = 2;
const MIN_NUMBERED_LINES: usize = 3;

/// One of a page's first or last rows.
struct Edge {
    row: usize,
    /// Its text without digits.
    words: String,
    numbers: Vec<i64>,
    /// From the top of the page, as a share of its height.
    place: f64,
    is_at_top: bool,
    is_set_apart: bool,
}

pub fn remove(pages: &mut [Page]) {
    let rows: Vec<Vec<Row>> = pages.iter_mut().map(|page| rows(std::mem::take(&mut page.body))).collect();
    let edges: Vec<Vec<Edge>> = pages.iter().zip(&rows).map(|(page, rows)| edges(page, rows)).collect();
    for (at, (page, rows)) in pages.iter_mut().zip(rows).enumerate() {
        let near = at.saturating_sub(NEIGHBOURS)..edges.len().min(at + NEIGHBOURS + 1);
        let others = || {
            near.clone()
                .filter(|&other| other != at)
                .flat_map(|other| edges[other].iter().map(move |edge| (edge, other as i64 - at as i64)))
        };
        let is_furniture = |edge: &Edge| {
            let is_in_margin = edge.is_set_apart && edge.depth() < MARGIN;
            is_in_margin && edge.is_page_number()
                || others().any(|(other, pages_on)| match is_in_margin {
                    true => edge.recurs_as(other, pages_on),
                    false => edge.is_page_number() && edge.is_set_apart && edge.counts_on_to(other, pages_on),
                })
        };
        let mut body = Vec::new();
        for (index, row) in rows.into_iter().enumerate() {
            match edges[at].iter().filter(|edge| edge.row == index).collect::<Vec<_>>() {
                found if found.iter().any(|edge| is_furniture(edge)) => {}
                found
                    if found.iter().any(|edge| {
                        edge.is_set_apart && edge.depth() < OUTER_MARGIN && !edge.words.ends_with('.')
                    }) =>
                {
                    page.asides.push(row.words)
                }
                _ => body.push(row),
            }
        }
        remove_line_numbers(&mut body, false);
        remove_line_numbers(&mut body, true);
        page.body = body.into_iter().flat_map(|row| row.words).collect();
    }
}

fn edges(page: &Page, rows: &[Row]) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut steps: Vec<f64> = rows.windows(2).map(|pair| pair[1].baseline - pair[0].baseline).collect();
    steps.sort_by(f64::total_cmp);
    let usual_step = if steps.len() > 4 { steps[steps.len() / 2] } else { 0.0 };
    for is_at_top in [true, false] {
        let nth = |count: usize| if is_at_top { count } else { rows.len().wrapping_sub(count + 1) };
        let is_gap_after = |count: usize| {
            let (Some(row), Some(inner)) = (rows.get(nth(count)), rows.get(nth(count + 1))) else {
                return false;
            };
            (row.baseline - inner.baseline).abs() > (row.size.min(inner.size) * 1.7).max(usual_step * 1.15)
        };
        for count in 0..MAX_MARGIN_ROWS.min(rows.len()) {
            let row = &rows[nth(count)];
            let text = row.text();
            let place = (row.baseline - page.top) / page.height;
            let is_in_margin = |count: usize| {
                let place = rows.get(nth(count)).map_or(0.5, |row| (row.baseline - page.top) / page.height);
                (if is_at_top { place } else { 1.0 - place }) < OUTER_MARGIN
            };
            if count > 0 && (if is_at_top { place } else { 1.0 - place }) >= MARGIN {
                break;
            }
            let is_set_apart = is_gap_after(count)
                || (count + 1..MAX_MARGIN_ROWS).take_while(|&inner| is_in_margin(inner)).any(is_gap_after);
            let numbers =
                text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
            let words =
                text.chars().filter(|c| !c.is_ascii_digit() && *c != ' ').collect::<String>().to_lowercase();
            edges.push(Edge { row: nth(count), words, numbers, place, is_at_top, is_set_apart });
        }
    }
    edges
}

impl Edge {
    fn depth(&self) -> f64 {
        if self.is_at_top { self.place } else { 1.0 - self.place }
    }

    /// "7", "- 7 -", "Page 7 of 9" or "vii".
    fn is_page_number(&self) -> bool {
        let words = self.words.trim_matches(['-', '–', '—', '[', ']', '|', '/']);
        match self.numbers[..] {
            [] => (1..6).contains(&words.len()) && words.chars().all(|c| "ivx".contains(c)),
            [_] => ["", "page", "p.", "seite", "página"].contains(&words),
            [number, total] => {
                number <= total
                    && (["pageof", "of", "page", "seitevon", "pagesur", "páginade"].contains(&words)
                        || self.words == "/")
            }
            _ => false,
        }
    }

    /// The same words, or the next page's number, in the same place.
    fn recurs_as(&self, other: &Self, pages_on: i64) -> bool {
        let steps = || self.numbers.iter().zip(&other.numbers).map(|(own, other)| other - own);
        let is_same = self.words == other.words
            && self.numbers.len() == other.numbers.len()
            && steps().all(|step| step == 0 || step == pages_on);
        (self.place - other.place).abs() < 0.01
            && other.is_set_apart
            && (is_same || self.counts_on_to(other, pages_on) && !self.words.ends_with('.'))
    }

    fn counts_on_to(&self, other: &Self, pages_on: i64) -> bool {
        let ends =
            |edge: &Self| [edge.numbers.first().copied(), edge.numbers.last().copied()].into_iter().flatten();
        self.is_at_top == other.is_at_top
            && ends(self).any(|own| own < 1800 && ends(other).any(|other| other - own == pages_on))
    }
}

/// Numbers that count evenly down a margin of their own, beside prose.
fn remove_line_numbers(rows: &mut Vec<Row>, on_right: bool) {
    fn outermost(row: &Row, on_right: bool) -> &Word {
        &row.words[if on_right { row.words.len() - 1 } else { 0 }]
    }
    // Mirrored on the right, so that smaller is always further out.
    let span = |word: &Word| if on_right { (-word.right, -word.left) } else { (word.left, word.right) };
    let number = |word: &Word| word.text.parse::<u16>().ok().filter(|number| !(1800..2100).contains(number));
    let text_edge = |rows: &[Row]| {
        let words = rows.iter().flat_map(|row| {
            let skip = number(outermost(row, on_right)).map(|_| outermost(row, on_right));
            row.words.iter().filter(move |word| skip.is_none_or(|skip| !std::ptr::eq(*word, skip)))
        });
        words.map(|word| span(word).0).fold(f64::MAX, f64::min)
    };
    let numbered: Vec<(usize, u16)> = rows
        .iter()
        .enumerate()
        .filter_map(|(at, row)| Some((at, number(outermost(row, on_right))?)))
        .collect();
    let counts_on = |&(at, number): &(usize, u16), &(next_at, next): &(usize, u16)| {
        let step = usize::from(next).wrapping_sub(number.into());
        step == 1 && next_at - at <= 2 || [5, 10].contains(&step) && (next_at - at).abs_diff(step) <= 2
    };
    let mut doomed = Vec::new();
    for run in numbered.chunk_by(counts_on).filter(|run| run.len() >= MIN_NUMBERED_LINES) {
        let beside = &rows[run[0].0..=run[run.len() - 1].0];
        let edge = text_edge(beside);
        let has_margin = run.iter().all(|&(at, _)| span(outermost(&rows[at], on_right)).1 < edge);
        let filled = || beside.iter().filter(|row| row.words.len() > 1);
        let words: usize = filled()
            .map(|row| row.words.iter().filter(|word| word.text.contains(char::is_alphabetic)).count())
            .sum();
        let is_tabular = filled().filter(|row| row.pieces(super::rows::CELL_GAP).count() > 2).count() * 2
            > filled().count();
        if has_margin && words >= filled().count() * 3 && !is_tabular {
            doomed.extend(run.iter().map(|&(at, _)| at));
        }
    }
    for at in doomed {
        let words = &mut rows[at].words;
        words.remove(if on_right { words.len() - 1 } else { 0 });
    }
    rows.retain(|row| !row.words.is_empty());
}
