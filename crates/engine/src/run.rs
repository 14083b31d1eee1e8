//! What every stage of one run shares.

use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::Arc};

use sourcebound_audit::Auditor;
use sourcebound_ports::{
    Clock, Document, Embedder, Entailer, Failure, LanguageModel, PageReader, Reranker, Search,
};
use sourcebound_report::{Agent, Event, Fate, Method, Source, SourceId, Stage, Step, Task};

use crate::{
    CitationAuditor, Depth, Excerpt, Options, Pool, Ranked, Retriever,
    ask::{Asker, Question, is_poor_reply},
    case::Case,
    journal::Journal,
    sources::{Copies, is_primary},
};

#[derive(Clone)]
pub struct Services {
    pub clock: Rc<dyn Clock>,
    pub entailer: Rc<dyn Entailer>,
    pub embedder: Rc<dyn Embedder>,
    pub reranker: Rc<dyn Reranker>,
    /// Without one, the on-device models fill the agents' roles.
    pub language_model: Option<Rc<dyn LanguageModel>>,
    pub searches: Vec<Rc<dyn Search>>,
    /// Reads the addresses that an audited text cites.
    pub pages: Rc<dyn PageReader>,
}

pub struct Run {
    pub services: Services,
    pub options: Options,
    pub journal: Rc<Journal>,
    pub asker: Option<Asker>,
    pub auditor: CitationAuditor,
    pub retriever: Retriever,
    copies: RefCell<Copies>,
    pools: RefCell<HashMap<Vec<SourceId>, Rc<Pool>>>,
}

impl Run {
    pub fn new(services: Services, options: Options, journal: Journal) -> Self {
        let journal = Rc::new(journal);
        let asker = services.language_model.clone().map(|model| Asker::new(model, &options, journal.clone()));
        Self {
            auditor: CitationAuditor(Auditor::new(services.entailer.clone())),
            retriever: Retriever::new(services.embedder.clone(), services.reranker.clone()),
            services,
            options,
            journal,
            asker,
            copies: RefCell::default(),
            pools: RefCell::default(),
        }
    }

    /// Only a check searches, and auditing a text calls no language model.
    pub fn method(&self, task: &Task) -> Method {
        let model = self.services.language_model.as_ref().filter(|_| task.claim().is_some());
        let searches = self.services.searches.iter().filter(|_| matches!(task, Task::Check { .. }));
        Method {
            language_model: model.map(|model| model.name()),
            searches: searches.map(|search| search.name()).collect(),
        }
    }

    pub async fn stage<T>(
        &self,
        stage: Stage,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        self.journal.emit(Event::StageStarted(stage));
        let start = self.services.clock.now();
        let result = work.await?;
        let millis = self.services.clock.now().as_millisecond() - start.as_millisecond();
        self.journal.emit(Event::StageFinished { stage, millis: millis.try_into().unwrap_or(0) });
        Ok(result)
    }

    /// For a step that can do without the language model. `None` means that there is none, or that its reply
    /// could not be used, which the trail then says.
    pub async fn consult<Q: Question>(
        &self,
        agent: Agent,
        question: &Q,
    ) -> Result<Option<Q::Answer>, Failure> {
        match &self.asker {
            Some(asker) => self.excuse(agent, asker.ask(question).await),
            None => Ok(None),
        }
    }

    pub fn excuse<T>(&self, agent: Agent, reply: Result<T, Failure>) -> Result<Option<T>, Failure> {
        match reply {
            Err(failure) if is_poor_reply(&failure) => {
                self.journal.note(agent, format!("{} This step went on without the model.", failure.cause));
                Ok(None)
            }
            reply => reply.map(Some),
        }
    }

    pub fn add_source(&self, document: Arc<Document>, found_by: Option<String>) -> Source {
        let is_same = |known: &&Source| known.document == document && known.found_by == found_by;
        if let Some(known) = self.journal.read(|report| report.sources.iter().find(is_same).cloned()) {
            return known;
        }
        let source = self.journal.read(|report| Source {
            id: SourceId(report.sources.len()),
            copy_of: self.copies.borrow_mut().original_of(&document, &report.sources),
            primary: is_primary(&document.url),
            retrieved: self.services.clock.now(),
            document,
            found_by,
        });
        self.journal.emit(Event::SourceAdded(source.clone()));
        source
    }

    /// The sources that the user gave and has not rejected.
    pub fn given_sources(&self) -> Vec<Source> {
        self.standing_sources(|source| source.found_by.is_none())
    }

    /// The sources that were judged to help and that the user has not rejected.
    pub fn kept_sources(&self) -> Vec<Source> {
        self.judged_sources(Fate::is_kept)
    }

    pub fn judged_sources(&self, wanted: fn(Fate) -> bool) -> Vec<Source> {
        let judged: Vec<SourceId> = self.journal.read(|report| {
            let judged = report.trail.iter().filter_map(|step| match step {
                Step::Judged { source, fate, .. } if wanted(*fate) => Some(*source),
                _ => None,
            });
            judged.collect()
        });
        self.standing_sources(|source| judged.contains(&source.id))
    }

    pub fn standing_sources(&self, wanted: impl Fn(&Source) -> bool) -> Vec<Source> {
        self.journal.read(|report| {
            let standing = report.sources.iter().filter(|source| !report.rejected.contains(&source.id));
            standing.filter(|source| wanted(source)).cloned().collect()
        })
    }

    /// Best first. The models read English only, so for another language the keywords' order stands.
    pub async fn rerank(&self, case: &Case, excerpts: Vec<Excerpt>) -> Result<Vec<Ranked>, Failure> {
        if case.is_english() {
            return self.retriever.rerank(case.text(), excerpts).await;
        }
        let matching = Pool::new(excerpts).by_keywords(case.text(), usize::MAX);
        Ok(matching.into_iter().map(|excerpt| Ranked { excerpt, relevance: None }).collect())
    }

    /// The passages of these sources that bear on the claim, best first.
    pub async fn retrieve(&self, case: &Case, sources: &[Source]) -> Result<Vec<Ranked>, Failure> {
        let pool = self.pool(sources);
        if case.is_english() {
            return self.retriever.best(&pool, case.text(), Depth::FULL).await;
        }
        self.rerank(case, pool.by_keywords(case.text(), Depth::FULL.reranked)).await
    }

    pub fn pool(&self, sources: &[Source]) -> Rc<Pool> {
        let ids = sources.iter().map(|source| source.id).collect();
        self.pools.borrow_mut().entry(ids).or_insert_with(|| Rc::new(Pool::of(sources))).clone()
    }
}

/// Waits for every one before it reports a failure, so that replies already paid for are remembered.
pub async fn all<T>(
    work: impl IntoIterator<Item = impl Future<Output = Result<T, Failure>>>,
) -> Result<Vec<T>, Failure> {
    futures::future::join_all(work).await.into_iter().collect()
}
