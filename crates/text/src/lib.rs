//! Sentences, words, passages, dates and keyword ranking.
