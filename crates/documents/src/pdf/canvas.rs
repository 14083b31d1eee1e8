//! Follows a page as it is drawn, and keeps the glyphs that end up in sight. Lengths are points, and y runs down.

use hayro_interpret::font::{Glyph as Shown, GlyphRun};
use hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Line, PathSeg, Point, Rect, Shape, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::rows::is_right_to_left;
use crate::symbols::symbol;

/// The library places glyphs in thousandths of the font's size.
const EM: f64 = 1000.0;
/// A thinner shape is a line.
const MAX_RULE_WIDTH: f64 = 3.0;
/// A page with more shapes is a chart or a map, and each is compared with the page's glyphs.
const MAX_SHAPES: usize = 2_000;
/// Each form has a clip, so a page with more is drawing itself over and over.
const MAX_CLIPS: usize = 100_000;
/// What stands for words under a black bar.
pub const BLACKED_OUT: char = '█';

#[derive(Clone, Copy)]
pub struct Glyph {
    pub c: char,
    /// Where it starts, on its baseline.
    pub origin: Point,
    /// The direction of writing, of length 1.
    pub direction: Vec2,
    pub width: f64,
    pub size: f64,
    /// Only a scan's recognised text is meant to be read though it is not painted.
    is_painted: bool,
}

impl Glyph {
    fn centre(&self) -> Point {
        self.origin
            + self.direction * self.width / 2.0
            + Vec2::new(self.direction.y, -self.direction.x) * self.size * 0.3
    }
}

#[derive(Default)]
pub struct Drawn {
    pub glyphs: Vec<Glyph>,
    /// Any of these may strike words through.
    pub rules: Vec<Line>,
    pub has_picture: bool,
    pub has_large_picture: bool,
    pub is_damaged: bool,
    pub bounds: Rect,
}

#[derive(Default)]
struct Canvas {
    drawn: Drawn,
    /// The bounds of each clip in force, and whether it is exactly those.
    clips: Vec<(Rect, bool)>,
    clips_made: usize,
    /// Whether each open group hides what is under it.
    groups: Vec<bool>,
    /// What has been painted so far, with its colour if it is a plain box.
    backgrounds: Vec<(Rect, Option<[u8; 4]>)>,
    pictures: Vec<Rect>,
}

pub fn draw<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Drawn {
    let (width, height) = page.render_dimensions();
    let (bounds, transform) =
        (Rect::new(0.0, 0.0, width.into(), height.into()), page.initial_transform(true).to_kurbo());
    let mut canvas = Canvas { drawn: Drawn { bounds, ..Drawn::default() }, ..Canvas::default() };
    let mut context = Context::new(transform, bounds, cache, page.xref(), InterpreterSettings::default());
    interpret_page(page, &mut context, &mut canvas);
    let Canvas { mut drawn, pictures, .. } = canvas;
    drawn
        .glyphs
        .retain(|glyph| glyph.is_painted || pictures.iter().any(|picture| picture.contains(glyph.centre())));
    drawn.rules.extend(strike_marks(page).into_iter().map(|line| transform * line));
    drawn.is_damaged = page.page_stream().is_none() && page.raw().contains_key("Contents");
    drawn
}

/// A reviewer's strike-through, which a viewer draws from its corners alone.
fn strike_marks(page: &Page) -> Vec<Line> {
    let notes = page.raw().get::<Array>("Annots");
    let notes = notes.iter().flat_map(|notes| notes.filter_iter::<Dict>());
    let strikes =
        notes.filter(|note| note.get::<Name>("Subtype").is_some_and(|kind| kind.as_str() == "StrikeOut"));
    let corners: Vec<f64> = strikes.filter_map(|note| note.get::<Vec<f64>>("QuadPoints")).flatten().collect();
    let middle = |quad: &[f64]| {
        let bounds =
            quad.chunks_exact(2).fold(Rect::new(quad[0], quad[1], quad[0], quad[1]), |bounds, at| {
                bounds.union_pt((at[0], at[1]))
            });
        Line::new((bounds.x0, bounds.center().y), (bounds.x1, bounds.center().y))
    };
    corners.chunks_exact(8).map(middle).collect()
}

impl Canvas {
    fn clip(&self) -> (Rect, bool) {
        self.clips.last().copied().unwrap_or((self.drawn.bounds, true))
    }

    /// Whether text of this colour is lost in what lies under it.
    fn blends_in(&self, colour: [u8; 4], at: Point) -> bool {
        let under = self.backgrounds.iter().rev().find(|(area, _)| area.contains(at));
        let is_known = self.backgrounds.len() < MAX_SHAPES;
        let under = under.map_or(Some([255; 4]), |(_, colour)| *colour).filter(|_| is_known);
        colour[3] == 0
            || under.is_some_and(|under| (0..3).all(|channel| under[channel].abs_diff(colour[channel]) < 8))
    }

    fn fill(&mut self, area: Rect, colour: Option<[u8; 4]>) {
        if self.backgrounds.len() >= MAX_SHAPES {
            return;
        }
        self.backgrounds.push((area, colour));
        if let Some(colour) = colour {
            let covered = |glyph: &Glyph| {
                area.contains(glyph.centre()) && area.inflate(1.0, 1.0).contains(glyph.origin)
            };
            match is_dark(colour) {
                true => self
                    .drawn
                    .glyphs
                    .iter_mut()
                    .filter(|glyph| covered(glyph))
                    .for_each(|glyph| glyph.c = BLACKED_OUT),
                false => self.drawn.glyphs.retain(|glyph| !covered(glyph)),
            }
        }
    }
}

impl<'a> Device<'a> for Canvas {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let start = self.drawn.glyphs.len();
        let clip = self.clip().0.inflate(1.0, 1.0);
        for shown in run.glyphs() {
            let glyph = place(
                shown,
                props.transform * shown.transform(),
                run.writing_mode(),
                !matches!(mode, DrawMode::Invisible),
            );
            if !clip.contains(glyph.centre()) || glyph.size < 1.0 {
                continue;
            }
            match shown.as_unicode() {
                Some(BfString::Char(c)) if !matches!(c, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}') => {
                    self.drawn.glyphs.push(Glyph { c: known(c), ..glyph })
                }
                Some(BfString::Char(ligature)) => {
                    self.drawn.glyphs.extend(spread(glyph, &String::from_iter([ligature].into_iter().nfkc())))
                }
                Some(BfString::String(text)) => self.drawn.glyphs.extend(spread(glyph, &text)),
                None if matches!(&**shown, Shown::Outline(outline) if outline.outline().is_empty()) => {
                    self.drawn.glyphs.push(Glyph { c: ' ', ..glyph })
                }
                None => self.drawn.glyphs.push(glyph),
            }
        }
        let glyphs = &self.drawn.glyphs[start..];
        if let (Some(colour), Some(first), Some(last)) = (colour_of(&props), glyphs.first(), glyphs.last())
            && first.is_painted
            && [first, last].iter().all(|glyph| self.blends_in(colour, glyph.centre()))
        {
            let hide = |glyph: &mut Glyph| {
                if is_dark(colour) && colour[3] > 0 {
                    glyph.c = BLACKED_OUT
                } else {
                    glyph.is_painted = false
                }
            };
            self.drawn.glyphs[start..].iter_mut().for_each(hide);
        }
        close_spacing(&mut self.drawn.glyphs[start..]);
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let path = props.transform * path;
        let (bounds, (clip, is_exact)) = (path.bounding_box(), self.clip());
        let (centre, is_thin) = (bounds.center(), bounds.size().min_side() <= MAX_RULE_WIDTH);
        if matches!(mode, DrawMode::Stroke(_)) || is_thin {
            let lines: Vec<Line> = match mode {
                DrawMode::Stroke(_) if !is_thin => path
                    .segments()
                    .filter_map(|part| if let PathSeg::Line(line) = part { Some(line) } else { None })
                    .collect(),
                _ if bounds.width() > bounds.height() => {
                    vec![Line::new((bounds.x0, centre.y), (bounds.x1, centre.y))]
                }
                _ => vec![Line::new((centre.x, bounds.y0), (centre.x, bounds.y1))],
            };
            let room = MAX_SHAPES.saturating_sub(self.drawn.rules.len());
            self.drawn.rules.extend(lines.into_iter().take(room));
            return;
        }
        let hides = is_exact
            && is_box(&path)
            && props.soft_mask.is_none()
            && props.blend_mode == BlendMode::Normal
            && !self.groups.contains(&false);
        self.fill(bounds.intersect(clip), colour_of(&props).filter(|colour| hides && colour[3] == 255));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = props.transform.transform_rect_bbox(pixels).intersect(self.clip().0);
        self.drawn.has_picture = true;
        self.drawn.has_large_picture |= area.area() > self.drawn.bounds.area() / 2.0;
        if self.pictures.len() < MAX_SHAPES {
            self.pictures.push(area);
        }
        self.fill(area, None);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips_made += 1;
        if self.clips_made > MAX_CLIPS {
            // The interpreter has no way to stop. This ends as any parser's panic does, with the file called damaged.
            std::panic::resume_unwind(Box::new(()));
        }
        let (outer, is_exact) = self.clip();
        self.clips.push((outer.intersect(clip.path.bounding_box()), is_exact && is_box(&clip.path)));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.groups.push(opacity >= 1.0 && mask.is_none() && blend == BlendMode::Normal);
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }
}

fn place(shown: &Shown, transform: Affine, mode: WritingMode, is_painted: bool) -> Glyph {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    let (along, up) = (Vec2::new(a, b), Vec2::new(c, d));
    let advance = match shown {
        Shown::Outline(glyph) => glyph.advance_width(),
        Shown::Type3(glyph) => glyph.advance_width(),
    };
    let size = EM * (along.cross(up) / along.length()).abs();
    let (direction, width) = match mode {
        WritingMode::Horizontal => (along.normalize(), advance.map_or(EM / 2.0, f64::from) * along.length()),
        WritingMode::Vertical => (-up.normalize(), size),
    };
    Glyph { c: char::REPLACEMENT_CHARACTER, origin: Point::new(x, y), direction, width, size, is_painted }
}

/// One glyph for each character of a ligature.
fn spread(glyph: Glyph, text: &str) -> Vec<Glyph> {
    let width = glyph.width / text.chars().count() as f64;
    let part = |(at, c): (usize, char)| Glyph {
        c: known(c),
        origin: glyph.origin + glyph.direction * width * at as f64,
        width,
        ..glyph
    };
    let mut letters: Vec<char> = text.chars().collect();
    if text.starts_with(is_right_to_left) {
        letters.reverse();
    }
    letters.into_iter().enumerate().map(part).collect()
}

fn known(c: char) -> char {
    match c {
        '\u{ad}' => '-',
        // Of the private codes of symbol fonts, these signs mean the same in any that has them.
        '\u{f02d}' | '\u{f0b1}' | '\u{f0b0}' | '\u{f0b4}' | '\u{f0a3}' | '\u{f0b3}' | '\u{f0b7}'
        | '\u{f06d}' | '\u{f020}' => symbol("Symbol", c),
        '\u{e000}'..='\u{f8ff}' | '\u{f0000}'.. => char::REPLACEMENT_CHARACTER,
        _ if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}') => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Letters that are evenly spaced out are still one word.
fn close_spacing(run: &mut [Glyph]) {
    let gap = |pair: &[Glyph]| (pair[1].origin - pair[0].origin).dot(pair[0].direction) - pair[0].width;
    let mut gaps: Vec<f64> = run.windows(2).map(gap).collect();
    if gaps.len() >= 4 {
        let usual = *gaps.select_nth_unstable_by(run.len() / 4, f64::total_cmp).1;
        run.iter_mut()
            .filter(|glyph| usual > 0.0 && usual < glyph.size * 0.4)
            .for_each(|glyph| glyph.width += usual);
    }
}

fn colour_of(props: &DrawProps) -> Option<[u8; 4]> {
    if let Paint::Color(colour) = &props.paint { Some(colour.to_rgba().to_rgba8()) } else { None }
}

fn is_dark(colour: [u8; 4]) -> bool {
    colour[..3].iter().all(|&channel| channel < 64)
}

fn is_box(path: &BezPath) -> bool {
    path.elements().len() <= 6 && path.area().abs() > 0.99 * path.bounding_box().area()
}
