//! The settings screen.

mod fields;
mod language_model;
mod preferences;
mod privacy;
mod searches;
mod sign_in;
mod trial;

use leptos::prelude::*;
pub use sign_in::resume_sign_in;

use super::shared::{button, failure_notice};
use crate::settings;

pub fn screen() -> AnyView {
    let problem = || {
        let reset = button("Reset the saved settings", "small danger", settings::reset);
        settings::storage_problem().map(|failure| vec![failure_notice(&failure), reset])
    };
    let sections = vec![
        section("Language model", language_model::view()),
        section("Search", searches::view()),
        section("What leaves this device", privacy::view()),
        section("Research", preferences::view()),
    ];
    view! {
        <div class="screen settings">
            <h1>"Settings"</h1>
            <p class="lede">
                "Sourcebound works as it is, with Wikipedia and your own documents. A language model and a web search \
                 let it do more. Changes are saved as you make them."
            </p>
            {problem}
            {sections}
        </div>
    }
    .into_any()
}

fn section(heading: &'static str, body: Vec<AnyView>) -> AnyView {
    view! { <section class="stack ruled" aria-label=heading><h2>{heading}</h2>{body}</section> }.into_any()
}
