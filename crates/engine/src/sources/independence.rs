//! Copies of one story, and pages of one site, count as one source.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use sourcebound_ports::Document;
use sourcebound_report::{Source, SourceId, host_of};
use sourcebound_text::words;
use url::Url;

use super::sites::registered_name;

/// Unrelated reports of one event share names and figures, but seldom this many words in a row.
const RUN_WORDS: usize = 6;
/// Of the shorter text. Reprints trim a story and wrap it in a page of their own.
const COPIED_SHARE: f32 = 0.5;
/// Two texts that have only one sentence in common may both be quoting it.
const MIN_COPIED_RUNS: usize = 15;

/// The same for every address of one page: mobile or not, with tracking or without.
pub fn page_key(address: &str) -> Option<String> {
    let url = Url::parse(address.trim()).ok()?;
    let host = host_of(url.as_str())?;
    let host: Vec<&str> = host.split('.').filter(|label| !["m", "mobile", "amp"].contains(label)).collect();
    let is_tracking =
        |name: &str| name.starts_with("utm_") || ["fbclid", "gclid", "ref", "amp"].contains(&name);
    let query: Vec<_> = url.query_pairs().filter(|(name, _)| !is_tracking(name)).collect();
    let path = url.path().trim_end_matches('/').trim_end_matches("/amp");
    Some(format!("{}:{:?}{path}?{query:?}", host.join("."), url.port()))
}

#[derive(Default)]
pub struct Copies {
    /// The first source that had each run of words.
    first_seen: HashMap<u64, usize>,
    run_counts: Vec<usize>,
}

impl Copies {
    /// `earlier` only ever grows, so each text is indexed once.
    pub fn original_of(&mut self, document: &Document, earlier: &[Source]) -> Option<SourceId> {
        for (at, source) in earlier.iter().enumerate().skip(self.run_counts.len()) {
            let runs = runs(&source.document.text);
            self.run_counts.push(runs.len());
            for run in runs {
                self.first_seen.entry(run).or_insert(at);
            }
        }
        let own = runs(&document.text);
        let mut shared = BTreeMap::<usize, usize>::new();
        for &at in own.iter().filter_map(|run| self.first_seen.get(run)) {
            *shared.entry(at).or_default() += 1;
        }
        let is_copy = |&(at, count): &(usize, usize)| {
            let shorter = own.len().min(self.run_counts[at]);
            count >= MIN_COPIED_RUNS.min(own.len()) && count as f32 >= COPIED_SHARE * shorter as f32
        };
        shared.into_iter().find(is_copy).map(|(at, _)| earlier[at].original())
    }
}

fn runs(text: &str) -> HashSet<u64> {
    let text = text.to_lowercase();
    let words: Vec<&str> = words(&text).into_iter().map(|word| &text[word]).collect();
    let hash = |run: &[&str]| {
        let mut hasher = DefaultHasher::new();
        run.hash(&mut hasher);
        hasher.finish()
    };
    words.windows(RUN_WORDS).map(hash).collect()
}

pub fn independent_count<'a>(sources: impl IntoIterator<Item = &'a Source>) -> usize {
    let (mut stories, mut sites) = (BTreeSet::new(), BTreeSet::new());
    let is_new = |source: &&Source| {
        let site = source.site().map(|host| registered_name(&host));
        let (new_story, new_site) =
            (stories.insert(source.original()), site.is_none_or(|site| sites.insert(site)));
        new_story && new_site
    };
    sources.into_iter().filter(is_new).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_page_has_one_key() {
        let key = page_key("https://en.wikipedia.org/wiki/Tide");
        assert_eq!(page_key("http://en.m.wikipedia.org/wiki/Tide/?utm_source=x#Causes"), key);
        assert_ne!(page_key("https://en.wikipedia.org/wiki/Tide?oldid=1"), key);
        assert_eq!(page_key(""), None);
    }
}
