//! The cells of an HTML table.

use dom_query::NodeRef;

use super::text::text_of;
use crate::lines::MAX_TEXT_BYTES;
use crate::table::{Grid, MAX_COLUMNS, Row};

/// A table with a longer cell and no headers lays out a page.
const MAX_CELL_CHARS: usize = 600;

/// `None` where the table holds no data.
pub fn read(table: NodeRef) -> Option<Grid> {
    let parts = table
        .children_it(false)
        .flat_map(|part| if part.has_name("tr") { vec![part] } else { part.element_children() });
    let rows: Vec<NodeRef> = parts.filter(|node| node.has_name("tr")).collect();
    let in_head = |row: &NodeRef| row.parent().is_some_and(|part| part.has_name("thead"));
    let has_headers = rows.iter().any(|row| in_head(row) || cells(row).any(|cell| cell.has_name("th")));
    let nests = || table.descendants_it().any(|node| node.has_name("table"));
    let is_long = |cell: NodeRef| cell.normalized_char_count() > MAX_CELL_CHARS;
    let is_layout = table.attr("role").is_some_and(|role| &*role == "presentation");
    if !has_headers && (is_layout || nests() || rows.iter().flat_map(cells).any(is_long)) {
        return None;
    }
    let is_header = |row: &&NodeRef| {
        in_head(row)
            || cells(row).all(|cell| cell.has_name("th") || !cell.text().contains(char::is_alphanumeric))
    };
    let mut header_rows = rows.iter().take_while(is_header).count();
    let texts = texts(&rows)?;
    // A heading across the table, just below the names of its columns, opens the first group of rows.
    let is_across = |row: &Row| row.iter().all(|cell| *cell == row[0]);
    if let [.., names, last] = &texts[..header_rows]
        && is_across(last)
        && !is_across(names)
        && !in_head(&rows[header_rows - 1])
    {
        header_rows -= 1;
    }
    let caption = table.children_it(false).find(|node| node.has_name("caption")).map(text_of);
    Some(Grid {
        caption: caption.unwrap_or_default(),
        rows: texts,
        header_rows: has_headers.then_some(header_rows),
    })
}

fn cells<'a>(row: &NodeRef<'a>) -> impl Iterator<Item = NodeRef<'a>> + use<'a> {
    row.children_it(false).filter(|cell| cell.has_name("td") || cell.has_name("th"))
}

/// `None` where spans make the table wider or larger than any that people read.
fn texts(rows: &[NodeRef]) -> Option<Vec<Row>> {
    let mut grid: Vec<Row> = Vec::new();
    // For each column, how many more rows the cell above reaches into.
    let mut reach = [0_usize; MAX_COLUMNS];
    let mut bytes = 0;
    for row in rows {
        let mut texts = Row::new();
        let mut cells = cells(row);
        loop {
            if let Some(left) = reach.get_mut(texts.len()).filter(|left| **left > 0) {
                *left -= 1;
                texts.push(grid.last().and_then(|above| above.get(texts.len())).cloned().unwrap_or_default());
                continue;
            }
            let Some(cell) = cells.next() else {
                // A short row may still lie beside a cell from above.
                if reach.iter().skip(texts.len()).any(|left| *left > 0) {
                    texts.push(String::new());
                    continue;
                }
                break;
            };
            let text = cell_text(cell);
            let span =
                |name| cell.attr(name).and_then(|span| span.trim().parse().ok()).unwrap_or(1_usize).max(1);
            for _ in 0..span("colspan").min(MAX_COLUMNS / 4) {
                *reach.get_mut(texts.len())? = span("rowspan") - 1;
                texts.push(text.clone());
            }
        }
        bytes += texts.iter().map(|text| text.len() + 1).sum::<usize>();
        if bytes > MAX_TEXT_BYTES {
            return None;
        }
        grid.push(texts);
    }
    Some(grid)
}

/// The lines of a value are items of a list. Those of a header are one name, wrapped.
fn cell_text(cell: NodeRef) -> String {
    let mut text = String::new();
    for line in text_of(cell).lines() {
        let is_item = cell.has_name("td") && !text.ends_with([',', ';', ':', '.']) && !line.starts_with('(');
        text.extend([
            if text.is_empty() {
                ""
            } else if is_item {
                ", "
            } else {
                " "
            },
            line,
        ]);
    }
    text
}
