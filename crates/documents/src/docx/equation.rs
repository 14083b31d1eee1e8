//! Gives a Word equation's text its form. The text itself is written like any other.

use crate::notation::{exponent, fraction, grouped, index};
use crate::xml::{Node, attribute};

const PARTS: [&str; 11] = ["oMath", "f", "num", "den", "sup", "sub", "rad", "deg", "d", "nary", "e"];

/// The parts that are open, outermost first.
#[derive(Default)]
pub struct Equation(Vec<Part>);

struct Part {
    name: &'static str,
    /// Where it starts in the paragraph.
    start: usize,
    /// The numerator of a fraction, the opening bracket, or the sign of a sum.
    first: Option<String>,
    closing: Option<String>,
}

impl Equation {
    pub fn visit(&mut self, node: &Node, text: &mut String) {
        match (node, self.0.last_mut()) {
            (Node::Open("begChr", tag), Some(part)) => part.first = attribute(tag, "val"),
            (Node::Open("chr", tag), Some(part)) if part.name == "nary" => part.first = attribute(tag, "val"),
            (Node::Open("endChr", tag), Some(part)) => part.closing = attribute(tag, "val"),
            (Node::Open(name, _), open) if open.is_some() || *name == "oMath" => {
                let name = PARTS.into_iter().find(|part| part == name);
                self.0.extend(name.map(|name| Part { name, start: text.len(), first: None, closing: None }));
            }
            (Node::Close(name), Some(part)) if part.name == *name => self.close(text),
            _ => {}
        }
    }

    fn close(&mut self, text: &mut String) {
        let Some(Part { name, start, first, closing }) = self.0.pop() else { return };
        let inside = text.split_off(text.floor_char_boundary(start));
        let written = match (name, self.0.last_mut()) {
            ("num", Some(whole)) => {
                whole.first = Some(inside);
                return;
            }
            ("f", _) => fraction(text, &first.unwrap_or_default(), &inside),
            ("sup" | "deg", _) => exponent(&inside),
            ("sub", _) => index(&inside),
            ("d", _) => {
                let inside = inside.trim_end_matches([',', ' ']);
                format!("{}{inside}{}", first.as_deref().unwrap_or("("), closing.as_deref().unwrap_or(")"))
            }
            ("nary", _) => format!("{}{inside}", first.as_deref().unwrap_or("∫")),
            ("e", Some(whole)) if whole.name == "rad" => format!("√{}", grouped(&inside)),
            ("e", Some(whole)) if whole.name == "d" => format!("{inside}, "),
            _ => inside,
        };
        text.push_str(&written);
    }
}
