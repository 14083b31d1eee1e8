use serde::Serialize;
use sourcebound_report::Report;

use crate::{provenance, references::Reference};

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    factchecking_article: String,
    notice: String,
    sources: Vec<Reference<'a>>,
}

/// One line of JSON in the form of the CheckThat! article task, as `cli write` prints it, with two more fields.
pub fn check_that(id: &str, report: &Report) -> String {
    let mut notices = vec![provenance::whole_notice(report), provenance::BRACKETS_LEGEND.to_owned()];
    if let Some(standing) = report.standing() {
        notices.push(format!("Verdict: {}. {}", standing.words, standing.basis));
    }
    let row = Row {
        id,
        factchecking_article: report.cited_text(),
        notice: notices.join(" "),
        sources: Reference::all(report),
    };
    serde_json::to_string(&row).unwrap_or_default() + "\n"
}
