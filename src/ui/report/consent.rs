//! Asks before a report uses a service that it did not begin with.

use leptos::prelude::*;
use sourcebound_providers::Destination;

use super::Open;
use crate::{
    check::Answer,
    ui::shared::{button, focus},
};

pub fn view(open: Open) -> AnyView {
    (move || open.check().question().map(|destinations| question(open, &destinations))).into_any()
}

fn question(open: Open, destinations: &[Destination]) -> AnyView {
    let entry = |to: &Destination| {
        let host = if to.local { "on this device" } else { &to.host };
        view! { <li><strong>{to.name}</strong>{format!(" ({host}) would receive {}.", to.receives)}</li> }
            .into_any()
    };
    let choice = |label: &str, look, answer| {
        button(label, look, move || {
            open.check().answer(answer);
            focus(".report");
        })
    };
    let them = if destinations.len() == 1 { "it" } else { "them" };
    focus(".consent");
    view! {
        <div class="consent notice tone-warn stack" role="group" aria-labelledby="consent-heading" tabindex="-1">
            <p id="consent-heading"><strong>"Send this report to a service that it has not used?"</strong></p>
            <ul>{destinations.iter().map(entry).collect::<Vec<_>>()}</ul>
            <div class="row">
                {choice(&format!("Use {them} for this report"), "small primary", Answer::Allow)}
                {choice(&format!("Go on without {them}"), "small", Answer::GoWithout)}
                {choice("Cancel", "small", Answer::Cancel)}
            </div>
        </div>
    }
    .into_any()
}
