//! Stage 3: an article from the plan, citing passage ids.

use serde_json::Value;
use sourcebound_ports::Tier;

use super::Brief;
use crate::{ask::Prompt, held::Held};

pub const REPLY_TOKENS: u32 = 900;

pub fn house_style(brief: &Brief<'_>) -> String {
    format!(
        "Write in {}, in at most 300 words of plain newsroom prose. Use these Markdown headings exactly as they \
         are, leaving out one that you have nothing for:\n\
         ## answer (the verdict and the deciding fact)\n\
         ## evidence (the facts, in the order that leads to the verdict)\n\
         ## against (what cuts the other way)\n\
         ## unknown (what the sources leave open)\n\
         ## ruling (one sentence on why the claim gets its verdict)\n\
         The claim itself is printed above your text. Put one fact in a sentence, name its subject rather than \
         use a pronoun, and end it with its passage ids, like [P1] or [P1, P4]. Say only what those passages say, \
         keeping their figures, hedges and attributions. Use quotation marks only for exact words. Write no \
         addresses and no list of sources. If the passages do not bear out the verdict, say so.{}",
        brief.case.language_name(),
        if brief.persons.is_empty() {
            ""
        } else {
            " The sentences under already_written will be added: do not repeat them."
        }
    )
}

/// The first passage leads, so that even a small context has something to cite.
pub fn prompt(brief: &Brief<'_>, plan: Vec<Value>) -> Prompt {
    let mut material: Vec<Value> = brief.passages.iter().map(Held::line).collect();
    material.splice(1..1, plan);
    Prompt {
        agent: "writer",
        tier: Tier::Strong,
        instructions: format!(
            "Write a fact-check article, following the plan if there is one. {}",
            house_style(brief)
        ),
        task: brief.task(),
        material,
        reply_tokens: REPLY_TOKENS,
    }
}
