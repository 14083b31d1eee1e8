//! An article of attributed quotations: the planner and the writer when there is no language model.

use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Role, Section, Sentence, Side, Verdict};

use super::{Author, Brief};
use crate::{journal::Journal, quoting::quotation_of};

const MAX_QUOTATIONS: usize = 6;

/// The findings' quotations, then one from each other passage. One that the auditor does not pass is left out.
pub async fn choose(author: &Author<'_>, brief: &Brief<'_>) -> Result<Vec<Sentence>, Failure> {
    let against = if brief.ruling.verdict == Verdict::False { Side::For } else { Side::Against };
    let mut candidates = Vec::new();
    let mut covered = Vec::new();
    for finding in &brief.ruling.findings {
        let section = match finding.side {
            side if side == against => Section::Against,
            _ if finding.deciding => Section::Answer,
            _ => Section::Evidence,
        };
        candidates.push(Sentence { section, starts_paragraph: true, ..finding.statement.clone() });
        // Beside a sum, the table's other rows would only be noise.
        let is_worked = finding.bearings.iter().any(|bearing| bearing.assessment.working.is_some());
        covered.extend(author.journal.cited_by(&finding.statement).into_iter().map(|cited| {
            let table = cited.source.document.table_at(&cited.range).filter(|_| is_worked);
            table.map_or(cited.clone(), |table| cited.at(table.extent(&cited.source.document.text)))
        }));
    }
    let others =
        brief.passages.iter().filter(|held| !covered.iter().any(|cited| cited.overlaps(&held.excerpt)));
    candidates.extend(
        others.map(|held| quotation_of(author.journal, brief.case, &held.excerpt, None, Section::Evidence)),
    );
    let mut chosen: Vec<Sentence> = Vec::new();
    for candidate in candidates {
        if chosen.len() < MAX_QUOTATIONS
            && !chosen.iter().any(|earlier| repeats(author.journal, earlier, &candidate))
        {
            let audited = author.auditor.audit(candidate, None).await?;
            chosen.extend(
                Some(audited)
                    .filter(|audited| !audited.state().is_failure() && !audited.citations.is_empty()),
            );
        }
    }
    author.journal.note(Agent::Planner, format!("Quotations chosen: {}.", chosen.len()));
    Ok(chosen)
}

fn repeats(journal: &Journal, earlier: &Sentence, later: &Sentence) -> bool {
    let quoted = |sentence: &Sentence| {
        let citation = sentence.citations.first()?;
        Some(journal.excerpt_of(citation.passage)?.at(citation.quote.clone()))
    };
    quoted(earlier)
        .zip(quoted(later))
        .is_some_and(|(one, other)| one.overlaps(&other) || one.text() == other.text())
}

pub fn article(brief: &Brief<'_>, quotations: Vec<Sentence>) -> Vec<Sentence> {
    let mut article = vec![Sentence::own(Role::Restatement)];
    article.extend(quotations);
    // Our own sentences exist in English only, and the verdict stands beside the article.
    if brief.case.is_english() {
        article.push(Sentence::own(Role::Conclusion));
    }
    article.sort_by_key(|sentence| sentence.section);
    article
}
