//! The auditor goes over a report's sentences, and its changes are recorded. It is stage 5 of writing.

use std::rc::Rc;

use futures::{StreamExt, TryStreamExt, stream};
use sourcebound_audit::Support;
use sourcebound_ports::Failure;
use sourcebound_report::{Change, Citation, Event, PassageId, Remark, Role, Sentence};

use crate::{
    CitationAuditor, Pool,
    assessment::assessment_of,
    citations::{Audit, Cited},
    journal::Journal,
};

/// Enough to keep every worker busy, and few enough that results still arrive from the top down.
const SENTENCES_AT_ONCE: usize = 4;

pub struct SentenceAuditor {
    pub citations: CitationAuditor,
    pub journal: Rc<Journal>,
}

impl SentenceAuditor {
    /// Audits each factual sentence of the article that has no result yet.
    pub async fn audit_article(&self, pool: Option<&Pool>) -> Result<(), Failure> {
        let mut facts = self.journal.read(|report| report.article.clone());
        facts.retain(|sentence| sentence.role == Role::Fact && sentence.assessment.is_none());
        self.in_turn(facts, async |sentence| self.audit(sentence, pool).await).await
    }

    pub async fn in_turn<T>(
        &self,
        sentences: impl IntoIterator<Item = T>,
        audit: impl AsyncFn(T) -> Result<Sentence, Failure>,
    ) -> Result<(), Failure> {
        let audited = stream::iter(sentences).map(|sentence| audit(sentence)).buffered(SENTENCES_AT_ONCE);
        audited.map_ok(|sentence| self.journal.emit(Event::Audited(sentence))).try_collect().await
    }

    /// With a pool its citations are mended too, though none is taken from a sentence of a person's.
    pub async fn audit(&self, mut sentence: Sentence, pool: Option<&Pool>) -> Result<Sentence, Failure> {
        let cited = self.journal.cited_by(&sentence);
        let mut audit = match pool {
            Some(pool) => self.citations.repair(&sentence.text, &cited, pool).await?,
            None => self.citations.judge(&sentence.text, &cited).await?,
        };
        if sentence.edited_by_person {
            audit.citations.append(&mut audit.removed);
        }
        if audit.passed() {
            sentence.remarks.retain(|remark| *remark != Remark::SourceRejected);
        }
        self.record(&mut sentence, audit);
        Ok(sentence)
    }

    fn record(&self, sentence: &mut Sentence, audit: Audit) {
        let id_of = |cited: &Cited| self.journal.passage_of(&cited.excerpt).id;
        let drafted = std::mem::take(&mut sentence.citations);
        let drafted_as = |id: PassageId| drafted.iter().find(|citation| citation.passage == id);
        for cited in &audit.removed {
            let (id, support) = (id_of(cited), cited.judgement.support);
            sentence.changes.push(match support {
                Support::Supported | Support::Partial => Change::RemovedRedundant(id),
                _ => Change::RemovedUnsupported(id),
            });
            if support == Support::Contradicted {
                sentence.remarks.push(Remark::SaysOtherwise(cited.excerpt.source.name()));
            }
        }
        for cited in audit.citations {
            let passage = id_of(&cited);
            let citation = match drafted_as(passage) {
                // The auditor could not read it, so the words that were checked verbatim stay highlighted.
                Some(drafted) if cited.judgement.support == Support::Unaudited => drafted.clone(),
                Some(drafted) => Citation { quote: cited.quote, ..drafted.clone() },
                None => {
                    sentence.changes.push(Change::Added(passage));
                    Citation::new(passage, cited.quote)
                }
            };
            sentence
                .citations
                .push(Citation { assessment: Some(assessment_of(&cited.judgement)), ..citation });
        }
        sentence.assessment = Some(assessment_of(&audit.judgement));
    }
}
