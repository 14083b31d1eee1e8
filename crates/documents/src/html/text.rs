//! The text of an element, one paragraph or table row on each line.

use dom_query::NodeRef;

use crate::lines::{Lines, one_line, superscript};
use crate::table::{self, MAX_COLUMNS};

/// A table with a longer cell lays out a page.
const MAX_CELL_CHARS: usize = 600;

pub fn text_of(root: NodeRef) -> String {
    let mut lines = Lines::default();
    write_children(root, &mut lines);
    lines.finish()
}

fn write_children(node: NodeRef, lines: &mut Lines) {
    node.children_it(false).for_each(|child| write(child, lines));
}

fn write(node: NodeRef, lines: &mut Lines) {
    if node.is_text() {
        return lines.push(&node.text());
    }
    match &*node.node_name().unwrap_or_default() {
        "head" | "script" | "style" | "template" | "svg" | "iframe" | "select" | "nav" | "aside"
        | "footer" | "rt" | "annotation" => {}
        "pre" => node.text().lines().for_each(|line| lines.push_line(line)),
        "sup" if lines.as_str().ends_with(char::is_numeric) => {
            lines.push(&superscript(lines.as_str(), &node.text()))
        }
        "table" if write_table(node, lines) => {}
        "address" | "article" | "blockquote" | "br" | "caption" | "dd" | "details" | "div" | "dt"
        | "figcaption" | "figure" | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hr"
        | "li" | "main" | "ol" | "p" | "section" | "summary" | "table" | "td" | "th" | "tr" | "ul"
        | "button" => {
            lines.end_line();
            write_children(node, lines);
            lines.end_line();
        }
        _ => write_children(node, lines),
    }
}

/// False, with nothing written, where the table holds no data.
fn write_table(table: NodeRef, lines: &mut Lines) -> bool {
    if table.descendants_it().any(|node| node.has_name("table")) {
        return false;
    }
    let rows: Vec<NodeRef> = table.descendants_it().filter(|node| node.has_name("tr")).collect();
    let Some(grid) = grid(&rows) else { return false };
    let is_header = |row: &&NodeRef| {
        row.parent().is_some_and(|part| part.has_name("thead"))
            || row
                .element_children()
                .iter()
                .all(|cell| cell.has_name("th") || !cell.text().contains(char::is_alphanumeric))
    };
    let has_header_cells = table.descendants_it().any(|node| node.has_name("th") || node.has_name("thead"));
    table
        .children_it(false)
        .filter(|node| node.has_name("caption"))
        .for_each(|caption| write(caption, lines));
    table::write(&grid, has_header_cells.then(|| rows.iter().take_while(is_header).count()), lines);
    true
}

fn grid(rows: &[NodeRef]) -> Option<Vec<Vec<String>>> {
    let mut grid: Vec<Vec<String>> = Vec::new();
    // For each column, how many more rows the cell above reaches into.
    let mut reach = [0_usize; MAX_COLUMNS];
    for row in rows {
        let mut texts = Vec::new();
        let mut cells = row.children_it(false).filter(|cell| cell.has_name("td") || cell.has_name("th"));
        loop {
            if let Some(left) = reach.get_mut(texts.len()).filter(|left| **left > 0) {
                *left -= 1;
                texts.push(grid.last().and_then(|above| above.get(texts.len())).cloned().unwrap_or_default());
                continue;
            }
            let Some(cell) = cells.next() else { break };
            let text =
                Some(one_line(&text_of(cell))).filter(|text| text.chars().count() <= MAX_CELL_CHARS)?;
            let span =
                |name| cell.attr(name).and_then(|span| span.trim().parse().ok()).unwrap_or(1_usize).max(1);
            for _ in 0..span("colspan").min(MAX_COLUMNS / 2) {
                *reach.get_mut(texts.len())? = span("rowspan") - 1;
                texts.push(text.clone());
            }
        }
        grid.push(texts);
    }
    Some(grid)
}
