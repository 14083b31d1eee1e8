//! The text itself, with each claim marked in the colour and sign of its result.

use leptos::prelude::*;

use crate::{
    batch::{Batch, RowState},
    ui::{
        batch::{Place, picker_row_id, row_state_of},
        shared::{focus, verdict_look},
    },
};

pub struct InText;

impl Place for InText {
    fn show(&self, index: usize) {
        focus(&format!("#marked-{index}"));
    }
}

pub fn text(batch: &Batch) -> AnyView {
    let text = &batch.source().text;
    let range = |index| batch.with_row(index, |row| row.range.clone());
    let mut claims = (0..batch.entry().rows).map(|index| (index, range(index))).peekable();
    let mut paragraphs = Vec::new();
    let mut start = 0;
    for line in text.split('\n') {
        let end = start + line.len();
        let mut parts = Vec::new();
        while let Some((index, claim)) = claims.next_if(|(_, claim)| start <= claim.start && claim.end <= end)
        {
            parts.push(text[start..claim.start].to_owned().into_any());
            start = claim.end;
            parts.push(mark(batch, index, text[claim].to_owned()));
        }
        parts.push(text[start..end].to_owned().into_any());
        paragraphs.push(view! { <p dir="auto">{parts}</p> }.into_any());
        start = end + 1;
    }
    view! { <section class="marked prose" aria-label="The text" tabindex="0">{paragraphs}</section> }
        .into_any()
}

/// A click is a short cut to the claim's row in the list, which the keyboard reaches directly.
fn mark(batch: &Batch, index: usize, sentence: String) -> AnyView {
    let (row_state, batch) = (row_state_of(batch, index), batch.clone());
    let class = move || match row_state.get() {
        RowState::Answered { headline, .. } => verdict_look(&headline).0.class(),
        _ if batch.with_row(index, |row| row.is_picked()) => "picked",
        _ => "",
    };
    let result = move || match row_state.get() {
        RowState::Answered { headline, .. } => {
            view! { {verdict_look(&headline).1.view()}<span class="visually-hidden">{headline.words}</span> }
                .into_any()
        }
        _ => ().into_any(),
    };
    let to_row = move |_| focus(&format!("li:has(#{}) :is(input:enabled, a)", picker_row_id(index)));
    view! {
        <mark id=format!("marked-{index}") class=class tabindex="-1" on:click=to_row>
            {sentence}<span class="batch-number">{(index + 1).to_string()}{result}</span>
        </mark>
    }
    .into_any()
}
