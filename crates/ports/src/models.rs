//! The on-device models. Each call is one input: make many calls at once, and the adapter spreads them over
//! its workers. A model is fetched and loaded by its first call.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::Failure;

/// Probabilities that sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entailment {
    pub entailment: f32,
    pub neutral: f32,
    pub contradiction: f32,
}

#[async_trait(?Send)]
pub trait Entailer {
    /// A pair longer than the model's 512 tokens fails as `TooLarge`. It is never cut.
    async fn entail(&self, premise: &str, hypothesis: &str) -> Result<Entailment, Failure>;
}

#[async_trait(?Send)]
pub trait Embedder {
    /// A vector of length 1, so that a dot product is the cosine. Only the first 256 tokens count.
    async fn embed(&self, text: &str) -> Result<Vec<f32>, Failure>;
}

#[async_trait(?Send)]
pub trait Reranker {
    /// The cross-encoder's logit, from about -11 (unrelated) to 11. Only the first 256 tokens count.
    async fn relevance(&self, query: &str, passage: &str) -> Result<f32, Failure>;
}
