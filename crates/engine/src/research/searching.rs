//! From queries to pages: search every service, rank the results, and read the best.

use std::{collections::HashSet, rc::Rc, sync::Arc};

use futures::future::join_all;
use sourcebound_ports::{Document, EarlierCheck, Failure, FailureKind, Hit, Search, SearchQuery};
use sourcebound_report::{Agent, Event, PublishedCheck, Report, SearchRecord, Source, Step};
use sourcebound_text::shorten;

use super::{
    Researcher,
    search_rank::{self, SearchRank},
};
use crate::sources::{is_listed, page_key};

/// Enough beyond those that are read to give the ranker a choice, and to replace unreadable pages.
const SPARE_HITS: usize = 4;

pub struct Searcher<'a> {
    with: &'a Researcher<'a>,
    /// A service that fails is not asked again in this run.
    services: Vec<Rc<dyn Search>>,
    seen: HashSet<String>,
    pub failed_searches: Vec<(String, Failure)>,
    pub failed_reads: Vec<Failure>,
    pub pages_read: usize,
    /// The results on sites that the user has ruled out.
    pub blocked: usize,
    /// How the services would spell our queries, in lower case.
    pub suggestions: Vec<String>,
}

/// A round's results that have yet to be read, best first.
#[derive(Default)]
pub struct Results {
    waiting: Vec<Candidate>,
    queries: usize,
}

struct Candidate {
    hit: Hit,
    service: Rc<dyn Search>,
    key: String,
    /// The queries of this round that found it.
    queries: Vec<usize>,
}

impl<'a> Searcher<'a> {
    pub fn new(with: &'a Researcher<'a>) -> Self {
        let rejected = with.journal.read(|report| {
            let taken = report.sources.iter().filter(|source| report.rejected.contains(&source.id));
            taken.filter_map(|source| page_key(&source.document.url)).collect()
        });
        let services = with.searches.to_vec();
        Self {
            with,
            services,
            seen: rejected,
            failed_searches: Vec::new(),
            failed_reads: Vec::new(),
            pages_read: 0,
            blocked: 0,
            suggestions: Vec::new(),
        }
    }

    /// A page that has been judged is not read again.
    pub fn pass_over(&mut self, source: &Source) {
        self.seen.extend(page_key(&source.document.url));
    }

    pub fn can_search(&self) -> bool {
        !self.services.is_empty()
    }

    pub async fn find(&mut self, queries: &[String]) -> Result<Results, Failure> {
        let candidates = self.search(queries).await;
        Ok(Results { waiting: self.rank(candidates, queries.len()).await?, queries: queries.len() })
    }

    /// The next best pages of each query.
    pub async fn read(&mut self, results: &mut Results, per_query: usize) -> Vec<Source> {
        let (waiting, mut wanted) = (&mut results.waiting, vec![per_query; results.queries]);
        let mut sources = Vec::new();
        loop {
            let mut batch = Vec::new();
            for (query, wanted) in wanted.iter().enumerate() {
                let found_by_it = waiting.extract_if(.., |candidate| candidate.queries.contains(&query));
                batch.extend(found_by_it.take(*wanted).map(|candidate| (query, candidate)));
            }
            if batch.is_empty() {
                return sources;
            }
            let pages = join_all(batch.iter().map(|(_, candidate)| self.fetch(candidate))).await;
            for ((query, candidate), page) in batch.into_iter().zip(pages) {
                if let Some(source) = self.admit(candidate, page) {
                    wanted[query] -= 1;
                    sources.push(source);
                }
            }
        }
    }

    async fn search(&mut self, queries: &[String]) -> Vec<Candidate> {
        let services = self.services.clone();
        let asked: Vec<_> = (0..queries.len())
            .flat_map(|query| services.iter().map(move |service| (query, service)))
            .collect();
        let results =
            join_all(asked.iter().map(|(query, service)| self.ask(service.as_ref(), &queries[*query]))).await;
        let mut placed = Vec::new();
        for ((query, service), result) in asked.into_iter().zip(results) {
            match result {
                Ok(hits) => placed
                    .extend(hits.into_iter().enumerate().map(|(place, hit)| (place, hit, query, service))),
                Err(failure) if self.services.iter().any(|working| Rc::ptr_eq(working, service)) => {
                    self.services.retain(|working| !Rc::ptr_eq(working, service));
                    self.failed_searches.push((service.name(), failure));
                }
                Err(_) => {}
            }
        }
        placed.sort_by_key(|(place, ..)| *place);
        let mut candidates: Vec<Candidate> = Vec::new();
        for (_, hit, query, service) in placed {
            self.suggestions.extend(hit.suggestion.as_deref().map(str::to_lowercase));
            let key = page_key(&hit.url).unwrap_or_else(|| hit.url.clone());
            if let Some(known) = candidates.iter_mut().find(|known| known.key == key) {
                known.queries.push(query);
            } else if self.is_candidate(&hit, &key) {
                candidates.push(Candidate { hit, service: service.clone(), key, queries: vec![query] });
            }
        }
        candidates
    }

    async fn ask(&self, service: &dyn Search, text: &str) -> Result<Vec<Hit>, Failure> {
        let journal = &self.with.journal;
        let query = SearchQuery {
            text: text.to_owned(),
            language: self.with.case.framing.language.clone(),
            limit: self.with.options.preferences.results + SPARE_HITS,
            published_by: self.with.case.claim.as_of,
        };
        let request = (service.name(), &query);
        let hits = match journal.recall(&request).and_then(|hits| serde_json::from_str(&hits.reply).ok()) {
            Some(hits) => Ok(hits),
            None => self.search_within_caps(service, &query).await.map(|mut hits| {
                hits.truncate(query.limit);
                journal.remember(&request, serde_json::to_string(&hits).unwrap_or_default(), service.name());
                hits
            }),
        };
        let outcome = hits.as_ref().map(Vec::len).map_err(Failure::clone);
        journal.step(Step::Searched(SearchRecord {
            query: query.text.clone(),
            service: service.name(),
            outcome,
        }));
        hits
    }

    async fn search_within_caps(
        &self,
        service: &dyn Search,
        query: &SearchQuery,
    ) -> Result<Vec<Hit>, Failure> {
        if !service.is_billed() {
            return service.search(query).await;
        }
        let permit = self.with.agents.budget.permit(0).await?;
        let hits = service.search(query).await;
        service.take_usage().into_iter().for_each(|usage| permit.spend(usage));
        hits
    }

    /// An earlier fact-check is shown and credited, but its rating is not our evidence.
    fn is_candidate(&mut self, hit: &Hit, key: &str) -> bool {
        if self.seen.contains(key) {
            return false;
        }
        self.blocked +=
            usize::from(hit.earlier_check.is_none() && self.with.admission().block(&hit.url).is_some());
        let is_known = |report: &Report| report.earlier_checks.iter().any(|check| check.url == hit.url);
        match (self.with.admission().refuse_result(&hit.url, hit.published), hit.earlier_check.clone()) {
            (Some(reason), _) => self.leave_out(hit, reason),
            (None, None) => return true,
            _ if self.with.options.preferences.leave_out_fact_checkers
                || self.with.journal.read(is_known) => {}
            (None, Some(EarlierCheck { publisher, claim, rating })) => {
                let Hit { url, title, published, .. } = hit.clone();
                let check = PublishedCheck { url, title, published, publisher, claim, rating };
                self.with.journal.emit(Event::EarlierCheckFound(check));
            }
        }
        self.seen.insert(key.to_owned());
        false
    }

    async fn rank(&self, candidates: Vec<Candidate>, queries: usize) -> Result<Vec<Candidate>, Failure> {
        let (with, case) = (self.with, self.with.case);
        let hits: Vec<&Hit> = candidates.iter().map(|candidate| &candidate.hit).collect();
        let mut order: Vec<usize> = (0..hits.len()).collect();
        if hits.len() > with.options.preferences.results.min(queries) && !with.options.ablations.no_ranking {
            let question = SearchRank { case, hits: &hits, may_reject: !with.options.ablations.as_published };
            let answer = with.agents.consult(Agent::SearchRank, &question).await?;
            order = answer.unwrap_or_else(|| search_rank::on_device(case, &hits));
            let first = shorten(&hits[order[0]].title, 120);
            let mut note = format!("Ranked {} results, with “{first}” first.", hits.len());
            let rejected = (0..hits.len()).filter(|at| !order.contains(at));
            let rejected = Vec::from_iter(rejected.map(|at| shorten(&hits[at].title, 60)));
            if !rejected.is_empty() {
                note += &format!(" Not read, as beside the point: “{}”.", rejected.join("”, “"));
            }
            with.journal.note(Agent::SearchRank, note);
        }
        order.sort_by_key(|&at| !is_listed(&hits[at].url, &with.options.preferences.preferred_sites));
        let mut candidates: Vec<_> = candidates.into_iter().map(Some).collect();
        Ok(order.into_iter().filter_map(|at| candidates[at].take()).collect())
    }

    async fn fetch(&self, candidate: &Candidate) -> Result<Arc<Document>, Failure> {
        let Candidate { hit, service, key, .. } = candidate;
        let is_same = |source: &Source| {
            source.found_by.is_some() && page_key(&source.document.url).as_ref() == Some(key)
        };
        if let Some(known) = self.with.journal.standing_sources(is_same).pop() {
            return Ok(known.document);
        }
        let mut document = service.read(hit, &self.with.case.framing.language).await?;
        document.published = document.published.or(hit.published);
        Ok(Arc::new(document))
    }

    /// A redirect may have led to a page that is blocked, or that has been read already.
    fn admit(&mut self, candidate: Candidate, page: Result<Arc<Document>, Failure>) -> Option<Source> {
        let Candidate { hit, service, key, .. } = candidate;
        let final_key = page.as_ref().ok().and_then(|page| page_key(&page.url)).filter(|other| *other != key);
        self.seen.insert(key);
        let document = page
            .map_err(|failure| {
                self.leave_out(&hit, failure.cause.clone());
                self.failed_reads.push(failure);
            })
            .ok()?;
        if final_key.is_some_and(|key| !self.seen.insert(key)) {
            return None;
        }
        let admission = self.with.admission();
        self.blocked += usize::from(admission.block(&document.url).is_some());
        if let Some(reason) =
            admission.refuse_result(&document.url, None).or(admission.refuse_document(&document))
        {
            self.leave_out(&hit, reason);
            return None;
        }
        self.pages_read += 1;
        Some(self.with.journal.add_source(document, Some(service.name())))
    }

    fn leave_out(&self, hit: &Hit, reason: String) {
        self.with.journal.step(Step::LeftOut { title: hit.title.clone(), url: hit.url.clone(), reason });
    }

    /// Why finding nothing would not mean that there is nothing to find.
    pub fn obstacle(&self) -> Option<Failure> {
        if let Some((_, first)) = self.failed_searches.first() {
            let causes: Vec<&str> =
                self.failed_searches.iter().map(|(_, failure)| failure.cause.as_str()).collect();
            return Some(Failure { cause: format!("Search failed. {}", causes.join(" ")), ..first.clone() });
        }
        if self.blocked > 0 && self.pages_read == 0 && self.failed_reads.is_empty() {
            return Some(Failure::new(
                FailureKind::BadInput,
                "The search found pages, but only on sites that you have blocked or chosen to leave out.",
                "Allow some of them in Settings and press Retry, or add your own documents.",
            ));
        }
        let first = self.failed_reads.first().filter(|_| self.pages_read == 0)?;
        Some(Failure::new(
            FailureKind::Unreadable,
            format!("The search found pages, but none could be read. {}", first.cause),
            "Open them yourself and add them as documents, or try another search service.",
        ))
    }
}
