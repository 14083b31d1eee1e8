//! The verdicts of a batch as one bar, which fills as the rows are answered.

use leptos::prelude::*;

use crate::{
    batch::{Batch, Tally},
    ui::shared::{Icon, Tone, badge, grouped, verdict_look},
};

pub fn summary(batch: &Batch) -> AnyView {
    let batch = batch.clone();
    let tally = Memo::new(move |_| batch.tally());
    (move || Some(tally.get()).filter(|tally| tally.answered() + tally.failed > 0).map(picture)).into_any()
}

fn picture(tally: Tally) -> AnyView {
    let answers = tally.answers.iter().map(|(headline, count)| {
        let (tone, icon) = verdict_look(headline);
        (tone, icon, headline.words.as_str(), *count, "")
    });
    let others = [
        (Tone::Warn, Icon::Warning, "Did not finish", tally.failed, "open"),
        (Tone::Warn, Icon::Warning, "Cannot be read", tally.unreadable, "open"),
        (Tone::Plain, Icon::Ring, "To do", tally.waiting, "open"),
    ];
    let (mut bar, mut legend) = (Vec::new(), Vec::new());
    for (tone, icon, label, count, look) in answers.chain(others).filter(|part| part.3 > 0) {
        let class = format!("{} {look}", tone.class());
        bar.push(view! { <span class=class style:flex-grow=count.to_string() /> }.into_any());
        let key = badge(tone, Some(icon), label);
        legend.push(view! { <li><strong>{grouped(count as u64)}</strong>" "{key}</li> }.into_any());
    }
    view! {
        <figure class="batch-summary stack" aria-label="Summary of results">
            <div class="batch-bar" aria-hidden="true">{bar}</div>
            <ul class="row bare">{legend}</ul>
        </figure>
    }
    .into_any()
}
