//! Remembers the model's scores, since an article is audited again after each repair.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use sourcebound_ports::{Entailer, Entailment, Failure};

/// About 3 MB of text, and far more pairs than one check needs.
const MAX_PAIRS: usize = 4096;

pub(crate) struct CachedEntailer {
    model: Rc<dyn Entailer>,
    scores: RefCell<HashMap<(String, String), Entailment>>,
}

impl CachedEntailer {
    pub fn new(model: Rc<dyn Entailer>) -> Self {
        Self { model, scores: RefCell::default() }
    }

    pub async fn entail(&self, premise: &str, hypothesis: &str) -> Result<Entailment, Failure> {
        let pair = (premise.to_owned(), hypothesis.to_owned());
        if let Some(known) = self.scores.borrow().get(&pair) {
            return Ok(*known);
        }
        let scored = self.model.entail(premise, hypothesis).await?;
        let mut scores = self.scores.borrow_mut();
        if scores.len() >= MAX_PAIRS {
            scores.clear();
        }
        scores.insert(pair, scored);
        Ok(scored)
    }
}
