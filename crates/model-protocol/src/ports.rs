//! How the models appear to the engine.

use std::fmt::Display;

use sourcebound_ports::{Failure, FailureKind};

use crate::{ModelError, ModelKind};

impl ModelKind {
    /// `problem` completes "The citation auditor model ...", without the full stop.
    pub fn failure(self, problem: impl Display, next_step: &str) -> Failure {
        Failure::new(FailureKind::Model, format!("The {} model {problem}.", self.name()), next_step)
    }
}

impl ModelError {
    pub fn explain(&self, model: ModelKind) -> Failure {
        match self {
            Self::TooLong { tokens, limit } => Failure::new(
                FailureKind::TooLarge,
                format!("The sentence and its passage have {tokens} tokens, and the limit is {limit}."),
                "Split the sentence, or cite a shorter passage.",
            ),
            Self::Fault(message) => model.failure(
                format!("could not run: {message}"),
                "Try again. If it keeps failing, report this message.",
            ),
        }
    }
}

/// Implements the three model ports for a type that has `async fn run(&self, Inference) -> Result<Output, Failure>`.
#[macro_export]
macro_rules! implement_model_ports {
    ($runner:ty) => {
        const _: () = {
            use ::sourcebound_ports::{Embedder, Entailer, Entailment, Failure, Reranker, async_trait};
            use $crate::{Inference, ModelKind};

            async fn score<const N: usize>(
                runner: &$runner,
                model: ModelKind,
                first: &str,
                second: &str,
            ) -> Result<[f32; N], Failure> {
                let output =
                    runner.run(Inference { model, first: first.into(), second: Some(second.into()) }).await?;
                let misshapen =
                    |_| model.failure("gave the wrong number of scores", "Build the models again.");
                output.values.try_into().map_err(misshapen)
            }

            #[async_trait(?Send)]
            impl Entailer for $runner {
                async fn entail(&self, premise: &str, hypothesis: &str) -> Result<Entailment, Failure> {
                    let [entailment, neutral, contradiction] =
                        score(self, ModelKind::Nli, premise, hypothesis).await?;
                    Ok(Entailment { entailment, neutral, contradiction })
                }
            }

            #[async_trait(?Send)]
            impl Embedder for $runner {
                async fn embed(&self, text: &str) -> Result<Vec<f32>, Failure> {
                    Ok(self
                        .run(Inference { model: ModelKind::Embedder, first: text.into(), second: None })
                        .await?
                        .values)
                }
            }

            #[async_trait(?Send)]
            impl Reranker for $runner {
                async fn relevance(&self, query: &str, passage: &str) -> Result<f32, Failure> {
                    let [logit] = score(self, ModelKind::Reranker, query, passage).await?;
                    Ok(logit)
                }
            }
        };
    };
}
