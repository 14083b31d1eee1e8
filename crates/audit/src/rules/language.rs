//! The model and the rules read English only.

use sourcebound_text::{language, language_name};

use crate::pairing::Pairing;
use crate::{Objection, Rule};

/// Fewer words, which may all be names, are easily mistaken for another language.
const SURE_WORDS: usize = 20;

pub(crate) fn of_sentence(sentence: &str) -> Option<Objection> {
    objection("sentence", sentence)
}

/// Judged on the lines that were chosen, since a page's menus may be in another language than its text.
pub(crate) fn of_source(pairing: &Pairing, item: usize) -> Option<Objection> {
    let evidence = &pairing.evidence[item];
    let lines = pairing.premise.lines.iter().filter(|line| line.evidence == item);
    let chosen = lines.map(|line| line.statement.text()).collect::<Vec<_>>().join(" ");
    let passage = &evidence.text[evidence.passage.clone()];
    objection("source", if chosen.split(' ').count() < SURE_WORDS { passage } else { &chosen })
}

fn objection(what: &str, text: &str) -> Option<Objection> {
    let code = language(text);
    (code != "en").then(|| Objection {
        rule: Rule::Language,
        reason: format!("the {what} is in {}, and the auditor reads only English", language_name(code)),
        conflict: false,
    })
}
