//! A fresh call rules on the claim from the passages behind the audited findings, and sees nothing else.
//!
//! A model that cannot read would agree with itself. So two statements whose verdicts code knows go in with the
//! claim: its denial, and one that no passage speaks of.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use sourcebound_ports::Tier;
use sourcebound_report::{Opinion, SecondOpinion, Verdict};

use super::labels::{STANDARD, TAGS, TagLabel, VERDICTS, VerdictLabel};
use crate::{
    ask::{PassageLabel, Prompt, Question},
    case::Case,
    held::Held,
};

const UNRELATED: &str = "Orrin Vale repainted the pier at Kettlewick in 1887.";

pub struct Reviewer<'a> {
    pub case: &'a Case,
    pub passages: &'a [Held],
    /// The part whose denial is asked about.
    pub denied: usize,
}

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[schemars(length(min = 3, max = 7))]
    answers: Vec<Answer>,
    #[serde(default)]
    tag: TagLabel,
}

#[derive(Deserialize, JsonSchema)]
struct Answer {
    statement: usize,
    #[serde(default, rename = "reason")]
    #[schemars(length(max = 160))]
    _reason: String,
    #[serde(default)]
    #[schemars(length(max = 4))]
    passages: Vec<PassageLabel>,
    verdict: VerdictLabel,
}

impl Reviewer<'_> {
    /// The parts, the whole if it has several, the denial, and the unrelated one.
    fn statements(&self) -> Vec<String> {
        let mut statements = self.case.framing.parts.clone();
        let denial = format!("This is false: {}", statements[self.denied]);
        statements.extend((statements.len() > 1).then(|| self.case.text().to_owned()));
        statements.extend([denial, UNRELATED.to_owned()]);
        statements
    }

    fn opinion(&self, answer: Option<&Answer>) -> Opinion {
        let Some(answer) = answer else { return Opinion { verdict: Verdict::Unknown, rests_on: Vec::new() } };
        let shown = || self.passages.iter().map(|held| held.id);
        let mut rests_on =
            Vec::from_iter(shown().filter(|id| answer.passages.iter().any(|label| label.id() == Some(*id))));
        if rests_on.is_empty() {
            rests_on.extend(shown());
        }
        Opinion { verdict: answer.verdict.into(), rests_on }
    }
}

impl Question for Reviewer<'_> {
    type Reply = Reply;
    type Answer = SecondOpinion;

    fn prompt(&self) -> Prompt {
        let mut task = self.case.brief();
        (task["claim"], task["parts"]) = (json!(null), json!(null));
        let numbered = (1..).zip(self.statements());
        task["statements"] =
            numbered.map(|(number, text)| json!({ "statement": number, "text": text })).collect();
        Prompt {
            agent: "second_opinion",
            tier: Tier::Strong,
            instructions: format!(
                "Rule on each numbered statement, from these passages and common knowledge of what words and \
                 places mean. {STANDARD}\n\
                 answers: one for each statement, with its number, a reason of a few words, the ids of the \
                 fewest passages that decide it, and the verdict: {VERDICTS}\n\
                 tag, for the claim that the first statements make: {TAGS}"
            ),
            task,
            material: self.passages.iter().map(Held::line).collect(),
            reply_tokens: 800,
        }
    }

    fn check(&self, reply: Reply) -> Result<SecondOpinion, String> {
        let answer = |at: usize| reply.answers.iter().find(|answer| answer.statement == at + 1);
        let verdict = |at: usize| answer(at).map(|answer| Verdict::from(answer.verdict));
        let (parts, count) = (self.case.framing.parts.len(), self.statements().len());
        let is_consistent = match verdict(self.denied) {
            Some(Verdict::True) => verdict(count - 2) == Some(Verdict::False),
            Some(Verdict::False) => verdict(count - 2) == Some(Verdict::True),
            other => other.is_some(),
        };
        Ok(SecondOpinion {
            is_reliable: is_consistent && verdict(count - 1) == Some(Verdict::Unknown),
            parts: (0..parts).map(|at| self.opinion(answer(at))).collect(),
            whole: (parts > 1).then(|| verdict(parts).unwrap_or(Verdict::Unknown)),
            tag: reply.tag.into(),
        })
    }
}
