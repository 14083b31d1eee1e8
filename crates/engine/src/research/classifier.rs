//! Gives the verdict, and the findings that it rests on. Nothing that it says stands until it is audited.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_ports::{Failure, Tier};
use sourcebound_report::{
    Caution, Change, Citation, Finding, ModelAnswer, Proposal, Proposer, Role, Section, Sentence, Sum,
    Verdict,
};
use sourcebound_text::{find_quote, share_in, shorten};

use super::{Held, sum_reply::SumReply};
use crate::{
    ask::{Answered, Asker, PassageLabel, Prompt, Question, SideReply},
    case::Case,
    verdict::labels::{STANDARD, TAGS, TagLabel, VERDICTS, VerdictLabel},
};

const MAX_FINDINGS: usize = 8;

/// The model's proposal, not yet audited. With `binary`, as published, its answer is True or False.
pub async fn classify(asker: &Asker, case: &Case, held: &[Held], binary: bool) -> Result<Proposal, Failure> {
    if held.is_empty() && !binary {
        return Ok(Proposal::new(Proposer::Nobody, Vec::new()));
    }
    let held = &in_turns(held, |held| held.excerpt.source.id);
    let Answered { answer: (answer, findings), seen, model } =
        asker.ask_in_full(&Classifier { case, held, binary }).await?;
    let mut proposal = Proposal::new(Proposer::LanguageModel(ModelAnswer { model, ..answer }), findings);
    proposal
        .circumstances
        .extend((seen < held.len()).then_some(Caution::PartlySeen { seen, passages: held.len() }));
    Ok(proposal)
}

/// Each source's first passage before any source's second, so that a small context is shared among them.
fn in_turns<T: Clone, S: PartialEq>(passages: &[T], source: impl Fn(&T) -> S) -> Vec<T> {
    let turn =
        |at: usize| passages[..at].iter().filter(|earlier| source(earlier) == source(&passages[at])).count();
    let mut order = Vec::from_iter(0..passages.len());
    order.sort_by_cached_key(|&at| turn(at));
    order.into_iter().map(|at| passages[at].clone()).collect()
}

struct Classifier<'a> {
    case: &'a Case,
    held: &'a [Held],
    binary: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Reply {
    #[schemars(length(max = 6))]
    findings: Vec<FindingReply>,
    #[serde(default)]
    #[schemars(length(max = 2))]
    calculations: Vec<SumReply>,
    #[schemars(length(min = 1, max = 4))]
    verdicts: Vec<VerdictReply>,
    #[serde(default)]
    tag: TagLabel,
    #[serde(default)]
    #[schemars(length(max = 200))]
    missing: String,
}

#[derive(Deserialize, JsonSchema)]
struct FindingReply {
    #[schemars(length(min = 1, max = 2))]
    passages: Vec<PassageLabel>,
    #[serde(default)]
    #[schemars(length(max = 240))]
    quote: String,
    #[schemars(length(max = 280))]
    statement: String,
    side: SideReply,
}

#[derive(Deserialize, JsonSchema)]
struct VerdictReply {
    #[serde(default)]
    #[schemars(length(max = 6))]
    findings: Vec<usize>,
    #[serde(default)]
    deciding_finding: usize,
    #[serde(default)]
    is_point: bool,
    verdict: VerdictLabel,
}

impl Question for Classifier<'_> {
    type Reply = Reply;
    type Answer = (ModelAnswer, Vec<Finding>);

    fn prompt(&self) -> Prompt {
        let labels = if self.binary { "\"true\" or \"false\", whichever is likelier." } else { VERDICTS };
        let mut task = self.case.brief();
        task["parts"] = self.case.numbered_parts();
        Prompt {
            agent: "classifier",
            tier: Tier::Strong,
            instructions: format!(
                "Rule on the claim from these passages alone. {STANDARD}\n\
                 findings: what the passages show, for the claim and against it. Each has its passage ids, a quote \
                 copied exactly, its side on the claim, and a statement: one fact, in one plain sentence in {}, \
                 that stays close to the passage's words. Do not name the website or draw a conclusion in it.\n\
                 calculations: any arithmetic that a verdict needs, on figures in the passages. Keep results out of \
                 the statements. Usually there is none.\n\
                 verdicts: exactly one for each of the numbered parts, in order, with the numbers of its findings, \
                 counted from 1, and the one that decides it. is_point is true for what the claim is made to \
                 assert, and false for background. The verdict is {labels}\n\
                 tag: {TAGS}\n\
                 missing: what evidence is still lacking, if any.",
                self.case.language_name()
            ),
            task,
            material: self.held.iter().map(Held::line).collect(),
            reply_tokens: 1_300,
        }
    }

    fn check(&self, reply: Reply) -> Result<Self::Answer, String> {
        let parts = self.case.framing.parts.len();
        let Some(rulings) = reply.verdicts.get(..parts) else {
            return Err(format!("it needs {parts} verdicts, one for each part"));
        };
        // With more verdicts than parts, which is for which is unknown, unless all are the same.
        let is_uniform = reply.verdicts.windows(2).all(|pair| pair[0].verdict == pair[1].verdict);
        let verdicts: Vec<Verdict> = if reply.verdicts.len() == parts || is_uniform {
            rulings.iter().map(|ruling| ruling.verdict.into()).collect()
        } else {
            vec![Verdict::Unknown; parts]
        };
        if self.binary && !matches!(verdicts[..], [Verdict::True | Verdict::False]) {
            return Err("the verdict must be true or false".into());
        }
        let mut findings = Vec::new();
        for (number, found) in (1..).zip(reply.findings.iter().take(MAX_FINDINGS)) {
            let bears_on = |ruling: &VerdictReply| {
                ruling.deciding_finding == number || ruling.findings.contains(&number)
            };
            let mut on_parts: Vec<usize> = (0..parts).filter(|&part| bears_on(&rulings[part])).collect();
            if on_parts.is_empty() {
                on_parts.push(self.closest_part(&found.statement));
            }
            findings.extend(on_parts.into_iter().map(|part| Finding {
                statement: self.statement(found),
                side: found.side.into(),
                part,
                deciding: rulings[part].deciding_finding == number,
                bearings: Vec::new(),
            }));
        }
        let points = (0..parts).filter(|&part| rulings[part].is_point).collect();
        let sums = reply.calculations.into_iter().map(Sum::from).collect();
        let missing = shorten(reply.missing.trim(), 400);
        let tag = reply.tag.into();
        Ok((ModelAnswer { verdicts, tag, sums, missing, points, ..ModelAnswer::default() }, findings))
    }
}

impl Classifier<'_> {
    /// For a finding that no verdict lists, which may be the one against it.
    fn closest_part(&self, statement: &str) -> usize {
        let shares = self.case.framing.parts.iter().map(|part| share_in(part, statement)).enumerate();
        shares.min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(part, _)| part)
    }

    /// A quote that is not the passage's own words leaves its citation with an empty range.
    fn statement(&self, found: &FindingReply) -> Sentence {
        let mut sentence = Sentence::new(Section::Evidence, Role::Fact, shorten(&found.statement, 600));
        for label in found.passages.iter().take(MAX_FINDINGS) {
            match self.held.iter().find(|held| Some(held.id) == label.id()) {
                Some(Held { id, excerpt }) => {
                    let start = excerpt.range.start;
                    let quote = find_quote(excerpt.text(), &found.quote);
                    let quote = quote.map_or(start..start, |quote| start + quote.start..start + quote.end);
                    sentence.citations.push(Citation::new(*id, quote));
                }
                None => sentence.changes.push(Change::RefusedInvented(shorten(&label.text(), 80))),
            }
        }
        sentence
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use sourcebound_ports::Date;
    use sourcebound_report::Claim;

    use super::*;

    const ONE: &str = "The bridge opened in 1931.";
    const TWO: &str = "The bridge opened in 1931. The ferry closed in 1932.";

    fn check(claim: &str, labels: &[&str]) -> Result<(ModelAnswer, Vec<Finding>), String> {
        let verdicts = Vec::from_iter(labels.iter().map(|label| json!({ "verdict": label })));
        let unlisted =
            json!({ "passages": ["P1"], "statement": "The ferry never closed.", "side": "against" });
        let reply = serde_json::from_value(json!({ "findings": [unlisted], "verdicts": verdicts })).unwrap();
        let case = Case::new(Claim::new(claim), Date::constant(2026, 1, 1));
        Classifier { case: &case, held: &[], binary: false }.check(reply)
    }

    #[test]
    fn sources_take_turns() {
        assert_eq!(in_turns(&[11, 12, 13, 21, 31, 22], |passage| passage / 10), [11, 21, 31, 12, 22, 13]);
    }

    #[test]
    fn extra_verdicts_that_differ_settle_nothing() {
        assert_eq!(check(ONE, &["true", "true"]).unwrap().0.verdicts, [Verdict::True]);
        assert_eq!(check(ONE, &["true", "false"]).unwrap().0.verdicts, [Verdict::Unknown]);
        assert_eq!(check(TWO, &["true", "true", "false"]).unwrap().0.verdicts, [Verdict::Unknown; 2]);
        assert!(check(TWO, &["true"]).is_err());
    }

    #[test]
    fn an_unlisted_finding_goes_to_the_part_that_it_is_about() {
        assert_eq!(check(TWO, &["true", "false"]).unwrap().1[0].part, 1);
    }
}
