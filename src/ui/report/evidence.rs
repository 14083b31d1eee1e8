//! The passages that bear on the claim, under their sources, best first.

use leptos::prelude::*;
use sourcebound_report::{Correction, PassageId, Report, Source, SourceId};
use sourcebound_text::shorten;

use super::{
    Open,
    citation::{about, passage_button},
    open::{Place, Shown},
    passage,
};
use crate::ui::shared::{Icon, Tone, badge, button, external_link, reveal};

const EXCERPT_CHARS: usize = 420;

pub fn view(open: Open) -> AnyView {
    let is_same = |a: &Report, b: &Report| (listed(a), &a.rejected) == (listed(b), &b.rejected);
    view! {
        <section class="evidence stack ruled" aria-labelledby="evidence-heading">
            <h2 id="evidence-heading" class="kicker">"Evidence"</h2>
            {passage::view(open)}
            {open.part(is_same, list)}
        </section>
    }
    .into_any()
}

/// Each source to show, with its passages in evidence. The cited, the user's own and the rejected show even
/// without any.
fn listed(report: &Report) -> Vec<(SourceId, Vec<PassageId>)> {
    let mut groups: Vec<(SourceId, Vec<PassageId>)> = Vec::new();
    let mut add = |source: SourceId, passage: Option<PassageId>| match groups
        .iter_mut()
        .find(|(listed, _)| *listed == source)
    {
        Some((_, passages)) => passages.extend(passage),
        None => groups.push((source, passage.into_iter().collect())),
    };
    for (passage, source) in report.evidence.iter().filter_map(|id| report.passage(*id)) {
        add(source.id, Some(passage.id));
    }
    let is_always_shown =
        |source: &&Source| source.found_by.is_none() || report.rejected.contains(&source.id);
    for source in report.cited_sources().into_iter().chain(report.sources.iter().filter(is_always_shown)) {
        add(source.id, None);
    }
    groups
}

fn list(open: Open, report: &Report) -> AnyView {
    let groups: Vec<AnyView> = (listed(report).iter())
        .filter_map(|(source, passages)| Some(group(open, report, report.source(*source)?, passages)))
        .collect();
    if groups.is_empty() {
        let text = move || {
            if open.is_running.get() {
                "Passages appear here as they are found."
            } else {
                "No passages were found."
            }
        };
        return view! { <p class="hint">{text}</p> }.into_any();
    }
    view! { <ul class="sources bare">{groups}</ul> }.into_any()
}

fn group(open: Open, report: &Report, source: &Source, passages: &[PassageId]) -> AnyView {
    let id = source.id;
    let is_rejected = report.rejected.contains(&id);
    let reject = move || {
        open.correct(Correction::RejectSource(id));
        reveal(".report");
    };
    let decision = if is_rejected {
        badge(Tone::Info, Some(Icon::Pen), "Rejected by a person")
    } else {
        open.when_idle(button("Reject", "quiet", reject))
    };
    let excerpts: Vec<AnyView> =
        passages.iter().filter_map(|passage| excerpt(open, report, *passage)).collect();
    view! {
        <li class="stack tight" class:rejected=is_rejected>
            <div class="source-head">
                <h3 dir="auto">
                    {move || open.number(id).map(|number| format!("[{number}] "))}
                    {external_link(&source.document.url, &source.name())}
                </h3>
                {decision}
            </div>
            {about(report, source)}
            {excerpts}
        </li>
    }
    .into_any()
}

fn excerpt(open: Open, report: &Report, id: PassageId) -> Option<AnyView> {
    let (passage, source) = report.passage(id)?;
    let label = match source.document.place_at(passage.range.start) {
        Some(place) => format!("In context, {place}"),
        None => "In context".into(),
    };
    let excerpt = view! {
        <blockquote class="excerpt" dir="auto">
            {shorten(source.text_at(&passage.range), EXCERPT_CHARS)} " "
            {passage_button(open, &label, Shown { passage: id, from: Place::Evidence })}
        </blockquote>
    };
    Some(excerpt.into_any())
}
