//! Research, after EMULATE: seven agents, each with one small decision.

mod additional_query;
mod classifier;
mod helpfulness;
mod initial_query;
mod keywords;
mod page_review;
mod rewording;
mod rounds;
mod search_rank;
mod searching;
mod self_contained;
mod sufficiency;
mod sum_reply;

use std::rc::Rc;

pub use classifier::classify;
use page_review::PageReview;
use sourcebound_ports::{Failure, Search};
use sourcebound_report::{Caution, Event, Framing, Source, Step};
use sourcebound_text::{one_line, shorten};

use crate::{
    Options, ask::Agents, case::Case, finder::Finder, held::Held, journal::Journal, sources::Admission,
    verdict::Weigher,
};

const FIRST_PASSAGES: usize = 5;
const MAX_QUERY_CHARS: usize = 300;

#[derive(Clone, Copy)]
pub struct Researcher<'a> {
    pub case: &'a Case,
    pub journal: &'a Journal,
    pub agents: &'a Agents,
    pub finder: &'a Finder,
    /// Without a language model, research stops once there is a headline.
    pub weigher: Weigher<'a>,
    pub searches: &'a [Rc<dyn Search>],
    pub options: &'a Options,
}

#[derive(Default)]
pub struct Gathered {
    /// Each source's best passage comes before any source's second.
    pub held: Vec<Held>,
    pub circumstances: Vec<Caution>,
    /// Every search was answered, and nothing in the answers bears on the claim.
    pub found_no_record: bool,
}

impl Researcher<'_> {
    /// Words the claim for checking, and gives the first queries.
    pub async fn frame(&self) -> Result<(Framing, Vec<String>), Failure> {
        let case = self.case;
        let mut opening = match &self.agents.asker {
            Some(asker) => asker.ask(&initial_query::InitialQuery(case)).await?,
            None => initial_query::on_device(case),
        };
        if self.options.ablations.as_published {
            opening.framing = Framing { parts: vec![case.text().to_owned()], ..case.framing.clone() };
            opening.queries.truncate(1);
        } else {
            if self.agents.asker.is_some() {
                opening.framing = self.faithful_part_of(opening.framing).await?;
            }
            opening.queries.splice(..0, case.quotation().map(|said| format!("\"{said}\"")));
        }
        self.journal.emit(Event::Framed(opening.framing.clone()));
        let mut queries = fresh_queries(opening.queries, &[]);
        queries.truncate(self.options.preferences.queries);
        Ok((opening.framing, queries))
    }

    /// Those of the user's documents that may be evidence.
    pub fn admit(&self, mut documents: Vec<Source>) -> Vec<Source> {
        documents.retain(|source| {
            self.admission()
                .refuse_document(&source.document)
                .map(|reason| self.leave_out(source, reason))
                .is_none()
        });
        documents
    }

    /// Found by keyword, so that they show before any model has loaded.
    pub fn show_first_passages(&self, sources: &[Source]) {
        self.journal.list_evidence(&self.finder.pool(sources).by_keywords(self.case.text(), FIRST_PASSAGES));
    }

    fn admission(&self) -> Admission<'_> {
        Admission { claim: &self.case.claim, preferences: &self.options.preferences }
    }

    fn leave_out(&self, source: &Source, reason: String) {
        self.journal.step(Step::LeftOut { title: source.name(), url: source.document.url.clone(), reason });
    }
}

/// The queries that say something and have not been tried.
fn fresh_queries(queries: impl IntoIterator<Item = String>, tried: &[String]) -> Vec<String> {
    let mut fresh: Vec<String> = Vec::new();
    for query in queries {
        let query = shorten(&one_line(&query), MAX_QUERY_CHARS);
        let is_known = tried.iter().chain(&fresh).any(|known| known.to_lowercase() == query.to_lowercase());
        if query.contains(char::is_alphanumeric) && !is_known {
            fresh.push(query);
        }
    }
    fresh
}
