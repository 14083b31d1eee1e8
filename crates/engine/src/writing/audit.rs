//! Stage 5: the auditor goes over each sentence, and its changes are recorded.

use futures::{StreamExt, TryStreamExt, stream};
use sourcebound_audit::Support;
use sourcebound_ports::Failure;
use sourcebound_report::{Change, Citation, Event, PassageId, Role, Sentence};

use crate::{
    Pool,
    citations::{Audit, Cited},
    run::Run,
};

/// Enough to keep every worker busy, and few enough that results still arrive from the top down.
const SENTENCES_AT_ONCE: usize = 4;

/// Audits each factual sentence. With a pool its citations are mended too, unless a person chose them.
pub async fn audit_article(run: &Run, pool: Option<&Pool>) -> Result<(), Failure> {
    let mut facts = run.journal.read(|report| report.article.clone());
    facts.retain(|sentence| sentence.role == Role::Fact);
    audit_in_turn(run, facts, async |sentence| audit_sentence(run, sentence, pool).await).await
}

pub async fn audit_in_turn<T>(
    run: &Run,
    sentences: impl IntoIterator<Item = T>,
    audit: impl AsyncFn(T) -> Result<Sentence, Failure>,
) -> Result<(), Failure> {
    let audited = stream::iter(sentences).map(|sentence| audit(sentence)).buffered(SENTENCES_AT_ONCE);
    audited.map_ok(|sentence| run.journal.emit(Event::Audited(sentence))).try_collect().await
}

pub async fn audit_sentence(
    run: &Run,
    mut sentence: Sentence,
    pool: Option<&Pool>,
) -> Result<Sentence, Failure> {
    let cited = run.journal.cited_by(&sentence);
    let audit = match pool {
        Some(pool) => {
            let mut audit = run.auditor.repair(&sentence.text, &cited, pool).await?;
            if sentence.edited_by_person {
                audit.citations.append(&mut audit.removed);
            }
            audit
        }
        None => run.auditor.judge(&sentence.text, &cited).await?,
    };
    record(run, &mut sentence, audit);
    Ok(sentence)
}

fn record(run: &Run, sentence: &mut Sentence, audit: Audit) {
    let id_of = |cited: &Cited| run.journal.passage_of(&cited.excerpt).id;
    let drafted = std::mem::take(&mut sentence.citations);
    let drafted_as = |id: PassageId| drafted.iter().find(|citation| citation.passage == id);
    for cited in &audit.removed {
        let (id, support) = (id_of(cited), cited.judgement.support);
        sentence.changes.push(match support {
            Support::Supported | Support::Partial => Change::RemovedRedundant(id),
            _ => Change::RemovedUnsupported(id),
        });
        if support == Support::Contradicted {
            sentence.remarks.push(format!("“{}” seems to say otherwise.", cited.excerpt.source.name()));
        }
    }
    for cited in audit.citations {
        let passage = id_of(&cited);
        let quote = match drafted_as(passage) {
            // The auditor could not read it, so the words that were checked verbatim stay highlighted.
            Some(drafted) if cited.judgement.support == Support::Unaudited => drafted.quote.clone(),
            Some(_) => cited.quote,
            None => {
                sentence.changes.push(Change::Added(passage));
                cited.quote
            }
        };
        sentence.citations.push(Citation { passage, quote, judgement: Some(cited.judgement) });
    }
    sentence.judgement = Some(audit.judgement);
}
