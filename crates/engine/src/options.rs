use sourcebound_report::Preferences;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub preferences: Preferences,
    pub ablations: Ablations,
}

/// Parts of the method to leave out, so that evaluation can measure what each is worth. The page sets none.
#[derive(Clone, Debug, Default)]
pub struct Ablations {
    /// EMULATE's loop: one query and one call at a time, the claim unsplit, and True or False with no audit.
    pub as_published: bool,
    pub no_ranking: bool,
    pub no_self_contained_check: bool,
    /// Stop at the verdict.
    pub no_article: bool,
    pub no_planner: bool,
    pub no_critique: bool,
    pub no_auditor: bool,
    /// One call from the documents to the article.
    pub single_prompt: bool,
}

impl From<Preferences> for Options {
    fn from(mut preferences: Preferences) -> Self {
        preferences.queries = preferences.queries.clamp(1, Preferences::MAX_QUERIES);
        preferences.results = preferences.results.clamp(1, Preferences::MAX_RESULTS);
        Self { preferences, ablations: Ablations::default() }
    }
}
