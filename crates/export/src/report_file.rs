//! The full report as JSON: its event log, which imports again.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{Event, FORMAT_VERSION, Record, Report, Sentence, migrate_log};

use crate::{FileKind, provenance, references::Reference};

pub const MAX_REPORT_BYTES: usize = 128_000_000;
const MAX_EVENTS: usize = 50_000;
const MAX_SENTENCES: usize = 20_000;

#[derive(Serialize)]
struct Written<'a> {
    format: &'static str,
    version: u32,
    /// For a person who opens the file. An import reads only the log.
    notice: String,
    sources: Vec<Reference<'a>>,
    log: &'a [Event],
}

#[derive(Deserialize)]
struct Read<T> {
    log: Vec<T>,
}

pub fn report_json(record: &Record) -> String {
    let file = Written {
        format: FileKind::Report.format(),
        version: FORMAT_VERSION,
        notice: provenance::whole_notice(record.report()),
        sources: Reference::all(record.report()),
        log: record.log(),
    };
    // Only a map with keys other than strings fails to serialise, and a log has none.
    serde_json::to_string(&file).unwrap_or_default()
}

/// The log of an exported report. Append `Event::Imported` and audit it again before showing it.
pub fn read_report(json: &str) -> Result<Vec<Event>, Failure> {
    if json.len() > MAX_REPORT_BYTES {
        return Err(report_too_large());
    }
    let json = json.trim_start_matches('\u{feff}');
    let mut log = match FileKind::Report.check(json)? {
        FORMAT_VERSION => events_in(json)?,
        _ => migrate_log(events_in(json)?)?,
    };
    // A file must not answer for the user's own language model in a later step.
    log.retain(|event| event.is_stored() && !matches!(event, Event::Remembered { .. }));
    Ok(check_log(log)?.log().to_vec())
}

fn events_in<T: DeserializeOwned>(json: &str) -> Result<Vec<T>, Failure> {
    let Read { log } =
        serde_json::from_str(json).map_err(|error| FileKind::Report.damaged(&error.to_string()))?;
    at_most(MAX_EVENTS, log.len(), "events").map(|()| log)
}

pub fn report_too_large() -> Failure {
    Failure::new(
        FailureKind::TooLarge,
        format!("This report is too large: the limit is {} MB.", MAX_REPORT_BYTES / 1_000_000),
        "Make sure that it is a single exported report.",
    )
}

/// Folds a log that came from a file, if all that it refers to exists.
pub fn check_log(log: Vec<Event>) -> Result<Record, Failure> {
    at_most(MAX_EVENTS, log.len(), "events")?;
    let starts = log.iter().filter(|event| matches!(event, Event::Started { .. })).count();
    // A check can be stopped, or fail, before the engine has begun it.
    let first = log.iter().find(|event| !matches!(event, Event::Cancelled | Event::Failed(_)));
    if starts != 1 || !matches!(first, Some(Event::Started { .. })) {
        return Err(FileKind::Report.damaged("it does not hold exactly one check"));
    }
    let record = Record::from_log(log);
    at_most(MAX_SENTENCES, sentences(record.report()).count(), "sentences")?;
    match fault(record.report()) {
        Some(fault) => Err(FileKind::Report.damaged(fault)),
        None => Ok(record),
    }
}

fn at_most(limit: usize, count: usize, what: &str) -> Result<(), Failure> {
    if count <= limit {
        return Ok(());
    }
    Err(Failure::new(
        FailureKind::TooLarge,
        format!("This report is too long: it has {count} {what}, and the limit is {limit}."),
        "Make sure that it is a single exported report.",
    ))
}

fn sentences(report: &Report) -> impl Iterator<Item = &Sentence> {
    let proposed = report.proposal.iter().flat_map(|proposal| &proposal.findings);
    let findings = report.ruling.iter().flat_map(|ruling| &ruling.findings).chain(proposed);
    report.article.iter().chain(findings.map(|finding| &finding.statement))
}

fn fault(report: &Report) -> Option<&'static str> {
    let holds = |id, range: &std::ops::Range<usize>| {
        report.passage(id).is_some_and(|(_, source)| source.document.text.get(range.clone()).is_some())
    };
    if !report.passages.iter().all(|passage| holds(passage.id, &passage.range)) {
        Some("a passage is not in its source")
    } else if !report.evidence.iter().all(|id| report.passage(*id).is_some()) {
        Some("its evidence names a passage that it does not hold")
    } else if !sentences(report)
        .flat_map(|sentence| &sentence.citations)
        .all(|cited| holds(cited.passage, &cited.quote))
    {
        Some("a quotation is not in its source")
    } else if report.sources.iter().any(|source| source.copy_of.is_some_and(|id| report.source(id).is_none()))
    {
        Some("a source is marked as a copy of one that it does not hold")
    } else {
        None
    }
}
