//! "Use this tab as evidence": the page as the user sees it joins a check, so a login is no obstacle.

use std::{cell::RefCell, sync::Arc};

use leptos::prelude::*;
use sourcebound_ports::{Document, Failure, FailureKind};
use sourcebound_report::{Correction, Report};
use sourcebound_text::shorten;

use super::state::{Page, stored_check};
use crate::{browser::history::Id, check::Check, route::Route, ui::shared::button};

const LABEL_CHARS: usize = 120;

thread_local! {
    static LAST_SHOWN: RefCell<Option<Id>> = RefCell::default();
}

pub fn watch() {
    Effect::new(|| {
        if let Route::Report(id) = Route::current() {
            LAST_SHOWN.set(Some(id));
        }
    });
}

/// Adds the page to the check that is running or was shown last. Where there are several, the user chooses.
pub async fn offer(page: Page) -> Result<(), Failure> {
    let mut checks = Check::running();
    let last = LAST_SHOWN.with_borrow(Clone::clone).filter(|id| checks.iter().all(|check| check.id() != id));
    if let Some(id) = last {
        checks.extend(stored_check(id).await);
    }
    let refuse = |cause, next_step| Err(Failure::new(FailureKind::BadInput, cause, next_step));
    if checks.is_empty() {
        return refuse("No check is open.", "Start one, or open one from History, and then add this tab.");
    }
    let tab = page.tab();
    let came_from_here = |report: &Report| {
        report.claim().and_then(|claim| claim.origin.as_ref()).is_some_and(|origin| origin.url == tab.address)
    };
    let own_audit = page.links.get_untracked().map(|(_, audit)| audit.id().clone());
    checks.retain(|check| {
        own_audit.as_ref() != Some(check.id()) && !check.with_record(|record| came_from_here(record.report()))
    });
    if checks.is_empty() {
        return refuse(
            "A page is never evidence for its own claims.",
            "Open the source in a tab, and add that one.",
        );
    }
    let document = Arc::new(tab.document().await?);
    match &checks[..] {
        [only] => add(only, document),
        _ => page.offer.set(Some((document, checks))),
    }
    Ok(())
}

fn add(check: &Check, document: Arc<Document>) {
    check.correct(Correction::AddSource(document));
    check.open();
}

pub fn chooser(page: Page) -> AnyView {
    let view = move || {
        let (document, checks) = page.offer.get()?;
        let choice = |check: Check| {
            let subject = check.with_record(|record| {
                record.report().task.as_ref().map(|task| shorten(task.subject(), LABEL_CHARS))
            });
            let document = document.clone();
            button(&subject.unwrap_or_default(), "small", move || {
                page.offer.set(None);
                add(&check, document.clone());
            })
        };
        let choices: Vec<AnyView> = checks.into_iter().map(choice).collect();
        let cancel = button("Cancel", "quiet", move || page.offer.set(None));
        Some(view! { <div class="card stack"><h2 class="kicker">"Evidence for which?"</h2>{choices}{cancel}</div> }.into_any())
    };
    view.into_any()
}
