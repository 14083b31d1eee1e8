//! Research, after EMULATE: seven agents, each with one small decision.

mod additional_query;
mod classifier;
mod helpfulness;
mod initial_query;
mod keywords;
mod page_review;
mod rounds;
mod search_rank;
mod searching;
mod self_contained;
mod small_words;
mod sufficiency;

pub use classifier::Classifier;
use page_review::PageReview;
pub use rounds::{Gathered, admitted_documents, frame, research};
use sourcebound_text::{one_line, shorten};

use crate::held::Held;

const MAX_QUERY_CHARS: usize = 300;

/// The queries that say something and have not been tried.
fn fresh_queries(queries: impl IntoIterator<Item = String>, tried: &[String]) -> Vec<String> {
    let mut fresh: Vec<String> = Vec::new();
    for query in queries {
        let query = shorten(&one_line(&query), MAX_QUERY_CHARS);
        let is_known = tried.iter().chain(&fresh).any(|known| known.to_lowercase() == query.to_lowercase());
        if query.contains(char::is_alphanumeric) && !is_known {
            fresh.push(query);
        }
    }
    fresh
}
