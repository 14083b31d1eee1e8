//! Stands in for the three on-device models.

use std::cell::Cell;

use sourcebound_ports::*;
use sourcebound_text::share_in;

/// Words of the premise, and words of the hypothesis that they contradict. Otherwise a premise entails a
/// hypothesis if it has all its terms.
const CONTRADICTIONS: &[(&str, &str)] =
    &[("1936", "1931"), ("1931", "1936"), ("1931", "1950"), ("412", "900")];

thread_local! {
    /// While it is set, the auditor cannot be loaded.
    pub static IS_DOWN: Cell<bool> = const { Cell::new(false) };
}

pub struct Table;

#[async_trait(?Send)]
impl Entailer for Table {
    async fn entail(&self, premise: &str, hypothesis: &str) -> Result<Entailment, Failure> {
        if IS_DOWN.get() {
            return Err(Failure::new(FailureKind::Model, "The auditor did not load.", "Retry."));
        }
        let contradicts =
            |(said, claimed): &(&str, &str)| premise.contains(said) && hypothesis.contains(claimed);
        let [entailment, neutral, contradiction] = if share_in(hypothesis, premise) >= 1.0 {
            [0.996, 0.002, 0.002]
        } else if CONTRADICTIONS.iter().any(contradicts) {
            [0.002, 0.002, 0.996]
        } else {
            [0.002, 0.996, 0.002]
        };
        Ok(Entailment { entailment, neutral, contradiction })
    }
}

#[async_trait(?Send)]
impl Embedder for Table {
    /// All texts are alike, which leaves the keywords' order as it is.
    async fn embed(&self, _: &str) -> Result<Vec<f32>, Failure> {
        Ok(vec![1.0])
    }
}

#[async_trait(?Send)]
impl Reranker for Table {
    async fn relevance(&self, query: &str, passage: &str) -> Result<f32, Failure> {
        Ok(20.0 * share_in(query, passage).sqrt() - 10.0)
    }
}
