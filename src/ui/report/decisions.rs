//! The person's decisions that stand, at the head of the report, with undo.

use leptos::prelude::*;
use sourcebound_report::{Decision, Report};

use super::Open;
use crate::ui::shared::{Icon, button, count, day_of, disclosure, focus};

pub fn view(open: Open) -> AnyView {
    open.part(|a, b| (a.decisions.len(), a.undoable) == (b.decisions.len(), b.undoable), list)
}

fn list(open: Open, report: &Report) -> AnyView {
    let Some((latest, earlier)) = report.decisions.split_last() else { return ().into_any() };
    let earlier = (!earlier.is_empty()).then(|| {
        let entries = earlier.iter().map(|decision| view! { <li>{entry(decision)}</li> }.into_any());
        let list = view! { <ol>{entries.collect::<Vec<_>>()}</ol> }.into_any();
        disclosure(&count(earlier.len(), "earlier decision"), list)
    });
    let undo = move || {
        open.shown.set(None);
        open.check().undo();
        focus(".report");
    };
    view! {
        <div class="decisions notice tone-info">
            <div class="source-head">
                <p><strong>{Icon::Pen.view()}" Decision by a person: "</strong>{entry(latest)}</p>
                {(report.undoable > 0).then(|| button("Undo", "small", undo))}
            </div>
            {earlier}
        </div>
    }
    .into_any()
}

fn entry(decision: &Decision) -> AnyView {
    view! { <bdi>{decision.summary.clone()}</bdi>" "<span class="hint">{day_of(decision.at)}</span> }
        .into_any()
}
