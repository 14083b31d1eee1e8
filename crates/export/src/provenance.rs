//! Who decided what, in the words that every export uses.

use sourcebound_report::{Basis, Report, Role, SentenceState, Status, Task, Verdict};
use sourcebound_text::format_date;

use crate::references::day_of;

/// How to read `Report::cited_text`.
pub const BRACKETS_LEGEND: &str = "A cited sentence is supported unless square brackets give another state.";

/// The verdict that an export may show.
pub struct Standing<'a> {
    pub verdict: Verdict,
    /// The verdict's label, a headline, or the newsroom's own rating.
    pub words: &'a str,
    /// One sentence, or the person's note. It may be empty.
    pub reason: &'a str,
    pub by_person: bool,
    /// False for a headline, which reports what a source says, and for what is not a checkable claim.
    pub is_rating: bool,
    /// Who decided, and how far to trust it.
    pub basis: String,
}

impl<'a> Standing<'a> {
    /// A check that did not finish has no verdict but a person's: its ruling may predate a rejected source.
    pub fn of(report: &'a Report) -> Option<Self> {
        let ruling = report.ruling.as_ref();
        if let Some((verdict, words, reason)) = report.overruling() {
            let mut basis = "A person set this verdict.".to_owned();
            if let Some(ruling) = ruling.filter(|ruling| ruling.basis != Basis::User) {
                basis += &format!(" The machine's finding was “{}”.", ruling.headline());
            }
            return Some(Self { verdict, words, reason, by_person: true, is_rating: true, basis });
        }
        let ruling = ruling.filter(|_| report.status == Status::Finished)?;
        let mut basis = match ruling.basis {
            Basis::LanguageModel => "A language model reached this verdict.",
            Basis::Sources => "A machine reports what its sources say, and does not rule on the claim.",
            Basis::User => "A person gave this verdict, with the documents to write from.",
        }
        .to_owned();
        if !ruling.audited {
            basis += " It is not audited.";
        }
        Some(Self {
            verdict: ruling.verdict,
            words: ruling.headline(),
            reason: &ruling.reason,
            by_person: ruling.basis == Basis::User,
            is_rating: ruling.basis != Basis::Sources && !ruling.tag.is_some_and(|tag| tag.is_uncheckable()),
            basis,
        })
    }
}

/// What the reader must know before the report itself.
pub fn warnings(report: &Report) -> Vec<String> {
    let unfinished = match &report.status {
        Status::Finished => None,
        Status::Running => Some("This check had not finished when it was exported.".to_owned()),
        Status::Cancelled => Some("This check was stopped before it finished.".to_owned()),
        Status::Failed(failure) => Some(format!("This check failed before it finished. {}", failure.cause)),
    };
    let imported = report.imported.map(|_| {
        "This report was imported: its passages came from a file, not from the sites named.".to_owned()
    });
    unfinished.into_iter().chain(imported).collect()
}

/// That a machine drafted it, and what the audit does and does not show.
pub fn authorship(report: &Report) -> String {
    let day = report.started.map(|at| format!(" on {}", format_date(day_of(at)))).unwrap_or_default();
    let made = match (&report.task, &report.method.language_model) {
        (Some(Task::AuditText { .. }), _) => format!("Audited by a machine with Sourcebound{day}."),
        (_, Some(model)) => format!("Drafted by a machine with Sourcebound{day}, using {model}."),
        (_, None) => format!("Drafted by a machine with Sourcebound{day}, using on-device models."),
    };
    let corrected = match report.decisions.len() {
        0 => String::new(),
        1 => " A person made 1 decision on it.".to_owned(),
        count => format!(" A person made {count} decisions on it."),
    };
    format!(
        "{made}{corrected} “Supported” means that an automatic audit found a sentence in the passage it cites, \
         not that the source is right. The audit can err."
    )
}

pub fn notices(report: &Report) -> Vec<String> {
    let mut notices = warnings(report);
    notices.push(authorship(report));
    notices
}

/// Such as "5 supported, 1 not supported". It counts the sentences that state a fact.
pub fn tally(report: &Report) -> String {
    use SentenceState::{Contradicted, NotAudited, NotSupported, PartlySupported, Supported};
    let counts = [Supported, PartlySupported, NotSupported, Contradicted, NotAudited].map(|state| {
        let facts = report.article.iter().filter(|sentence| sentence.role == Role::Fact);
        let count = facts.filter(|sentence| sentence.state() == state).count();
        (count > 0).then(|| format!("{count} {}", report.label_for(state)))
    });
    counts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
