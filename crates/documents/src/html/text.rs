//! The text of an element, one paragraph or table row on each line.

use dom_query::NodeRef;

use super::{grid, math};
use crate::lines::{Lines, runs_on};
use crate::notation::{subscript, superscript};
use crate::table;

pub fn text_of(root: NodeRef) -> String {
    let mut lines = Lines::default();
    write_children(root, &mut lines);
    lines.finish()
}

pub fn write_children(node: NodeRef, lines: &mut Lines) {
    node.children_it(false).for_each(|child| write(child, lines));
}

#[rustfmt::skip]
pub fn is_block(node: &NodeRef) -> bool {
    matches!(
        &*node.node_name().unwrap_or_default(),
        "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "center" | "dd" | "details" | "div" | "dl"
        | "dt" | "figcaption" | "figure" | "footer" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hr"
        | "li" | "main" | "nav" | "ol" | "p" | "pre" | "section" | "summary" | "table" | "td" | "th" | "tr" | "ul"
    )
}

fn write(node: NodeRef, lines: &mut Lines) {
    if node.is_text() {
        return lines.push(&node.text());
    }
    match &*node.node_name().unwrap_or_default() {
        "head" | "script" | "style" | "template" | "svg" | "iframe" | "select" | "nav" | "rt" | "rp" => {}
        "pre" => node.text().lines().for_each(|line| lines.push_line(line)),
        "math" => {
            // A fraction needs to know whether a whole number stands before it.
            let before: String = lines.last_char().into_iter().collect();
            let mut text = before.clone();
            math::write(node, &mut text);
            lines.push(&text[before.len()..]);
        }
        _ if is_numerator(node) => {
            lines.push(if lines.last_char().is_some_and(char::is_numeric) { " " } else { "" });
            lines.push(&node.text());
        }
        "sup" | "sub" => {
            let (before, text) = (lines.last_char().into_iter().collect::<String>(), spaced_text(node));
            lines.push(&if node.has_name("sup") {
                superscript(&before, &text)
            } else {
                subscript(&before, &text)
            });
        }
        "br" => {
            let next =
                node.next_sibling().filter(NodeRef::is_text).map(|next| next.text()).unwrap_or_default();
            let continues = !next.trim().is_empty() && runs_on(lines.as_str(), next.trim_start());
            if continues { lines.push(" ") } else { lines.end_line() }
        }
        "table" if let Some(grid) = grid::read(node) => table::write(grid, lines),
        name if name == "button" || is_block(&node) => {
            lines.end_line();
            write_children(node, lines);
            lines.end_line();
        }
        _ => write_children(node, lines),
    }
}

/// Keeps the spaces at its ends.
fn spaced_text(node: NodeRef) -> String {
    let mut lines = Lines::default();
    lines.push("|");
    write_children(node, &mut lines);
    lines.push("|");
    let text = lines.finish();
    text[1..text.len() - 1].to_owned()
}

/// Digits in an element of their own, before a slash and more digits.
fn is_numerator(node: NodeRef) -> bool {
    let Some(slash) = node.next_sibling().filter(|next| next.is_text() || next.has_only_text()) else {
        return false;
    };
    let after = slash.text();
    let Some(rest) = after.strip_prefix(['/', '⁄']) else { return false };
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let denominator = slash.next_sibling().filter(|_| rest.is_empty());
    is_digits(&node.text())
        && (denominator.is_some_and(|below| is_digits(&below.text())) || after.starts_with('⁄'))
}
