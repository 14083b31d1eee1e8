//! The loop that runs the research agents, overlapping them wherever they are independent.

use std::{collections::BTreeSet, ops::Range};

use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{Agent, Caution, Correction, Event, Fate, Source, Step};
use sourcebound_text::shorten;

use super::{
    Gathered, Held, Researcher,
    additional_query::{self, AdditionalQuery},
    page_review::judge_page,
    searching::{Results, Searcher},
    sufficiency::{self, Sufficiency},
};
use crate::{
    Pool,
    ask::all,
    case::Case,
    typed::Reference,
    verdict::{Weigher, settle},
};

/// One query for the claim and one against it go out together.
const QUERIES_PER_ROUND: usize = 2;
/// Each costs a call, so of a larger pile only those closest to the claim are judged.
const MAX_DOCUMENTS_JUDGED: usize = 12;
/// The cross-encoder gives this much only to a passage on the claim's own point.
const CLOSE: f32 = 3.0;

struct Rounds<'a> {
    with: &'a Researcher<'a>,
    /// As the pages read so far show it to be written.
    case: Case,
    takes_wording_from_pages: bool,
    searcher: Searcher<'a>,
    tried: Vec<String>,
    /// The helpful passages of each page that was kept.
    kept: Vec<Vec<Held>>,
    /// Each with how many pages had been kept when it was read.
    set_aside: Vec<(Source, usize)>,
    /// Each page costs a call, so the best of each query are read first, and the rest only if none settles it.
    stops_when_settled: bool,
    is_settled: bool,
}

impl Researcher<'_> {
    pub async fn research(&self, documents: Vec<Source>, queries: Vec<String>) -> Result<Gathered, Failure> {
        let has_documents = !documents.is_empty();
        let mut rounds = Rounds::new(self);
        // What the person added later comes last, so that the rounds before it are recalled and cost nothing.
        let (added, first): (Vec<_>, Vec<_>) =
            documents.into_iter().partition(|source| self.was_added_later(source));
        rounds.takes_wording_from_pages = self.agents.asker.is_none();
        rounds.search_until_enough(self.closest(first), queries).await?;
        let found = rounds.kept.len();
        rounds.follow_the_person(&added).await?;
        let held = rounds.finish(found).await?;

        let obstacle = rounds.searcher.obstacle();
        let has_model = self.agents.asker.is_some();
        let is_overlooked = held.is_empty() && has_model && self.keep_overlooked().await?;
        let saw_all = obstacle.is_none() && rounds.searcher.blocked == 0;
        let found_no_record = held.is_empty() && !is_overlooked && saw_all && !rounds.tried.is_empty();
        // Without a key nothing is ruled, so the user's documents can be shown for what they are.
        if let Some(failure) = obstacle.clone().filter(|_| held.is_empty() && (has_model || !has_documents)) {
            return Err(failure);
        }
        Ok(Gathered { held, circumstances: cautions_of(obstacle), found_no_record })
    }

    /// Judges more documents, or the results of one more search, beside all that was kept before. Also gives those
    /// of them that help.
    pub async fn extend(
        &self,
        documents: Vec<Source>,
        query: Option<String>,
    ) -> Result<(Gathered, Vec<Source>), Failure> {
        let before = self.journal.read(|report| report.proposal.clone());
        let mut rounds = Rounds::new(self);
        rounds.restore(&documents);
        let found = rounds.kept.len();
        let known: Vec<Source> =
            self.journal.kept_sources().into_iter().filter(|kept| !documents.contains(kept)).collect();
        // A further search also makes up for those that failed, since it lifts the caution about them.
        let mut queries = Vec::from_iter(query.clone());
        self.journal.read(|report| {
            for missed in report.missed_searches().into_iter().filter(|_| query.is_some()) {
                if !queries.contains(&missed.query) {
                    queries.push(missed.query.clone());
                }
            }
        });
        rounds.round(documents, queries).await?;
        let obstacle = rounds.searcher.obstacle();
        if let Some(failure) = obstacle.clone().filter(|_| rounds.searcher.pages_read == 0) {
            return Err(failure);
        }
        let held = rounds.finish(found).await?;

        let mut circumstances = cautions_of(obstacle);
        let earlier = before.iter().flat_map(|before| &before.circumstances).filter(|_| query.is_none());
        circumstances.extend(earlier.filter(|caution| matches!(caution, Caution::SearchFailed(_))).cloned());
        let found_no_record = held.is_empty() && before.is_some_and(|before| before.found_no_record);
        let mut helpful = self.journal.kept_sources();
        helpful.retain(|source| known.iter().all(|known| known.id != source.id));
        Ok((Gathered { held, circumstances, found_no_record }, helpful))
    }

    /// A weak model may drop every page. Those that the cross-encoder finds close are then quoted for the reader,
    /// though nothing is ruled on them.
    async fn keep_overlooked(&self) -> Result<bool, Failure> {
        let ranked = self.finder.retrieve(self.case, &self.journal.judged_sources(|_| true)).await?;
        let close = ranked.iter().filter(|ranked| ranked.relevance >= Some(CLOSE));
        let sources = BTreeSet::from_iter(close.map(|ranked| ranked.excerpt.source.id));
        for &source in &sources {
            let reason = "The model kept no page, but this one has a passage close to the claim.".into();
            let passages = Vec::new();
            self.journal.step(Step::Judged {
                source,
                fate: Fate::Helps,
                passages,
                reason,
                second_reading: true,
            });
        }
        Ok(!sources.is_empty())
    }

    fn closest(&self, mut documents: Vec<Source>) -> Vec<Source> {
        if documents.len() > MAX_DOCUMENTS_JUDGED {
            let ranked = self.finder.pool(&documents).by_keywords(self.case.text(), usize::MAX);
            documents.sort_by_cached_key(|source| {
                ranked.iter().position(|excerpt| excerpt.source.id == source.id).unwrap_or(usize::MAX)
            });
            for source in documents.split_off(MAX_DOCUMENTS_JUDGED) {
                self.leave_out(
                    &source,
                    format!("{MAX_DOCUMENTS_JUDGED} other documents are closer to the claim."),
                );
            }
        }
        documents
    }

    fn was_added_later(&self, source: &Source) -> bool {
        let adds_it = |correction: &Correction| matches!(correction, Correction::AddSource(added) if *added == source.document);
        self.journal.read(|report| report.decisions.iter().any(|decision| adds_it(&decision.correction)))
    }
}

fn cautions_of(obstacle: Option<Failure>) -> Vec<Caution> {
    obstacle.into_iter().map(|failure| Caution::SearchFailed(failure.cause)).collect()
}

impl<'a> Rounds<'a> {
    fn new(with: &'a Researcher<'a>) -> Self {
        Self {
            with,
            case: with.case.clone(),
            takes_wording_from_pages: false,
            searcher: Searcher::new(with),
            tried: Vec::new(),
            kept: Vec::new(),
            set_aside: Vec::new(),
            stops_when_settled: false,
            is_settled: false,
        }
    }

    fn researcher(&self) -> Researcher<'_> {
        let case = &self.case;
        Researcher { case, weigher: Weigher { case, ..self.with.weigher }, ..*self.with }
    }

    fn tidy_claim(&mut self, new_pages: &[Source]) {
        let earlier = self.with.journal.judged_sources(|_| true);
        let documents = Vec::from_iter(earlier.iter().chain(new_pages).map(|source| &*source.document));
        let framing =
            self.case.tidied(&Reference { documents: &documents, suggestions: &self.searcher.suggestions });
        if framing != self.case.framing {
            self.with.journal.emit(Event::Framed(framing.clone()));
            self.case.framing = framing;
        }
    }

    /// Takes up the fates that the report holds, but for those of sources that are to be judged `again`.
    fn restore(&mut self, again: &[Source]) {
        let journal = self.with.journal;
        for source in journal.standing_sources(|source| again.iter().all(|other| other.id != source.id)) {
            let Some(appraisal) = journal.read(|report| report.appraisals.get(&source.id).cloned()) else {
                continue;
            };
            self.searcher.pass_over(&source);
            let held = |id| Some(Held { id, excerpt: journal.excerpt_of(id)? });
            match appraisal.fate {
                Fate::Settles | Fate::Helps => {
                    self.kept.push(appraisal.passages.into_iter().filter_map(held).collect())
                }
                Fate::SetAside => self.set_aside.push((source, 0)),
                Fate::Irrelevant => {}
            }
        }
        self.set_aside.iter_mut().for_each(|(_, then)| *then = self.kept.len());
    }

    /// The evidence, with the pages kept since there were `found` first.
    async fn finish(&mut self, found: usize) -> Result<Vec<Held>, Failure> {
        let asked_for = found..self.kept.len();
        self.read_again().await?;
        self.put_most_needed_first(asked_for);
        Ok(self.held())
    }

    async fn search_until_enough(
        &mut self,
        documents: Vec<Source>,
        queries: Vec<String>,
    ) -> Result<(), Failure> {
        let (with, budget) = (self.with, self.with.options.preferences.queries);
        if self.searcher.can_search() {
            with.journal.note(Agent::InitialQuery, format!("Searching for “{}”.", queries.join("” and “")));
        }
        self.stops_when_settled = with.agents.asker.is_some() && !with.options.ablations.as_published;
        let mut newly_kept = self.round(documents, queries).await?;
        while self.tried.len() < budget && self.searcher.can_search() && !self.may_stop() {
            if newly_kept > 0 && self.is_enough().await? {
                break;
            }
            let width = if with.options.ablations.as_published { 1 } else { QUERIES_PER_ROUND };
            let queries = self.next_queries(width.min(budget - self.tried.len())).await?;
            if queries.is_empty() {
                break;
            }
            newly_kept = self.round(Vec::new(), queries).await?;
        }
        if self.may_stop() {
            let note = "Enough to go on. A page settles it, and the search against it has been seen.";
            with.journal.note(Agent::Sufficiency, note);
        }
        self.stops_when_settled = false;
        Ok(())
    }

    async fn follow_the_person(&mut self, added: &[Source]) -> Result<(), Failure> {
        for decision in self.with.journal.read(|report| report.decisions.clone()) {
            match decision.correction {
                Correction::AddSource(document) => {
                    let source = added.iter().find(|source| source.document == document);
                    self.round(source.into_iter().cloned().collect(), Vec::new()).await?
                }
                Correction::SearchFurther { query } if !self.searcher.can_search() => {
                    return Err(self.searcher.obstacle().unwrap_or_else(|| no_search_for(&query)));
                }
                Correction::SearchFurther { query } => self.round(Vec::new(), vec![query]).await?,
                _ => 0,
            };
        }
        Ok(())
    }

    /// Returns how many pages were kept.
    async fn round(&mut self, mut pages: Vec<Source>, queries: Vec<String>) -> Result<usize, Failure> {
        let mut results = Results::default();
        if self.searcher.can_search() && !queries.is_empty() {
            results = self.searcher.find(&queries).await?;
            self.tried.extend(queries);
        }
        let per_query = self.with.options.preferences.results;
        let first = if self.stops_when_settled { 1 } else { per_query };
        pages.extend(self.searcher.read(&mut results, first).await);
        let mut kept = self.take_in(pages).await?;
        if first < per_query && !self.may_stop() {
            let pages = self.searcher.read(&mut results, per_query - first).await;
            kept += self.take_in(pages).await?;
        }
        Ok(kept)
    }

    /// The second query is the one against the claim, and the best page of each query has been read.
    fn may_stop(&self) -> bool {
        self.stops_when_settled && self.is_settled && self.tried.len() > 1
    }

    async fn take_in(&mut self, pages: Vec<Source>) -> Result<usize, Failure> {
        if self.takes_wording_from_pages && !pages.is_empty() {
            self.tidy_claim(&pages);
        }
        if self.kept.is_empty() && !pages.is_empty() {
            self.researcher().show_first_passages(&pages);
        }
        self.judge(pages, false).await
    }

    async fn judge(&mut self, pages: Vec<Source>, second_reading: bool) -> Result<usize, Failure> {
        let (with, held, queries) = (&self.researcher(), self.held(), self.tried.join(" "));
        let fates = all(pages.iter().map(async |source| {
            let mut judged = judge_page(with, source, &held, &queries).await?;
            if second_reading && judged.fate == Fate::SetAside {
                judged.fate = Fate::Irrelevant;
            }
            let (source, fate, reason) = (source.id, judged.fate, shorten(&judged.reason, 400));
            let passages = judged.passages.iter().map(|held| held.id).collect();
            with.journal.step(Step::Judged { source, fate, passages, reason, second_reading });
            Ok(judged)
        }));
        let (fates, before) = (fates.await?, self.kept.len());
        for (source, judged) in pages.into_iter().zip(fates) {
            self.is_settled |= judged.fate == Fate::Settles;
            match judged.fate {
                Fate::Settles | Fate::Helps => self.kept.push(judged.passages),
                Fate::SetAside => self.set_aside.push((source, before)),
                Fate::Irrelevant => {}
            }
        }
        self.with.journal.list_evidence(self.held().iter().map(|held| &held.excerpt));
        Ok(self.kept.len() - before)
    }

    /// Only evidence that came after a page was set aside can explain it.
    async fn read_again(&mut self) -> Result<usize, Failure> {
        let kept = self.kept.len();
        let pages = self.set_aside.drain(..).filter(|(_, then)| *then < kept).map(|(page, _)| page).collect();
        self.judge(pages, true).await
    }

    async fn is_enough(&self) -> Result<bool, Failure> {
        let (with, case) = (self.researcher(), &self.case);
        let answer =
            match with.agents.consult(Agent::Sufficiency, &Sufficiency { case, held: &self.held() }).await? {
                Some(answer) => answer,
                None => {
                    let proposal = with.weigher.propose_from(&with.journal.kept_sources()).await?;
                    sufficiency::on_device(&with.journal.read(|report| settle(case, &proposal, report)))
                }
            };
        let decision = if answer.enough { "Enough to go on." } else { "Not enough yet." };
        with.journal.note(Agent::Sufficiency, format!("{decision} {}", shorten(&answer.reason, 400)));
        Ok(answer.enough)
    }

    async fn next_queries(&self, wanted: usize) -> Result<Vec<String>, Failure> {
        let (with, case, tried) = (self.with, &self.case, &self.tried);
        let question = AdditionalQuery { case, held: &self.held(), tried, wanted };
        let answer = with.agents.consult(Agent::AdditionalQuery, &question).await?;
        let mut answer = answer.unwrap_or_else(|| additional_query::on_device(case, tried));
        answer.queries.truncate(wanted);
        if !answer.queries.is_empty() {
            let (missing, queries) = (shorten(&answer.missing, 400), answer.queries.join("” and “"));
            with.journal
                .note(Agent::AdditionalQuery, format!("Searching for “{queries}”. Missing: {missing}"));
        }
        Ok(answer.queries)
    }

    /// A small context may have no room for the last pages. Those that the person `asked_for` come first, then
    /// those closest to the claim, and copies last.
    fn put_most_needed_first(&mut self, asked_for: Range<usize>) {
        let excerpts: Vec<_> = self.held().into_iter().map(|held| held.excerpt).collect();
        let ranked = Pool::new(excerpts).by_keywords(self.case.text(), usize::MAX);
        let mut pages = Vec::from_iter(self.kept.drain(..).enumerate());
        pages.sort_by_cached_key(|(at, page)| {
            let is_copy = page.iter().any(|held| held.excerpt.source.copy_of.is_some());
            let rank = ranked.iter().position(|excerpt| page.iter().any(|held| held.excerpt == *excerpt));
            (!asked_for.contains(at), is_copy, rank.unwrap_or(usize::MAX))
        });
        self.kept.extend(pages.into_iter().map(|(_, page)| page));
    }

    fn held(&self) -> Vec<Held> {
        let deepest = self.kept.iter().map(Vec::len).max().unwrap_or(0);
        (0..deepest)
            .flat_map(|rank| self.kept.iter().filter_map(move |page| page.get(rank)))
            .cloned()
            .collect()
    }
}

fn no_search_for(query: &str) -> Failure {
    Failure::new(
        FailureKind::BadInput,
        format!("No search service is on, so “{query}” could not be searched."),
        "Turn one on and press Retry, or undo the search.",
    )
}
