//! What others have already checked, and what this check could not search.

use leptos::prelude::*;
use sourcebound_ports::Hit;
use sourcebound_report::{Report, Tag, Task};
use sourcebound_text::{format_date, shorten};

use super::{Open, last_word::paste_source};
use crate::{
    route::Route,
    samples::is_sample,
    ui::shared::{disclosure, external_link},
};

const SEARCH_PAGES: [(&str, &str); 4] = [
    ("DuckDuckGo", "https://duckduckgo.com/?q="),
    ("Google", "https://www.google.com/search?q="),
    ("Google News", "https://news.google.com/search?q="),
    ("Google Scholar", "https://scholar.google.com/scholar?q="),
];

pub fn earlier_checks(open: Open) -> AnyView {
    let list = |_, report: &Report| {
        let entries: Vec<AnyView> = report.earlier_checks.iter().filter_map(earlier_check).collect();
        let list = (!entries.is_empty()).then(|| {
            view! {
                <section class="stack ruled">
                    <h2 class="kicker">"Earlier fact-checks"</h2>
                    <ul class="stack bare">{entries}</ul>
                    <p class="hint">"These are the publishers’ own ratings, of claims that may differ from yours."</p>
                </section>
            }
        });
        list.into_any()
    };
    open.part(|a, b| a.earlier_checks == b.earlier_checks, list)
}

fn earlier_check(hit: &Hit) -> Option<AnyView> {
    let check = hit.earlier_check.as_ref()?;
    let day = hit.published.map(|day| format!(" · {}", format_date(day)));
    let title = if hit.title.is_empty() { &hit.url } else { &hit.title };
    let entry = view! {
        <li>
            <p>{format!("{} rated “{}” as ", check.publisher, check.claim)}<strong>{check.rating.clone()}</strong></p>
            <p class="hint">{external_link(&hit.url, title)}{day}</p>
        </li>
    };
    Some(entry.into_any())
}

pub fn view(open: Open) -> AnyView {
    view! {
        <div class="coverage notice tone-plain">
            {open.part(|a, b| a.searches().eq(b.searches()), failed_searches)}
            {open.part(|a, b| narrow_search(a) == narrow_search(b), search_yourself)}
        </div>
    }
    .into_any()
}

/// Each service that never answered, once.
fn failed_searches(_: Open, report: &Report) -> AnyView {
    let mut told: Vec<&str> = answered(report).collect();
    let mut notices = Vec::new();
    for search in report.searches() {
        if let Err(failure) = &search.outcome
            && !told.contains(&search.service.as_str())
        {
            told.push(&search.service);
            let heading = format!("{} was not searched. ", search.service);
            notices.push(view! { <p><strong>{heading}</strong>{failure.to_string()}</p> }.into_any());
        }
    }
    notices.into_any()
}

fn answered(report: &Report) -> impl Iterator<Item = &str> {
    report.searches().filter(|search| search.outcome.is_ok()).map(|search| search.service.as_str())
}

/// How narrow the search was, and the words to search further with. `None` if it reached the web.
fn narrow_search(report: &Report) -> Option<(&'static str, &str)> {
    let task @ Task::Check { claim } = report.task.as_ref()? else { return None };
    let was_researched = !report.ruling.as_ref()?.tag.is_some_and(Tag::is_uncheckable);
    if !was_researched || is_sample(task) || answered(report).any(|service| service != "Wikipedia") {
        return None;
    }
    let heading = match answered(report).next() {
        Some(_) => "Only Wikipedia was searched.",
        None => "No search results were read.",
    };
    Some((heading, report.framing.as_ref().map_or(&claim.text, |framing| &framing.checking_as)))
}

fn search_yourself(open: Open, report: &Report) -> AnyView {
    let Some((heading, words)) = narrow_search(report) else { return ().into_any() };
    let query = String::from(js_sys::encode_uri_component(&shorten(words, 300)));
    let links = SEARCH_PAGES.map(|(name, address)| external_link(&format!("{address}{query}"), name));
    view! {
        <p>
            <strong>{heading}</strong>" Look further yourself, or "
            <a href=Route::Settings.href()>"set up a web search"</a>"."
        </p>
        <div class="row">{Vec::from(links)}</div>
        {disclosure("Paste what you find", open.when_idle(paste_source(open)))}
    }
    .into_any()
}
