//! Audits a text that someone else wrote against the sources that it cites. Its words are never changed.

mod references;

use std::collections::HashSet;

use references::{Library, Target};
use sourcebound_ports::{Failure, FailureKind, PageReader};
use sourcebound_report::{Change, Citation, Event, Remark, Role, Section, Sentence, Source, Stage};
use sourcebound_text::{CitedSentence, CitedText, Marker, read_cited};

use crate::{
    Excerpt, Pool, assessment::assessment_of, citations::Audit, finder::Finder, journal::Journal,
    sentence_auditor::SentenceAuditor, spot::is_checkworthy,
};

pub struct TextAuditor<'a> {
    pub journal: &'a Journal,
    pub auditor: &'a SentenceAuditor,
    pub finder: &'a Finder,
}

impl TextAuditor<'_> {
    pub async fn audit(
        &self,
        text: &str,
        background_links: bool,
        pages: &dyn PageReader,
    ) -> Result<(), Failure> {
        let cited = read_cited(text);
        if cited.sentences.is_empty() {
            let next_step = "Paste the text as well as its sources.";
            return Err(Failure::new(FailureKind::BadInput, "The text has no sentence to audit.", next_step));
        }
        // A text that a person has worked on is still there when the audit goes on.
        if self.journal.read(|report| report.article.is_empty()) {
            self.journal.emit(Event::Drafted(cited.sentences.iter().map(draft_of).collect()));
        }
        let mut library = Library::new(self.journal, &cited);
        self.journal.stage(Stage::Research, library.fetch(pages)).await?;
        self.audit_pending(&cited, &library, background_links).await
    }

    /// Audits the sentences whose words or sources have changed, and fetches nothing.
    pub async fn catch_up(&self, text: &str, background_links: bool) -> Result<(), Failure> {
        let cited = read_cited(text);
        self.audit_pending(&cited, &Library::new(self.journal, &cited), background_links).await
    }

    async fn audit_pending(
        &self,
        cited: &CitedText,
        library: &Library<'_>,
        background_links: bool,
    ) -> Result<(), Failure> {
        let pool = self.finder.pool(&self.journal.standing_sources(|_| !background_links));
        let mut facts = self.journal.read(|report| report.article.clone());
        facts.retain(|sentence| sentence.role == Role::Fact);
        let pending = facts.into_iter().filter_map(|sentence| {
            let original = sentence.replaces.as_ref().unwrap_or(&sentence.text);
            // Another release may have cut the text into other sentences.
            let as_read = cited.sentences.get(sentence.id.0).filter(|as_read| as_read.text == *original);
            self.pending(sentence, as_read.map(|as_read| &as_read.markers[..]), library)
        });
        let audit = async |(sentence, sources)| match sources {
            Some(sources) => self.audit_against(sentence, sources).await,
            None => self.audit_uncited(sentence, &pool).await,
        };
        self.journal.stage(Stage::Audit, self.auditor.in_turn(pending, audit)).await?;
        self.list_evidence();
        Ok(())
    }

    /// The sentence with its sources, if it cites any, unless its result still holds.
    fn pending(
        &self,
        before: Sentence,
        markers: Option<&[Marker]>,
        library: &Library<'_>,
    ) -> Option<(Sentence, Option<Vec<Source>>)> {
        if markers.is_some_and(<[Marker]>::is_empty) {
            return (!before.remarks.contains(&Remark::Uncited)).then_some((before, None));
        }
        let found = before.citations.iter().filter(|citation| !citation.attached_by_person);
        let cited: Vec<Source> =
            found.filter_map(|citation| Some(self.journal.excerpt_of(citation.passage)?.source)).collect();
        let (mut sources, mut remarks) = (Vec::<Source>::new(), Vec::new());
        let mut is_any_unread = markers.is_none();
        for marker in markers.unwrap_or_default() {
            match library.target_of(marker) {
                Target::Source(source) => sources.push(source),
                Target::Missing(remark) => remarks.push(remark),
                Target::Unread => is_any_unread = true,
            }
        }
        // An address that led elsewhere is known only by the citation that it gave.
        if is_any_unread {
            sources.extend(
                cited.iter().filter(|source| source.found_by.is_some() || markers.is_none()).cloned(),
            );
            let is_kept = |remark: &&Remark| {
                markers.is_none() || matches!(remark, Remark::SourceUnread(_) | Remark::SourceRejected)
            };
            remarks.extend(
                before
                    .remarks
                    .iter()
                    .filter(is_kept)
                    .filter(|kept| !remarks.contains(kept))
                    .cloned()
                    .collect::<Vec<_>>(),
            );
        }
        let mut seen = HashSet::new();
        sources.retain(|source| seen.insert(source.id));
        let is_audited = before.assessment.is_some() || (sources.is_empty() && before.citations.is_empty());
        let is_unchanged =
            seen == cited.iter().map(|source| source.id).collect() && remarks == before.remarks;
        (!is_audited || !is_unchanged).then_some((Sentence { remarks, ..before }, Some(sources)))
    }

    /// Each source is searched whole, and a passage that a person attached is read as it is. With nothing to read,
    /// the sentence stays not audited.
    async fn audit_against(&self, mut sentence: Sentence, sources: Vec<Source>) -> Result<Sentence, Failure> {
        sentence.citations.retain(|citation| citation.attached_by_person);
        let attached = self.journal.cited_by(&sentence);
        let evidence: Vec<Excerpt> =
            sources.into_iter().map(Excerpt::whole).chain(attached.clone()).collect();
        (sentence.citations, sentence.assessment) = (Vec::new(), None);
        if evidence.is_empty() {
            return Ok(sentence);
        }
        let Audit { judgement, citations, .. } =
            self.auditor.citations.judge(&sentence.text, &evidence).await?;
        let searched = evidence.len() - attached.len();
        for (at, cited) in citations.into_iter().enumerate() {
            let mut excerpt = cited.excerpt.at(cited.quote.clone());
            if at < searched && cited.judgement.quotes.is_empty() {
                let closest =
                    self.finder.pool(std::slice::from_ref(&excerpt.source)).shortlist(&sentence.text, 1);
                excerpt = closest.into_iter().next().unwrap_or(excerpt);
            }
            let citation = if at < searched {
                Citation::from(&self.journal.passage_of(&excerpt))
            } else {
                let passage = self.journal.passage_of(&cited.excerpt).id;
                Citation { attached_by_person: true, ..Citation::new(passage, cited.quote) }
            };
            sentence.citations.retain(|earlier| earlier.passage != citation.passage);
            sentence
                .citations
                .push(Citation { assessment: Some(assessment_of(&cited.judgement)), ..citation });
        }
        Ok(Sentence { assessment: Some(assessment_of(&judgement)), ..sentence })
    }

    async fn audit_uncited(&self, mut sentence: Sentence, pool: &Pool) -> Result<Sentence, Failure> {
        sentence.remarks.retain(|remark| *remark != Remark::SourceRejected);
        sentence.remarks.push(Remark::Uncited);
        sentence.changes.retain(|change| !matches!(change, Change::Added(_)));
        if pool.excerpts().is_empty() && sentence.citations.is_empty() {
            return Ok(sentence);
        }
        let mut sentence = self.auditor.audit(sentence, Some(pool)).await?;
        // "Here is a summary:" needs no source.
        if sentence.citations.is_empty() && !is_checkworthy(&sentence.text) {
            sentence.assessment = None;
        }
        Ok(sentence)
    }

    fn list_evidence(&self) {
        let article = self.journal.read(|report| report.article.clone());
        let mut seen = HashSet::new();
        let cited = article.iter().flat_map(|sentence| &sentence.citations).map(|citation| citation.passage);
        self.journal.emit(Event::EvidenceListed(cited.filter(|id| seen.insert(*id)).collect()));
    }
}

fn draft_of(cited: &CitedSentence) -> Sentence {
    let role = if cited.is_heading && cited.markers.is_empty() { Role::Heading } else { Role::Fact };
    Sentence { starts_paragraph: cited.starts_paragraph, ..Sentence::new(Section::Body, role, &cited.text) }
}
