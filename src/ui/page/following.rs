//! Follows the tab beside the panel, and does what the user asks of its page.

use std::cell::RefCell;

use futures::{
    FutureExt,
    future::{LocalBoxFuture, Shared},
};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{access, claims, evidence, links, selection, state::Page};
use crate::{
    browser::extension::{self, Action, Tab, TabNews},
    route::Route,
};

/// Older pages leave memory, and are restored from history when the user returns to them.
const PAGES_HELD: usize = 20;

struct Held {
    page: Page,
    /// The work asked of the page so far. Requests take turns, after its results are restored.
    work: Shared<LocalBoxFuture<'static, ()>>,
    _signals: Owner,
}

thread_local! {
    static CURRENT: ArcRwSignal<Option<(Tab, Page)>> = ArcRwSignal::default();
    /// The latest last.
    static HELD: RefCell<Vec<Held>> = RefCell::default();
}

/// Reactive, and notified by every load of the page too.
pub fn current() -> Option<Page> {
    CURRENT.with(Get::get).map(|(_, page)| page)
}

/// With its present title. Reactive.
pub fn tab() -> Option<Tab> {
    CURRENT.with(Get::get).map(|(tab, _)| tab)
}

pub fn watch() {
    extension::watch_tabs(|TabNews { tab, request }| {
        let page = tab.as_ref().map(page_of);
        CURRENT.with(|current| current.set(tab.zip(page)));
        if let Some((page, request)) = page.zip(request) {
            Route::Page.go();
            act(page, request.action, &request.selection, false);
        }
    });
}

/// `selection` is the browser's copy, if it gave one. `with_model` lets the language model find the claims.
pub fn act(page: Page, action: Action, selection: &str, with_model: bool) {
    let job = match action {
        Action::Open => return,
        Action::CheckClaim => selection::take(page, selection.to_owned()).boxed_local(),
        Action::CheckPage => claims::find(page, with_model).boxed_local(),
        Action::AuditLinks => links::audit(page, access::require()).boxed_local(),
        Action::UseAsEvidence => evidence::offer(page).boxed_local(),
    };
    HELD.with_borrow_mut(|held| {
        let Some(held) = held.iter_mut().find(|held| held.page == page) else { return };
        let before = held.work.clone();
        held.work = begin(async move {
            before.await;
            page.was_asked.set(true);
            page.failure.set(None);
            page.is_reading.set(true);
            page.failure.set(job.await.err());
            page.is_reading.set(false);
            page.keep().await;
        });
    });
}

fn page_of(tab: &Tab) -> Page {
    HELD.with_borrow_mut(|held| {
        let found = held.iter().position(|held| held.page.tab().is_same_page(tab));
        let entry = found.map(|index| held.remove(index)).unwrap_or_else(|| {
            let signals = Owner::new();
            let page = signals.with(|| Page::new(tab.clone()));
            Held { page, work: begin(page.restore()), _signals: signals }
        });
        if held.len() >= PAGES_HELD && held[0].work.peek().is_some() {
            held.remove(0);
        }
        let page = entry.page;
        held.push(entry);
        page
    })
}

fn begin(work: impl Future<Output = ()> + 'static) -> Shared<LocalBoxFuture<'static, ()>> {
    let work = work.boxed_local().shared();
    spawn_local(work.clone());
    work
}
