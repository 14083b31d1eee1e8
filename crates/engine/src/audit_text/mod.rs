//! Audits a text that someone else wrote against the sources that it cites. Its words are never changed.

mod references;

use references::{Library, Target};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{Change, Citation, Event, Role, Section, Sentence, SentenceId, Source, Stage};
use sourcebound_text::{CitedSentence, read_cited};

use crate::{
    Excerpt, Pool,
    citations::Audit,
    run::Run,
    spot::is_checkworthy,
    writing::{audit_in_turn, audit_sentence},
};

const UNCITED: &str = "The text cites no source for this.";

pub async fn audit(run: &Run, text: &str, background_links: bool) -> Result<(), Failure> {
    if run.journal.read(|report| report.has_edited_article()) {
        return audit_all_again(run).await;
    }
    let cited = read_cited(text);
    if cited.sentences.is_empty() {
        let next_step = "Paste the text as well as its sources.";
        return Err(Failure::new(FailureKind::BadInput, "The text has no sentence to audit.", next_step));
    }
    let drafts: Vec<Sentence> = cited.sentences.iter().enumerate().map(draft_of).collect();
    run.journal.emit(Event::Drafted(drafts.clone()));
    let library = run.stage(Stage::Research, Library::gather(run, &cited)).await?;
    let pool = run.pool(&run.standing_sources(|_| !background_links));
    let facts = drafts.into_iter().zip(&cited.sentences).filter(|(draft, _)| draft.role == Role::Fact);
    let audit_one = async |(mut sentence, cited): (Sentence, &CitedSentence)| {
        let mut sources: Vec<Source> = Vec::new();
        for marker in &cited.markers {
            match library.target_of(marker) {
                Target::Source(source) if sources.iter().any(|known| known.id == source.id) => {}
                Target::Source(source) => sources.push(source),
                Target::Missing(remark) => sentence.remarks.push(remark),
            }
        }
        if cited.markers.is_empty() {
            return audit_uncited(run, sentence, &pool).await;
        }
        audit_against(run, sentence, sources).await
    };
    run.stage(Stage::Audit, audit_in_turn(run, facts, audit_one)).await?;
    list_evidence(run);
    Ok(())
}

pub async fn audit_all_again(run: &Run) -> Result<(), Failure> {
    let mut facts = run.journal.read(|report| report.article.clone());
    facts.retain(|sentence| sentence.role == Role::Fact);
    run.stage(Stage::Audit, audit_in_turn(run, facts, async |sentence| audit_again(run, sentence).await))
        .await
}

/// An edit may have moved the sentence's support elsewhere in the sources that it cites.
pub async fn audit_again(run: &Run, mut sentence: Sentence) -> Result<Sentence, Failure> {
    let mut sources: Vec<Source> =
        run.journal.cited_by(&sentence).into_iter().map(|cited| cited.source).collect();
    sources.dedup_by_key(|source| source.id);
    if sources.is_empty() && !sentence.citations.is_empty() {
        sentence.remarks.push("Its source was rejected.".into());
    } else if sources.is_empty() && sentence.remarks.iter().all(|remark| remark == UNCITED) {
        sentence.remarks.clear();
        return audit_uncited(run, sentence, &run.pool(&run.standing_sources(|_| true))).await;
    }
    audit_against(run, sentence, sources).await
}

fn draft_of((index, cited): (usize, &CitedSentence)) -> Sentence {
    let role = if cited.is_heading && cited.markers.is_empty() { Role::Heading } else { Role::Fact };
    Sentence {
        id: SentenceId(index),
        starts_paragraph: cited.starts_paragraph,
        ..Sentence::new(Section::Body, role, &cited.text)
    }
}

/// Each source is searched whole. With none that could be read, the sentence stays not audited.
async fn audit_against(run: &Run, mut sentence: Sentence, sources: Vec<Source>) -> Result<Sentence, Failure> {
    (sentence.citations, sentence.judgement) = (Vec::new(), None);
    if sources.is_empty() {
        return Ok(sentence);
    }
    let wholes: Vec<Excerpt> = sources.into_iter().map(Excerpt::whole).collect();
    let Audit { judgement, citations, .. } = run.auditor.judge(&sentence.text, &wholes).await?;
    for cited in citations {
        let mut excerpt = cited.excerpt.at(cited.quote);
        if cited.judgement.quotes.is_empty() {
            let closest = run.pool(std::slice::from_ref(&excerpt.source)).shortlist(&sentence.text, 1);
            excerpt = closest.into_iter().next().unwrap_or(excerpt);
        }
        let citation = Citation::from(&run.journal.passage_of(&excerpt));
        sentence.citations.push(Citation { judgement: Some(cited.judgement), ..citation });
    }
    Ok(Sentence { judgement: Some(judgement), ..sentence })
}

async fn audit_uncited(run: &Run, mut sentence: Sentence, pool: &Pool) -> Result<Sentence, Failure> {
    sentence.remarks.push(UNCITED.into());
    sentence.changes.retain(|change| !matches!(change, Change::Added(_)));
    if pool.excerpts().is_empty() {
        return Ok(sentence);
    }
    let mut sentence = audit_sentence(run, sentence, Some(pool)).await?;
    // "Here is a summary:" needs no source.
    if sentence.citations.is_empty() && !is_checkworthy(&sentence.text) {
        sentence.judgement = None;
    }
    Ok(sentence)
}

fn list_evidence(run: &Run) {
    let article = run.journal.read(|report| report.article.clone());
    let mut seen = std::collections::HashSet::new();
    let cited = article.iter().flat_map(|sentence| &sentence.citations).map(|citation| citation.passage);
    run.journal.emit(Event::EvidenceListed(cited.filter(|id| seen.insert(*id)).collect()));
}
