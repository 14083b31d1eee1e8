//! Adds the person's documents to a report, and lists at its head those that were left out.

use std::sync::Arc;

use leptos::prelude::*;
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::Correction;
use wasm_bindgen_futures::spawn_local;

use super::Open;
use crate::ui::shared::{
    DOCUMENT_TYPES, PendingDocument, button, failure_notice, file_drop, focus, paste_form, reveal,
};

pub fn form(open: Open) -> AnyView {
    let add_files =
        move |files: Vec<_>| add(open, files.into_iter().map(PendingDocument::from_file).collect());
    let files = file_drop("Choose a file", "or drop one here.", DOCUMENT_TYPES, add_files);
    view! { <div class="stack">{files} {paste_source(open)}</div> }.into_any()
}

pub fn paste_source(open: Open) -> AnyView {
    paste_form(Box::new(move || open.check().connections()), Box::new(move |documents| add(open, documents)))
}

pub fn left_out(open: Open) -> AnyView {
    let dismiss = move || {
        open.left_out.set(Vec::new());
        focus(".report");
    };
    let list = move || {
        let notices: Vec<AnyView> = open.left_out.read().iter().map(failure_notice).collect();
        (!notices.is_empty())
            .then(|| view! { <div class="stopped stack">{notices}<div>{button("Close", "small", dismiss)}</div></div> })
    };
    list.into_any()
}

/// Each document is a decision of its own, so that each can be undone.
fn add(open: Open, documents: Vec<PendingDocument>) {
    let check = open.check();
    let leave_out = move |failure| _ = open.left_out.try_update(|failures| failures.push(failure));
    open.left_out.set(Vec::new());
    reveal(".report");
    spawn_local(async move {
        let (mut waiting, mut may_ask) = (documents.into_iter(), true);
        while let Some(document) = waiting.next() {
            let document = match document.reading.await {
                Ok(document) => Arc::new(document),
                Err(unreadable) => {
                    leave_out(unreadable);
                    continue;
                }
            };
            let stands =
                check.correct_and_wait(Correction::AddSource(document), std::mem::take(&mut may_ask)).await;
            // Another attempt would take the place of the one that failed, and of its Retry.
            if !stands && waiting.len() > 0 {
                let names: Vec<String> = waiting.map(|document| format!("“{}”", document.name)).collect();
                let cause = format!("Adding stopped before {}.", names.join(", "));
                return leave_out(Failure::new(FailureKind::BadInput, cause, "Choose what is left again."));
            }
        }
    });
}
