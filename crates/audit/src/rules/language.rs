//! The model and the rules read English only.

use sourcebound_text::{language, language_name};

use crate::case::Case;
use crate::{Finding, Rule};

/// Fewer words, which may all be names, are easily mistaken for another language.
const SURE_WORDS: usize = 20;

pub(crate) fn of_sentence(sentence: &str) -> Option<Finding> {
    finding("sentence", sentence)
}

/// Judged on the lines that were chosen, since a page's menus may be in another language than its text.
pub(crate) fn of_source(case: &Case, item: usize) -> Option<Finding> {
    let evidence = &case.evidence[item];
    let lines = case.premise.lines.iter().filter(|line| line.evidence == item);
    let chosen = lines.map(|line| line.statement.text()).collect::<Vec<_>>().join(" ");
    let passage = &evidence.text[evidence.passage.clone()];
    finding("source", if chosen.split(' ').count() < SURE_WORDS { passage } else { &chosen })
}

fn finding(what: &str, text: &str) -> Option<Finding> {
    let code = language(text);
    (code != "en").then(|| Finding {
        rule: Rule::Language,
        reason: format!("the {what} is in {}, and the auditor reads only English", language_name(code)),
        conflict: false,
    })
}
