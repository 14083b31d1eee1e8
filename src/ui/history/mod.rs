//! The History screen, and the notice that every screen shows when history cannot be saved.

mod files;
mod list;
mod notice;
mod rows;

use leptos::prelude::*;
pub use notice::storage_notice;
use sourcebound_ports::Failure;

use super::shared::{failure_slot, field};

pub fn screen() -> AnyView {
    let query = RwSignal::new(String::new());
    let failure = RwSignal::new(None::<Failure>);
    view! {
        <div class="screen history">
            <header class="stack tight">
                <h1>"History"</h1>
                <p class="lede">
                    "Every check is kept in this browser with the text of its sources, so it opens even when a page has gone."
                </p>
            </header>
            <div role="search">{field("Search history", "search", query)}</div>
            {failure_slot(failure)}
            {list::lists(query, failure)}
            {files::files()}
        </div>
    }
    .into_any()
}
