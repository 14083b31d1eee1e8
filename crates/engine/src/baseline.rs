//! A verdict from the model's memory, with no search. It exists only to be measured against.

use std::rc::Rc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use sourcebound_ports::{Failure, LanguageModel, Tier};
use sourcebound_report::Verdict;

use crate::ask::{Asker, Prompt, Question};

struct FromMemory<'a>(&'a str);

#[derive(Deserialize, JsonSchema)]
struct Reply {
    is_true: bool,
}

impl Question for FromMemory<'_> {
    type Reply = Reply;
    type Answer = Verdict;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "classifier",
            tier: Tier::Strong,
            instructions: "Say from what you know whether the claim is true.".into(),
            task: json!({ "claim": self.0 }),
            material: Vec::new(),
            reply_tokens: 40,
        }
    }

    fn check(&self, reply: Reply) -> Result<Verdict, String> {
        Ok(if reply.is_true { Verdict::True } else { Verdict::False })
    }
}

pub async fn verdict_from_memory(model: Rc<dyn LanguageModel>, claim: &str) -> Result<Verdict, Failure> {
    Asker::alone(model).ask(&FromMemory(claim)).await
}
