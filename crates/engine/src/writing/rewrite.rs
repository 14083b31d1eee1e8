//! A factual sentence that fails the audit is rewritten once from its passage, and otherwise stays marked.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use sourcebound_ports::{Failure, Tier};
use sourcebound_report::{Agent, Change, Event, Sentence, SentenceState};
use sourcebound_text::read_cited;

use super::{Author, Brief};
use crate::{
    Pool,
    ask::{Prompt, Question},
    quoting::unquote_inventions,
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
}

impl Question for Rewriter<'_> {
    type Reply = Reply;
    type Answer = Vec<Rewrite>;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "rewriter",
            tier: Tier::Strong,
            instructions: "Each numbered sentence says more than its passages do, or something else. Rewrite it \
                as one sentence on the same point, in the same language, that says only what they say. Keep their \
                figures, hedges and attributions, and add no citation marks. Skip one whose passages do not touch \
                its point."
                .into(),
            task: self.brief.case.brief(),
            material: self.failed.clone(),
            reply_tokens: 600,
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
        let passages: Vec<&str> = cited.iter().map(|excerpt| excerpt.text()).collect();
        let faults = sentence.reasons();
        json!({ "number": number, "sentence": sentence.text, "faults": faults, "passages": passages })
    });
    let question = Rewriter { brief, failed: lines.collect() };
    let rewrites = author.agents.consult(Agent::Rewriter, &question).await?.unwrap_or_default();
    let mut mended = 0;
    for (number, sentence) in (1..).zip(&failed) {
        let Some(rewrite) = rewrites.iter().find(|rewrite| rewrite.number == number) else { continue };
        let [new] = &read_cited(&rewrite.sentence).sentences[..] else { continue };
        if author.journal.read(|report| report.article.iter().any(|other| other.text == new.text)) {
            continue;
        }
        let mut attempt = Sentence { text: new.text.clone(), ..sentence.clone() };
        attempt.changes.push(Change::Rewritten { from: sentence.text.clone() });
        unquote_inventions(&mut attempt, brief.sources, brief.case.text());
        let attempt = author.auditor.audit(attempt, Some(pool)).await?;
        if attempt.state() == SentenceState::Supported {
            author.journal.emit(Event::Audited(attempt));
            mended += 1;
        }
    }
    let note = format!(
        "Of {} failed sentences, {mended} passed once rewritten. The rest stay marked.",
        failed.len()
    );
    author.journal.note(Agent::Auditor, note);
    Ok(())
}
