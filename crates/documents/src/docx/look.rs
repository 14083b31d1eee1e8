//! How a run of text looks, by its own settings and by its named styles.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use crate::refusal::Refusal;
use crate::symbols::is_symbol_font;
use crate::xml::{Node, attribute, walk};

/// Styles can be based on each other in a circle.
const MAX_STYLE_DEPTH: usize = 16;
/// In half points. A smaller shift only adjusts the line.
const RAISED_POSITION: i32 = 4;

#[derive(Clone, Copy)]
pub enum Shift {
    Up,
    Down,
    Level,
}

/// `None` leaves a setting to the style below.
#[derive(Clone, Default)]
pub struct Look {
    hidden: Option<bool>,
    struck: Option<bool>,
    struck_twice: Option<bool>,
    pub shift: Option<Shift>,
    pub symbol_font: Option<String>,
}

impl Look {
    pub fn is_seen(&self) -> bool {
        ![self.hidden, self.struck, self.struck_twice].contains(&Some(true))
    }

    pub fn set(&mut self, name: &str, tag: &BytesStart) {
        let value = || attribute(tag, "val").unwrap_or_default();
        match name {
            "vanish" => self.hidden = Some(is_on(tag)),
            "strike" => self.struck = Some(is_on(tag)),
            "dstrike" => self.struck_twice = Some(is_on(tag)),
            "rFonts" => self.symbol_font = attribute(tag, "ascii").filter(|font| is_symbol_font(font)),
            "position" if value().parse().is_ok_and(|shift: i32| shift >= RAISED_POSITION) => {
                self.shift = Some(Shift::Up)
            }
            "vertAlign" => {
                self.shift = Some(match value().as_str() {
                    "superscript" => Shift::Up,
                    "subscript" => Shift::Down,
                    _ => Shift::Level,
                })
            }
            _ => {}
        }
    }

    fn over(&self, below: Self) -> Self {
        Self {
            hidden: self.hidden.or(below.hidden),
            struck: self.struck.or(below.struck),
            struck_twice: self.struck_twice.or(below.struck_twice),
            shift: self.shift.or(below.shift),
            symbol_font: self.symbol_font.clone().or(below.symbol_font),
        }
    }
}

pub fn is_on(tag: &BytesStart) -> bool {
    !matches!(attribute(tag, "val").as_deref(), Some("0" | "false" | "off"))
}

/// Each style's look and the style that it is based on, by id.
#[derive(Default)]
pub struct Styles(HashMap<String, (Look, Option<String>)>);

impl Styles {
    pub fn read(xml: &str) -> Result<Self, Refusal> {
        let (mut styles, mut id, mut style) = (HashMap::new(), None, (Look::default(), None));
        walk(xml, &["rPrChange", "tblStylePr"], |node| match node {
            Node::Open("style", tag) => (id, style) = (attribute(tag, "styleId"), Default::default()),
            Node::Open("basedOn", tag) => style.1 = attribute(tag, "val"),
            Node::Open(name, tag) => style.0.set(name, tag),
            Node::Close("style") => styles.extend(id.take().map(|id| (id, std::mem::take(&mut style)))),
            _ => {}
        })?;
        Ok(Self(styles))
    }

    pub fn look(&self, id: &str, below: Look) -> Look {
        let chain = std::iter::successors(self.0.get(id), |(_, base)| self.0.get(base.as_ref()?));
        chain
            .take(MAX_STYLE_DEPTH)
            .fold(Look::default(), |look, (base, _)| look.over(base.clone()))
            .over(below)
    }
}
