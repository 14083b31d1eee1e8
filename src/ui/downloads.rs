//! The on-device models on their way: size, progress, and the question that comes first where data may cost.

use leptos::prelude::*;

use super::shared::{button, progress};
use crate::browser::{engine, language_model};

pub fn downloads() -> AnyView {
    let question = Memo::new(|_| engine::download_question().map(|download| (download.name, download.total)));
    let is_shown = Memo::new(move |_| {
        question.read().is_some()
            || !engine::downloads().is_empty()
            || language_model::download_percent().is_some()
    });
    let card = move || {
        view! {
            <aside class="downloads card stack" aria-label="Model downloads">
                {move || question.get().map(|(name, bytes)| ask(&name, bytes))}
                {bars}
                {browser_model_bar}
                <p class="hint">"Each model is downloaded once, and then runs on this device."</p>
            </aside>
        }
        .into_any()
    };
    (move || is_shown.get().then(card)).into_any()
}

fn ask(name: &str, bytes: u64) -> AnyView {
    view! {
        <p role="alert">
            <strong>{format!("Download the {name} ({} MB)?", megabytes(bytes))}</strong>
            " You may be paying for data on this connection."
        </p>
        <div class="row">
            {button("Download", "primary", || engine::answer_download(true))}
            {button("Not now", "", || engine::answer_download(false))}
        </div>
    }
    .into_any()
}

fn bars() -> Vec<AnyView> {
    (engine::downloads().iter())
        .map(|download| {
            let (loaded, total) = (megabytes(download.loaded), megabytes(download.total));
            progress(&format!("Downloading the {}: {loaded} of {total} MB", download.name), loaded, total)
        })
        .collect()
}

/// The browser tells only the share that has come, not the size.
fn browser_model_bar() -> Option<AnyView> {
    let percent = language_model::download_percent()?;
    Some(progress(&format!("Downloading the browser’s language model: {percent}%"), percent, 100))
}

fn megabytes(bytes: u64) -> usize {
    bytes.div_ceil(1_000_000) as usize
}
