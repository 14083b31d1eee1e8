//! The loop that runs the research agents, overlapping them wherever they are independent.

use std::{collections::BTreeSet, ops::Range};

use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{Agent, Correction, Event, Fate, Source, Step};
use sourcebound_text::shorten;

use super::{
    Held,
    additional_query::{self, AdditionalQuery},
    fresh_queries,
    initial_query::{self, InitialQuery},
    page_review::judge_page,
    searching::Searcher,
    sufficiency::{self, Sufficiency},
};
use crate::{
    Pool,
    case::Case,
    run::{Run, all},
    sources::Admission,
    verdict,
};

/// One query for the claim and one against it go out together.
const QUERIES_PER_ROUND: usize = 2;
/// Each costs two calls, so of a larger pile only those closest to the claim are judged.
const MAX_DOCUMENTS_JUDGED: usize = 12;
const FIRST_PASSAGES: usize = 5;
/// The cross-encoder gives this much only to a passage on the claim's own point.
const CLOSE: f32 = 3.0;

pub struct Gathered {
    /// Each source's best passage comes before any source's second.
    pub held: Vec<Held>,
    pub cautions: Vec<String>,
    /// Every search was answered, and nothing in the answers bears on the claim.
    pub found_no_record: bool,
}

struct Rounds<'a> {
    run: &'a Run,
    case: &'a Case,
    searcher: Searcher<'a>,
    tried: Vec<String>,
    /// The helpful passages of each page that was kept.
    kept: Vec<Vec<Held>>,
    /// Each with how many pages had been kept when it was read.
    set_aside: Vec<(Source, usize)>,
}

/// Words the claim for checking, and gives the first queries.
pub async fn frame(run: &Run, case: &mut Case) -> Result<Vec<String>, Failure> {
    let mut opening = match &run.asker {
        Some(asker) => asker.ask(&InitialQuery(case)).await?,
        None => initial_query::on_device(case),
    };
    if run.options.ablations.as_published {
        case.framing.parts = vec![case.framing.checking_as.clone()];
        opening.queries.truncate(1);
    } else {
        case.framing = opening.framing;
        opening.queries.splice(..0, case.quotation().map(|said| format!("\"{said}\"")));
    }
    run.journal.emit(Event::Framed(case.framing.clone()));
    let mut queries = fresh_queries(opening.queries, &[]);
    queries.truncate(run.options.preferences.queries);
    Ok(queries)
}

/// The user's documents that may be evidence. Their passages show at once, found by keyword.
pub fn admitted_documents(run: &Run, case: &Case) -> Vec<Source> {
    let admission = Admission { claim: &case.claim, preferences: &run.options.preferences };
    let mut documents = run.given_sources();
    documents.retain(|source| {
        admission.refuse_document(&source.document).map(|reason| leave_out(run, source, reason)).is_none()
    });
    run.journal.list_evidence(&run.pool(&documents).by_keywords(case.text(), FIRST_PASSAGES));
    documents
}

pub async fn research(
    run: &Run,
    case: &Case,
    documents: Vec<Source>,
    queries: Vec<String>,
) -> Result<Gathered, Failure> {
    let searcher = Searcher::new(run, case);
    let has_documents = !documents.is_empty();
    let mut rounds =
        Rounds { run, case, searcher, tried: Vec::new(), kept: Vec::new(), set_aside: Vec::new() };
    // What the person added later comes last, so that the rounds before it are recalled and cost nothing.
    let (added, first): (Vec<_>, Vec<_>) =
        documents.into_iter().partition(|source| was_added_later(run, source));
    rounds.search_until_enough(closest(run, case, first), queries).await?;
    let found = rounds.kept.len();
    rounds.follow_the_person(&added).await?;
    let asked_for = found..rounds.kept.len();
    rounds.read_again().await?;
    rounds.put_most_needed_first(asked_for);

    let (held, obstacle) = (rounds.held(), rounds.searcher.obstacle());
    let is_overlooked = held.is_empty() && run.asker.is_some() && keep_overlooked(run, case).await?;
    let found_no_record = held.is_empty() && !is_overlooked && obstacle.is_none() && !rounds.tried.is_empty();
    match obstacle {
        // Without a key nothing is ruled, so the user's documents can be shown for what they are.
        Some(failure) if held.is_empty() && (run.asker.is_some() || !has_documents) => Err(failure),
        Some(failure) => {
            let caution = format!("{} The check went on with the other sources.", failure.cause);
            Ok(Gathered { held, cautions: vec![caution], found_no_record })
        }
        None => Ok(Gathered { held, cautions: Vec::new(), found_no_record }),
    }
}

impl Rounds<'_> {
    async fn search_until_enough(
        &mut self,
        documents: Vec<Source>,
        queries: Vec<String>,
    ) -> Result<(), Failure> {
        let (run, budget) = (self.run, self.run.options.preferences.queries);
        if self.searcher.can_search() {
            run.journal.note(Agent::InitialQuery, format!("Searching for “{}”.", queries.join("” and “")));
        }
        let mut newly_kept = self.round(documents, queries).await?;
        while self.tried.len() < budget && self.searcher.can_search() {
            if newly_kept > 0 && self.is_enough().await? {
                break;
            }
            let width = if run.options.ablations.as_published { 1 } else { QUERIES_PER_ROUND };
            let queries = self.next_queries(width.min(budget - self.tried.len())).await?;
            if queries.is_empty() {
                break;
            }
            newly_kept = self.round(Vec::new(), queries).await?;
        }
        Ok(())
    }

    async fn follow_the_person(&mut self, added: &[Source]) -> Result<(), Failure> {
        for decision in self.run.journal.read(|report| report.decisions.clone()) {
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
        if self.searcher.can_search() && !queries.is_empty() {
            pages.extend(self.searcher.find(&queries).await?);
            self.tried.extend(queries);
        }
        if self.kept.is_empty() && !pages.is_empty() {
            self.run
                .journal
                .list_evidence(&self.run.pool(&pages).by_keywords(self.case.text(), FIRST_PASSAGES));
        }
        self.judge(pages, false).await
    }

    async fn judge(&mut self, pages: Vec<Source>, second_reading: bool) -> Result<usize, Failure> {
        let (run, case, held, queries) = (self.run, self.case, self.held(), self.tried.join(" "));
        let fates = all(pages.iter().map(async |source| {
            let mut judged = judge_page(run, case, source, &held, &queries).await?;
            if second_reading && judged.fate == Fate::SetAside {
                judged.fate = Fate::Irrelevant;
            }
            let (source, fate, reason) = (source.id, judged.fate, shorten(&judged.reason, 400));
            run.journal.step(Step::Judged { source, fate, reason, second_reading });
            Ok(judged)
        }));
        let (fates, before) = (fates.await?, self.kept.len());
        for (source, judged) in pages.into_iter().zip(fates) {
            match judged.fate {
                Fate::Settles | Fate::Helps => self.kept.push(judged.passages),
                Fate::SetAside => self.set_aside.push((source, before)),
                Fate::Irrelevant => {}
            }
        }
        run.journal.list_evidence(self.held().iter().map(|held| &held.excerpt));
        Ok(self.kept.len() - before)
    }

    /// Only evidence that came after a page was set aside can explain it.
    async fn read_again(&mut self) -> Result<usize, Failure> {
        let kept = self.kept.len();
        let pages = self.set_aside.drain(..).filter(|(_, then)| *then < kept).map(|(page, _)| page).collect();
        self.judge(pages, true).await
    }

    async fn is_enough(&self) -> Result<bool, Failure> {
        let (run, case) = (self.run, self.case);
        let answer = match run.consult(Agent::Sufficiency, &Sufficiency { case, held: &self.held() }).await? {
            Some(answer) => answer,
            None => sufficiency::on_device(&verdict::headline(run, case, &run.kept_sources()).await?),
        };
        let decision = if answer.enough { "Enough to go on." } else { "Not enough yet." };
        run.journal.note(Agent::Sufficiency, format!("{decision} {}", shorten(&answer.reason, 400)));
        Ok(answer.enough)
    }

    async fn next_queries(&self, wanted: usize) -> Result<Vec<String>, Failure> {
        let (run, case, tried) = (self.run, self.case, &self.tried);
        let question = AdditionalQuery { case, held: &self.held(), tried, wanted };
        let answer = run.consult(Agent::AdditionalQuery, &question).await?;
        let mut answer = answer.unwrap_or_else(|| additional_query::on_device(case, tried));
        answer.queries.truncate(wanted);
        if !answer.queries.is_empty() {
            let (missing, queries) = (shorten(&answer.missing, 400), answer.queries.join("” and “"));
            run.journal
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

/// A weak model may drop every page. Those that the cross-encoder finds close are then quoted for the reader,
/// though nothing is ruled on them.
async fn keep_overlooked(run: &Run, case: &Case) -> Result<bool, Failure> {
    let ranked = run.retrieve(case, &run.judged_sources(|_| true)).await?;
    let close = ranked.iter().filter(|ranked| ranked.relevance >= Some(CLOSE));
    let sources = BTreeSet::from_iter(close.map(|ranked| ranked.excerpt.source.id));
    for &source in &sources {
        let reason = "The model kept no page, but this one has a passage close to the claim.".into();
        run.journal.step(Step::Judged { source, fate: Fate::Helps, reason, second_reading: true });
    }
    Ok(!sources.is_empty())
}

fn closest(run: &Run, case: &Case, mut documents: Vec<Source>) -> Vec<Source> {
    if documents.len() > MAX_DOCUMENTS_JUDGED {
        let ranked = run.pool(&documents).by_keywords(case.text(), usize::MAX);
        documents.sort_by_cached_key(|source| {
            ranked.iter().position(|excerpt| excerpt.source.id == source.id).unwrap_or(usize::MAX)
        });
        for source in documents.split_off(MAX_DOCUMENTS_JUDGED) {
            leave_out(
                run,
                &source,
                format!("{MAX_DOCUMENTS_JUDGED} other documents are closer to the claim."),
            );
        }
    }
    documents
}

fn was_added_later(run: &Run, source: &Source) -> bool {
    let adds_it = |correction: &Correction| matches!(correction, Correction::AddSource(added) if *added == source.document);
    run.journal.read(|report| report.decisions.iter().any(|decision| adds_it(&decision.correction)))
}

fn leave_out(run: &Run, source: &Source, reason: String) {
    run.journal.step(Step::LeftOut { title: source.name(), url: source.document.url.clone(), reason });
}

fn no_search_for(query: &str) -> Failure {
    Failure::new(
        FailureKind::BadInput,
        format!("No search service is on, so “{query}” could not be searched."),
        "Turn one on and press Retry, or undo the search.",
    )
}
