//! A factual sentence that fails the audit is rewritten once from its passage, or gives way to the passage's own
//! words. Otherwise it stays marked.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use sourcebound_ports::{Failure, Tier};
use sourcebound_report::{Agent, Change, Citation, Event, Sentence, SentenceState};
use sourcebound_text::{find_quote, read_cited};

use super::{Author, Brief};
use crate::{
    Pool,
    ask::{Prompt, Question},
    held::Held,
    quoting::{as_quotation, unquote_inventions},
};

const MAX_REWRITES: usize = 6;

struct Rewriter<'a> {
    brief: &'a Brief<'a>,
    failed: Vec<Value>,
}

#[derive(Deserialize, JsonSchema)]
struct Reply {
    #[schemars(length(max = 6))]
    rewrites: Vec<Rewrite>,
}

#[derive(Deserialize, JsonSchema)]
struct Rewrite {
    number: usize,
    #[schemars(length(max = 320))]
    sentence: String,
    #[serde(default)]
    #[schemars(length(max = 240))]
    quote: String,
}

impl Question for Rewriter<'_> {
    type Reply = Reply;
    type Answer = Vec<Rewrite>;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "rewriter",
            tier: Tier::Strong,
            instructions: "An audit did not find each numbered sentence in its passages, for the faults given. \
                Rewrite it as one sentence on the same point, in the same language, that says only what they say \
                and stays close to their words. Keep their figures, hedges and attributions, and add no citation \
                marks. A passage's title and site show whose words it is. Under quote, copy exactly the words of a \
                passage that make the point. Skip a sentence whose passages do not touch its point."
                .into(),
            task: self.brief.case.brief(),
            material: self.failed.clone(),
            reply_tokens: 1_000,
        }
    }

    fn check(&self, reply: Reply) -> Result<Vec<Rewrite>, String> {
        Ok(reply.rewrites)
    }
}

/// All in one call.
pub async fn rewrite_failures(author: &Author<'_>, brief: &Brief<'_>, pool: &Pool) -> Result<(), Failure> {
    let mut failed = author.journal.read(|report| report.article.clone());
    failed.retain(|sentence| {
        sentence.state().is_failure() && !sentence.citations.is_empty() && !sentence.edited_by_person
    });
    failed.truncate(MAX_REWRITES);
    if failed.is_empty() {
        return Ok(());
    }
    let lines = (1..).zip(&failed).map(|(number, sentence)| {
        let cited = author.journal.cited_by(sentence);
        let passages =
            Vec::from_iter(cited.into_iter().map(|excerpt| Held::new(author.journal, excerpt).line()));
        let faults = faults_of(sentence);
        json!({ "number": number, "sentence": sentence.text, "faults": faults, "passages": passages })
    });
    let question = Rewriter { brief, failed: lines.collect() };
    let rewrites = author.agents.consult(Agent::Rewriter, &question).await?.unwrap_or_default();
    let mut mended = 0;
    for (number, sentence) in (1..).zip(&failed) {
        let Some(rewrite) = rewrites.iter().find(|rewrite| rewrite.number == number) else { continue };
        for attempt in
            [reworded(brief, sentence, rewrite), quoted(author, sentence, rewrite)].into_iter().flatten()
        {
            if author.journal.read(|report| report.article.iter().any(|other| other.text == attempt.text)) {
                continue;
            }
            let attempt = author.auditor.audit(attempt, Some(pool)).await?;
            if attempt.state() == SentenceState::Supported {
                author.journal.emit(Event::Audited(attempt));
                mended += 1;
                break;
            }
        }
    }
    let note = format!(
        "Of {} failed sentences, {mended} passed once rewritten. The rest stay marked.",
        failed.len()
    );
    author.journal.note(Agent::Auditor, note);
    Ok(())
}

fn reworded(brief: &Brief<'_>, failed: &Sentence, rewrite: &Rewrite) -> Option<Sentence> {
    let [new] = &read_cited(&rewrite.sentence).sentences[..] else { return None };
    let mut attempt = Sentence { text: new.text.clone(), ..failed.clone() };
    attempt.changes.push(Change::Rewritten { from: failed.text.clone() });
    unquote_inventions(&mut attempt, brief.sources, brief.case.text());
    Some(attempt)
}

fn quoted(author: &Author<'_>, failed: &Sentence, rewrite: &Rewrite) -> Option<Sentence> {
    let citation = failed.citations.iter().find_map(|citation| {
        let excerpt = author.journal.excerpt_of(citation.passage)?;
        let (start, found) = (excerpt.range.start, find_quote(excerpt.text(), &rewrite.quote)?);
        Some(Citation::new(citation.passage, start + found.start..start + found.end))
    })?;
    as_quotation(author.journal, author.case, failed, &citation)
}

/// Its state, the auditor's reasons, and the words that were not borne out.
pub fn faults_of(sentence: &Sentence) -> String {
    let lacking = sentence.assessment.iter().flat_map(|assessment| &assessment.lacking);
    let lacking = lacking.filter_map(|words| sentence.text.get(words.clone()));
    let faults = sentence.reasons().into_iter().chain(lacking.map(|words| format!("not found: “{words}”")));
    faults.fold(sentence.state().label().to_owned(), |all, one| format!("{all}; {one}"))
}
