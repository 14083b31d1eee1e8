use leptos::{ev, prelude::*, task::spawn_local};

use super::files::{download_backup, make_backup};
use crate::{
    browser::history::{self, Id},
    check::Check,
    route::Route,
    ui::{
        export::download_json,
        shared::{Tone, button, notice},
    },
};

/// Says why history is not being saved, and offers the ways to keep the work.
pub fn storage_notice() -> AnyView {
    window_event_listener(ev::beforeunload, |event| {
        if history::has_unsaved() {
            event.prevent_default();
        }
    });
    let export_open_report = || {
        let Route::Report(id) = Route::current() else { return None };
        Some(button("Export this report", "small", move || Check::held(&id).iter().for_each(download_json)))
    };
    let notice = move || {
        let failure = history::trouble()?;
        Some(view! {
            <div class="notice tone-warn storage-notice" role="alert">
                <p><strong>{failure.cause}</strong>" "{failure.next_step}</p>
                <div class="row">
                    {export_open_report}
                    {button("Download a backup", "small", || spawn_local(async { download_backup(&make_backup(|_| ()).await) }))}
                    {button("Try saving again", "small", || spawn_local(history::retry()))}
                </div>
            </div>
        })
    };
    notice.into_any()
}

/// Says that a report is one of two conflicting versions.
pub fn version_notice(id: &Id) -> AnyView {
    let text = "It differed from what this browser held, so both were kept. Delete the one that you do not want in History.";
    let notice = || view! { <div class="version-notice">{notice(Tone::Warn, "This version came from a backup.", text)}</div> };
    id.is_restored_version().then(notice).into_any()
}
