//! The list in which the user picks and rewords the claims of a text.

use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{outcome, row_state_of};
use crate::{
    batch::{Batch, RowState},
    ui::shared::{
        Icon, Tone, badge, button, count, empty_state, failure_slot, focus, form, submit_button, text_area,
    },
};

/// Where the claims stand: in the text beside the list, or on the open page.
pub trait Place: Send + Sync {
    /// Brings a claim into view.
    fn show(&self, index: usize);

    /// Said in place of the way to the claim, where there is none. It may be reactive.
    fn absence(&self, _index: usize) -> Option<&'static str> {
        None
    }
}

/// The id of a claim's checkbox.
pub fn picker_row_id(index: usize) -> String {
    format!("pick-{index}")
}

pub fn picker(batch: &Batch, place: Arc<dyn Place>) -> AnyView {
    let total = batch.entry().rows;
    if total == 0 {
        return empty_state(
            "No checkable claims found",
            "This reads as opinion or talk. To check one of its sentences anyway, paste it on the first screen.",
        );
    }
    let pick_all = |label, picked| {
        let batch = batch.clone();
        button(label, "quiet", move || batch.pick(0..total, picked))
    };
    let rows: Vec<AnyView> = (0..total).map(|index| row(batch, index, place.clone())).collect();
    view! {
        <section class="stack tight batch-picker" aria-label="Claims found">
            <div class="row spread">
                <h2 class="kicker">{count(total, "claim")}" found"</h2>
                <div class="row">{pick_all("Pick all", true)}{pick_all("Pick none", false)}</div>
            </div>
            <ol class="bare">{rows}</ol>
        </section>
    }
    .into_any()
}

fn row(batch: &Batch, index: usize, place: Arc<dyn Place>) -> AnyView {
    let row_state = row_state_of(batch, index);
    let stored = StoredValue::new(batch.clone());
    let wording = Memo::new(move |_| stored.read_value().with_row(index, |row| row.wording().to_owned()));
    let is_picked = Memo::new(move |_| stored.read_value().with_row(index, |row| row.is_picked()));
    let rivals = Memo::new(move |_| {
        stored.read_value().with_row(index, |row| row.rival_wordings().map(String::from).collect::<Vec<_>>())
    });
    let is_answered = move || matches!(*row_state.read(), RowState::Answered { .. });
    let is_editing = RwSignal::new(false);
    let actions = move || {
        let is_unasked = *row_state.read() == RowState::Unasked;
        if is_editing.get() && is_unasked {
            return editor(stored.get_value(), index, wording.get_untracked(), is_editing);
        }
        let edit = move || {
            is_editing.set(true);
            focus(&format!("li:has(#{}) textarea", picker_row_id(index)));
        };
        let place = place.clone();
        let locate = match place.absence(index) {
            Some(absence) => view! { <span class="hint">{absence}</span> }.into_any(),
            None => button("Show in the text", "quiet", move || place.show(index)),
        };
        view! { <div class="row">{is_unasked.then(|| button("Edit", "quiet", edit))}{locate}</div> }
            .into_any()
    };
    view! {
        <li>
            <input
                type="checkbox"
                id=picker_row_id(index)
                prop:checked=move || is_picked.get() || is_answered()
                disabled=is_answered
                on:change=move |event| stored.read_value().pick(index..index + 1, event_target_checked(&event))
            />
            <div class="stack tight">
                <label for=picker_row_id(index) dir="auto">
                    <span class="batch-number">{(index + 1).to_string()}</span>" "{move || wording.get()}
                </label>
                {move || rivals.get().into_iter().map(rival).collect::<Vec<_>>()}
                {outcome(batch, index, row_state)}
                {actions}
            </div>
        </li>
    }
    .into_any()
}

fn rival(wording: String) -> AnyView {
    view! {
        <p class="hint">
            {badge(Tone::Warn, Some(Icon::Warning), "Conflict")}" A backup or another tab has this as “"<bdi>{wording}</bdi>"”"
        </p>
    }
    .into_any()
}

fn editor(batch: Batch, index: usize, wording: String, is_editing: RwSignal<bool>) -> AnyView {
    let (text, failure) = (RwSignal::new(wording), RwSignal::new(None));
    let close = move || {
        is_editing.set(false);
        focus(&format!("#{}", picker_row_id(index)));
    };
    let save = move || match batch.reword(index, &text.get_untracked()) {
        Ok(()) => {
            close();
            let batch = batch.clone();
            spawn_local(async move { batch.save().await });
        }
        Err(refusal) => failure.set(Some(refusal)),
    };
    let buttons = vec![submit_button("Save", "small"), button("Cancel", "quiet", close)];
    let buttons = view! { <div class="row">{buttons}</div> }.into_any();
    form(vec![text_area("Check this as", 3, text), failure_slot(failure), buttons], save)
}
