//! A speech or an article: its claims are found, picked and checked, and the results go back on the text.

mod marked;
mod start;

use std::sync::Arc;

use leptos::prelude::*;
use sourcebound_report::host_of;
use sourcebound_text::format_date;

use super::{
    series::{controls, picker, stored, summary},
    shared::{count, external_link},
};
use crate::{browser::history::Id, series::Series};
pub use start::model_switch;

pub fn screen(id: Option<Id>, is_first: bool) -> AnyView {
    id.map_or_else(start::screen, |id| stored(id, is_first, opened))
}

fn opened(series: Series) -> AnyView {
    let source = series.source();
    let words = count(source.text.split_whitespace().count(), "word");
    let facts = [source.author.clone(), source.published.map(format_date), Some(words)];
    let site = host_of(&source.url).map(|host| vec![" · ".into_any(), external_link(&source.url, &host)]);
    view! {
        <div class="screen wide">
            <div class="stack tight">
                <p class="kicker">"Whole text"</p>
                <h1 dir="auto">{series.job().title.clone()}</h1>
                <p class="hint">{facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")}{site}</p>
            </div>
            {summary(&series)}
            <div class="whole-text">
                <div class="stack loose">{controls(&series)}{picker(&series, Arc::new(marked::InText))}</div>
                {marked::text(&series)}
            </div>
        </div>
    }
    .into_any()
}
