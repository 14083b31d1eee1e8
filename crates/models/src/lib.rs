//! Tokenizers and tract: entailment, embedding and reranking.
