//! One page of history at a time, kept current as any tab saves.

use leptos::{prelude::*, task::spawn_local};
use sourcebound_ports::Failure;

use super::rows::{batch_row, entry_row};
use crate::{
    browser::history::{self, BatchEntry, Entry, Id},
    ui::shared::{button, count, empty_state, focus},
};

const ENTRIES_PER_PAGE: usize = 25;
const BATCHES_PER_PAGE: usize = 3;

/// The id that each page so far starts after.
type Trail = RwSignal<Vec<Id>>;

/// Each list holds one item more than it shows, if there is another page.
#[derive(Clone, PartialEq)]
struct Page {
    batches: Vec<BatchEntry>,
    entries: Vec<Entry>,
    query: String,
}

pub fn lists(query: RwSignal<String>, failure: RwSignal<Option<Failure>>) -> AnyView {
    let (entry_trail, batch_trail) = (Trail::default(), Trail::default());
    let page = RwSignal::new(None::<Page>);
    let reload = reloader(query, entry_trail, batch_trail, page);
    StoredValue::new_local(history::watch(move |_| reload()));
    Effect::new(move || {
        query.track();
        entry_trail.set(Vec::new());
        batch_trail.set(Vec::new());
    });
    Effect::new(move || {
        entry_trail.track();
        batch_trail.track();
        reload();
    });

    let batches = move || {
        let batches = page.read().as_ref()?.batches.clone();
        let rows = batches.iter().take(BATCHES_PER_PAGE).map(|batch| batch_row(batch, failure)).collect();
        let next = (batches.len() > BATCHES_PER_PAGE).then(|| batches[BATCHES_PER_PAGE - 1].id.clone());
        (!batches.is_empty() || !batch_trail.read_untracked().is_empty())
            .then(|| section("Batches and whole texts", "batches", rows, batch_trail, next))
    };
    let entries = move || {
        let Page { entries, query, .. } = page.get()?;
        let has_rival =
            |id: &Id| entries.iter().any(|other| other.id != *id && other.id.original() == id.original());
        let rows = entries.iter().take(ENTRIES_PER_PAGE);
        let rows = rows.map(|entry| entry_row(entry, has_rival(&entry.id), failure)).collect();
        let next = (entries.len() > ENTRIES_PER_PAGE).then(|| entries[ENTRIES_PER_PAGE - 1].id.clone());
        Some(if !entries.is_empty() || !entry_trail.read_untracked().is_empty() {
            section("Reports", "reports", rows, entry_trail, next)
        } else if query.is_empty() {
            empty_state(
                "No reports yet",
                "Check a claim and it is saved here as it runs. Or import a report below.",
            )
        } else {
            empty_state(
                "Nothing matches",
                "Search looks in claims, articles, cited passages, notes and source names.",
            )
        })
    };
    let found = move || {
        let page = page.read();
        let found = page.as_ref().filter(|page| !page.query.is_empty())?.entries.len();
        let more = if found > ENTRIES_PER_PAGE { "More than " } else { "" };
        Some(format!("{more}{} found", count(found.min(ENTRIES_PER_PAGE), "report")))
    };
    view! { <p class="visually-hidden" role="status">{found}</p>{batches}{entries} }.into_any()
}

/// One read at a time: what changes meanwhile is caught by one more.
fn reloader(
    query: RwSignal<String>,
    entry_trail: Trail,
    batch_trail: Trail,
    page: RwSignal<Option<Page>>,
) -> impl Fn() + Copy {
    let (is_reading, is_stale) = (StoredValue::new(false), StoredValue::new(false));
    move || {
        is_stale.try_set_value(true);
        if is_reading.try_get_value() != Some(false) {
            return;
        }
        is_reading.set_value(true);
        spawn_local(async move {
            while is_stale.try_update_value(std::mem::take) == Some(true) {
                let last = |trail: Trail| trail.read_untracked().last().cloned();
                let read =
                    read_page(query.read_untracked().trim().to_owned(), last(entry_trail), last(batch_trail));
                let read = Some(read.await);
                if page.try_with_untracked(|shown| *shown != read) == Some(true) {
                    page.set(read);
                }
            }
            is_reading.try_set_value(false);
        });
    }
}

async fn read_page(query: String, entries_after: Option<Id>, batches_after: Option<Id>) -> Page {
    let limit = ENTRIES_PER_PAGE as u32 + 1;
    let (batches, mut entries) = if query.is_empty() {
        let batches = history::batches(batches_after.as_ref(), BATCHES_PER_PAGE as u32 + 1);
        futures::future::join(batches, history::entries(entries_after.as_ref(), limit)).await
    } else {
        (Vec::new(), history::search(&query, entries_after.as_ref(), limit).await)
    };
    // A running check grows all the time, and drawing its row again would take the keyboard's place away.
    entries.iter_mut().for_each(|entry| entry.log_length = 0);
    Page { batches, entries, query }
}

fn section(
    heading: &'static str,
    id: &'static str,
    rows: Vec<AnyView>,
    trail: Trail,
    next: Option<Id>,
) -> AnyView {
    let turn = move |to: Option<Id>| {
        trail.update(|trail| match to {
            Some(id) => trail.push(id),
            None => _ = trail.pop(),
        });
        focus(&format!("#{id}"));
    };
    let newer = (!trail.read_untracked().is_empty()).then(|| button("Newer", "small", move || turn(None)));
    let older = next.map(|next| button("Older", "small", move || turn(Some(next.clone()))));
    view! {
        <section class="stack tight ruled" aria-labelledby=id>
            <h2 id=id class="kicker" tabindex="-1">{heading}</h2>
            <ul class="bare">{rows}</ul>
            <div class="row pages">{newer}{older}</div>
        </section>
    }
    .into_any()
}
