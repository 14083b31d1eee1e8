//! The first step of a batch: reading what the user brings.

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use sourcebound_ports::{Failure, FailureKind, RawFile};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use crate::{
    batch::Batch,
    browser::history::{BatchKind, Id},
    route::Route,
    ui::shared::{failure_slot, read_file},
};

#[derive(Clone, Copy)]
pub struct Intake {
    is_reading: RwSignal<bool>,
    failure: RwSignal<Option<Failure>>,
}

impl Intake {
    pub fn new() -> Self {
        Self { is_reading: RwSignal::new(false), failure: RwSignal::new(None) }
    }

    /// Stores the batch once it is read, and opens it unless the user has left the screen.
    pub fn take(self, reading: LocalBoxFuture<'static, Result<Batch, Failure>>) {
        if self.is_reading.get_untracked() {
            return;
        }
        self.is_reading.set(true);
        self.failure.set(None);
        spawn_local(async move {
            match reading.await {
                Ok(batch) => {
                    batch.save().await;
                    let id: Option<Id> = Some(batch.entry().id.clone());
                    if !self.is_reading.is_disposed() {
                        if batch.entry().kind == BatchKind::Text { Route::Text(id) } else { Route::List(id) }
                            .go();
                    }
                }
                Err(failure) => drop(self.failure.try_set(Some(failure))),
            }
            self.is_reading.try_set(false);
        });
    }

    pub fn status(self) -> AnyView {
        view! {
            <p class="hint" role="status">{move || self.is_reading.get().then_some("Reading…")}</p>
            {failure_slot(self.failure)}
        }
        .into_any()
    }
}

pub async fn only_file(mut files: Vec<File>) -> Result<RawFile, Failure> {
    match files.pop() {
        Some(file) if files.is_empty() => read_file(file).await,
        _ => Err(Failure::new(FailureKind::BadInput, "This takes one file at a time.", "Choose only one.")),
    }
}

pub fn pasted_file(name: &str, text: &str) -> Result<RawFile, Failure> {
    if text.trim().is_empty() {
        return Err(Failure::new(
            FailureKind::BadInput,
            "The box is empty.",
            "Paste into it, or choose a file.",
        ));
    }
    let content_type = "text/plain; charset=utf-8".into();
    Ok(RawFile { name: name.into(), content_type, bytes: text.into(), ..RawFile::default() })
}
