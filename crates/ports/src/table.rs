use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The structure of a table whose rows are lines of a document's text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    /// With any titles and notes above the header, such as "in thousands".
    pub caption: String,
    /// The name of each column. Empty for a list of labels and values, such as an infobox.
    pub columns: Vec<String>,
    /// The bytes of each cell. A cell that spans rows or columns stands in each of them, but one that spans the
    /// whole table is a row of one cell. No row is empty.
    pub rows: Vec<Vec<Range<usize>>>,
}

impl Table {
    /// Empty where the row is shorter.
    pub fn cell<'a>(&self, text: &'a str, row: usize, column: usize) -> &'a str {
        let range = self.rows.get(row).and_then(|cells| cells.get(column));
        range.and_then(|range| text.get(range.clone())).unwrap_or_default()
    }

    /// The line of `text` that says what the row does, with the names of its columns.
    pub fn line(&self, text: &str, row: usize) -> Range<usize> {
        let cells = self.rows.get(row).into_iter().flatten();
        let at = cells.map(|cell| cell.end).max().unwrap_or(0);
        let Some((before, after)) = text.split_at_checked(at) else { return 0..0 };
        before.rfind('\n').map_or(0, |end| end + 1)..at + after.find('\n').unwrap_or(after.len())
    }

    /// From the first row's line to the last one's.
    pub fn extent(&self, text: &str) -> Range<usize> {
        self.line(text, 0).start..self.line(text, self.rows.len().saturating_sub(1)).end
    }
}
