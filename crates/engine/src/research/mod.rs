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

pub use classifier::{Classifier, SideReply};
pub use helpfulness::RELATED;
pub use keywords::{is_negation, share_a_term};
pub use page_review::Held;
use page_review::PageReview;
pub use rounds::{Gathered, admitted_documents, frame, research};
pub use small_words::leans_on_previous;
use sourcebound_text::shorten;

use crate::case::one_line;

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
