//! The part of a table that a citation rests on, with its cells highlighted.

use std::{collections::BTreeSet, ops::Range};

use leptos::prelude::*;
use sourcebound_ports::{Document, Table};

/// A longer table is shown only round the rows that matter.
const WHOLE_TABLE_ROWS: usize = 16;
const MAX_MARKED_ROWS: usize = 40;

/// `cells` are those of a sum. Without any, the quoted rows are highlighted. `None` unless the quote is all in a table.
pub fn view(document: &Document, quote: &Range<usize>, cells: &[Range<usize>]) -> Option<AnyView> {
    let text = &document.text;
    let table = document.table_at(quote)?;
    let extent = table.extent(text);
    if quote.start < extent.start || quote.end > extent.end {
        return None;
    }
    let is_marked = |cell: &Range<usize>| match cells {
        [] => !cell.is_empty() && quote.start < cell.end && cell.start < quote.end,
        _ => cells.contains(cell),
    };
    let marked = (0..table.rows.len()).filter(|&row| table.rows[row].iter().any(is_marked));
    let shown: BTreeSet<usize> = match table.rows.len() {
        count @ ..=WHOLE_TABLE_ROWS => (0..count).collect(),
        count => {
            marked.take(MAX_MARKED_ROWS).flat_map(|row| row.saturating_sub(1)..count.min(row + 2)).collect()
        }
    };
    let rows: Vec<AnyView> = shown
        .iter()
        .map(|&at| row(text, table, at, at > 0 && !shown.contains(&(at - 1)), &is_marked))
        .collect();
    let names: Vec<AnyView> =
        table.columns.iter().map(|name| view! { <th scope="col">{name.clone()}</th> }.into_any()).collect();
    let extent = (shown.len() < table.rows.len())
        .then(|| format!("{} of its {} rows are shown.", shown.len(), table.rows.len()));
    let view = view! {
        <div class="cited-table" role="group" aria-label="Table" tabindex="0" dir="auto">
            <table>
                {(!table.caption.is_empty()).then(|| view! { <caption>{table.caption.clone()}</caption> })}
                {(!names.is_empty()).then(|| view! { <thead><tr>{names}</tr></thead> })}
                <tbody>{rows}</tbody>
            </table>
        </div>
        {extent.map(|extent| view! { <p class="hint">{extent}</p> })}
    };
    Some(view.into_any())
}

fn row(
    text: &str,
    table: &Table,
    at: usize,
    follows_gap: bool,
    is_marked: &dyn Fn(&Range<usize>) -> bool,
) -> AnyView {
    let cells = &table.rows[at];
    let span = if cells.len() == 1 { table.columns.len().max(2) } else { 1 };
    let cell = |(column, range): (usize, &Range<usize>)| {
        let words = table.cell(text, at, column).to_owned();
        let content =
            if is_marked(range) { view! { <mark>{words}</mark> }.into_any() } else { words.into_any() };
        view! { <td colspan=span.to_string()>{content}</td> }.into_any()
    };
    view! { <tr class:after-gap=follows_gap>{cells.iter().enumerate().map(cell).collect::<Vec<_>>()}</tr> }
        .into_any()
}
