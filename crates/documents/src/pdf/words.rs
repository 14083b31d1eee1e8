//! Joins glyphs into words, turned so that each reads from left to right.

use std::collections::BTreeMap;

use hayro_interpret::kurbo::{Affine, Line, Vec2};
use unicode_normalization::char::compose;

use super::canvas::{BLACKED_OUT, Drawn, Glyph};

/// In ems. Kerning is narrower, and a space is wider.
pub const SPACE: f64 = 0.14;
/// A scan's recognised text may lean by this many degrees.
const MAX_LEAN: i32 = 8;

/// Glyphs of one size that touch on one baseline. A raised digit is a word of its own.
#[derive(Clone)]
pub struct Word {
    /// Empty where it was struck through, which leaves its place taken.
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
    pub follows_space: bool,
}

#[derive(Default)]
pub struct Page {
    /// The words that run in the page's main direction.
    pub body: Vec<Word>,
    /// Those of each other direction, and any margin line that may not be part of the text.
    pub asides: Vec<Vec<Word>>,
    pub top: f64,
    pub height: f64,
}

pub fn page(drawn: Drawn) -> Page {
    let mut by_angle: BTreeMap<i32, Vec<Glyph>> = BTreeMap::new();
    for glyph in drawn.glyphs {
        let angle = glyph.direction.atan2().to_degrees().round() as i32;
        let square = (angle + 405) / 90 * 90 - 360;
        by_angle
            .entry(if (angle - square).abs() <= MAX_LEAN { square } else { angle }.rem_euclid(360))
            .or_default()
            .push(glyph);
    }
    let mut directions: Vec<_> = by_angle.into_iter().collect();
    directions.sort_by_key(|(_, glyphs)| std::cmp::Reverse(glyphs.len()));
    let mut page = Page::default();
    for (rank, (angle, mut glyphs)) in directions.into_iter().enumerate() {
        let turn = Affine::rotate(-f64::from(angle).to_radians());
        glyphs
            .iter_mut()
            .for_each(|glyph| (glyph.origin, glyph.direction) = (turn * glyph.origin, Vec2::new(1.0, 0.0)));
        remove_overprint(&mut glyphs);
        strike(&mut glyphs, drawn.rules.iter().map(|rule| turn * *rule));
        if rank == 0 {
            let bounds = turn.transform_rect_bbox(drawn.bounds);
            (page.body, page.top, page.height) = (words(glyphs), bounds.y0, bounds.height());
        } else {
            page.asides.push(words(glyphs));
        }
    }
    page
}

/// Some programs make text bold, or give it a shadow, by printing it again a little to one side.
fn remove_overprint(glyphs: &mut Vec<Glyph>) {
    const MAX_NEIGHBOURS: usize = 200;
    let mut order: Vec<(char, f64, usize)> =
        glyphs.iter().enumerate().map(|(at, glyph)| (glyph.c, glyph.origin.x, at)).collect();
    order.sort_unstable_by(|one, other| one.0.cmp(&other.0).then(one.1.total_cmp(&other.1)));
    let mut is_copy = vec![false; glyphs.len()];
    for (rank, &(c, x, at)) in order.iter().enumerate() {
        let glyph = &glyphs[at];
        let near = order[rank + 1..]
            .iter()
            .take(MAX_NEIGHBOURS)
            .take_while(|other| other.0 == c && other.1 - x <= glyph.width * 0.4);
        for &(.., other) in
            near.filter(|other| (glyphs[other.2].origin.y - glyph.origin.y).abs() < glyph.size * 0.2)
        {
            is_copy[at.max(other)] = true;
        }
    }
    let mut is_copy = is_copy.into_iter();
    glyphs.retain(|_| is_copy.next() == Some(false));
}

const STRUCK: char = '\0';

/// A line of a chart or a table may cross words too, but runs on well past them.
fn strike(glyphs: &mut [Glyph], rules: impl Iterator<Item = Line>) {
    let mut rules = rules.filter(|rule| (rule.p0.y - rule.p1.y).abs() < 1.0).peekable();
    if rules.peek().is_none() {
        return;
    }
    let mut order: Vec<usize> = (0..glyphs.len()).collect();
    order.sort_unstable_by(|&one, &other| glyphs[one].origin.y.total_cmp(&glyphs[other].origin.y));
    let largest = glyphs.iter().map(|glyph| glyph.size).fold(0.0, f64::max);
    for Line { p0, p1 } in rules {
        let (span, y) = (p0.x.min(p1.x)..p0.x.max(p1.x), p0.y);
        let below = &order[order.partition_point(|&at| glyphs[at].origin.y < y)..];
        let is_crossed = |glyph: &Glyph| {
            (0.14..0.52).contains(&((glyph.origin.y - y) / glyph.size))
                && span.contains(&(glyph.origin.x + glyph.width / 2.0))
        };
        let near = below.iter().copied().take_while(|&at| glyphs[at].origin.y < y + largest);
        let crossed: Vec<usize> = near.filter(|&at| is_crossed(&glyphs[at])).collect();
        let (left, right) = crossed.iter().fold((f64::MAX, f64::MIN), |(left, right), &at| {
            (left.min(glyphs[at].origin.x), right.max(glyphs[at].origin.x + glyphs[at].width))
        });
        if crossed.first().is_some_and(|&at| (span.end - span.start) - (right - left) < glyphs[at].size * 2.0)
        {
            crossed.into_iter().for_each(|at| {
                if glyphs[at].c != ' ' {
                    glyphs[at].c = STRUCK
                }
            });
        }
    }
}

fn words(mut glyphs: Vec<Glyph>) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut space_at = None;
    for at in 0..glyphs.len() {
        let (mut glyph, next) = (glyphs[at], glyphs.get(at + 1).copied());
        let overlaps = |other: &Glyph| {
            (other.origin.x..other.origin.x + other.width).contains(&(glyph.origin.x + glyph.width / 2.0))
        };
        if glyph.c == ' ' {
            // Some programs move back over a space, which then parts nothing.
            let is_undone =
                next.is_some_and(|next| (next.origin - glyph.origin).length() < glyph.size * 0.05);
            space_at = Some(glyph.origin).filter(|_| !is_undone);
            continue;
        }
        // TeX draws an accent and then its letter.
        if let Some(accented) = next.filter(overlaps).and_then(|letter| with_accent(letter.c, glyph.c)) {
            glyphs[at + 1].c = accented;
            continue;
        }
        // A drop capital stands on a lower line than the word that it begins.
        if let Some(next) = next.filter(|next| is_drop_capital(&glyph, next)) {
            (glyph.origin.y, glyph.size, glyph.width) =
                (next.origin.y, next.size, next.origin.x - glyph.origin.x);
        }
        let Glyph { c, origin, width, size, .. } = glyph;
        let follows_space = space_at.take().is_some_and(|space| (origin - space).length() < size * 2.0);
        match words.last_mut() {
            Some(word)
                if !follows_space
                    && (word.baseline - origin.y).abs() < size * 0.1
                    && (word.size - size).abs() < size * 0.05
                    && (-0.4..SPACE).contains(&((origin.x - word.right) / size)) =>
            {
                word.right = origin.x + width;
                if c != STRUCK && !(c == BLACKED_OUT && word.text.ends_with(c)) {
                    word.text.push(c);
                }
            }
            _ => {
                let text = if c == STRUCK { String::new() } else { c.into() };
                words.push(Word {
                    text,
                    left: origin.x,
                    right: origin.x + width,
                    baseline: origin.y,
                    size,
                    follows_space,
                });
            }
        }
    }
    join_spaced_letters(words)
}

/// A heading's letters may be set evenly apart, each placed by itself.
fn join_spaced_letters(words: Vec<Word>) -> Vec<Word> {
    let gap = |letter: &Word, next: &Word| (next.left - letter.right) / letter.size;
    let is_letter = |word: &Word| {
        word.text.chars().count() == 1 && word.text.starts_with(|c: char| c.is_uppercase() || c.is_numeric())
    };
    let are_near = |letter: &Word, next: &Word| {
        is_letter(letter)
            && is_letter(next)
            && !next.follows_space
            && letter.baseline == next.baseline
            && (0.0..0.35).contains(&gap(letter, next))
    };
    let mut joined = Vec::with_capacity(words.len());
    for run in words.chunk_by(are_near) {
        match run {
            [first, _, .., last] => joined.push(Word {
                text: run.iter().map(|letter| letter.text.as_str()).collect(),
                right: last.right,
                ..first.clone()
            }),
            _ => joined.extend_from_slice(run),
        }
    }
    joined
}

fn is_drop_capital(glyph: &Glyph, next: &Glyph) -> bool {
    let (rise, gap) = (glyph.origin.y - next.origin.y, next.origin.x - glyph.origin.x - glyph.width);
    glyph.c.is_uppercase()
        && next.c.is_alphabetic()
        && glyph.size > next.size * 2.0
        && (next.size * 0.5..glyph.size).contains(&rise)
        && gap.abs() < next.size
}

fn with_accent(letter: char, accent: char) -> Option<char> {
    let at = "`´ˆ˜¯˘˙¨˚˝ˇ¸".chars().position(|spacing| spacing == accent)?;
    let mark = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}"
        .chars()
        .nth(at)?;
    compose(if letter == 'ı' { 'i' } else { letter }, mark)
}
