use bm25::{Embedder, EmbedderBuilder, Scorer, Tokenizer};

use crate::terms;

/// BM25 ranking of texts by their [`terms`].
pub struct KeywordIndex {
    embedder: Embedder<u64, Terms>,
    scorer: Scorer<usize, u64>,
}

struct Terms;

impl Tokenizer for Terms {
    fn tokenize(&self, text: &str) -> Vec<String> {
        terms(text)
    }
}

impl KeywordIndex {
    pub fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts: Vec<&str> = texts.into_iter().collect();
        let embedder = EmbedderBuilder::<u64, Terms>::with_tokenizer_and_fit_to_corpus(Terms, &texts).build();
        let mut scorer = Scorer::new();
        for (position, text) in texts.iter().enumerate() {
            scorer.upsert(&position, embedder.embed(text));
        }
        Self { embedder, scorer }
    }

    /// The positions and scores of the texts that share a term with `query`: best first, then in text order.
    pub fn rank(&self, query: &str, limit: usize) -> Vec<(usize, f32)> {
        let matches = self.scorer.matches(&self.embedder.embed(query));
        let mut ranked: Vec<_> = matches.into_iter().map(|found| (found.id, found.score)).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        ranked.truncate(limit);
        ranked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_only_matches_and_breaks_ties_by_position() {
        let index = KeywordIndex::new(["Bees fly.", "Rain fell.", "Bees make honey.", "Bees fly.", ""]);
        let order: Vec<_> = index.rank("the honey of a bee", 9).into_iter().map(|(at, _)| at).collect();
        assert_eq!(order, [2, 0, 3]);
        assert!(KeywordIndex::new([]).rank("bee", 9).is_empty());
    }
}
