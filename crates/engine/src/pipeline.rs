//! Runs a command: from the task to the verdict and the article.

use std::sync::Arc;

use jiff::tz::Offset;
use sourcebound_ports::{Document, Failure, FailureKind};
use sourcebound_report::{Basis, Claim, Command, Event, Ruling, Stage, Status, Tag, Task, Verdict};

use crate::{
    Options, Services, audit_text, case::Case, corrections, held::Held, journal::Journal, research, run::Run,
    spot, verdict, writing,
};

const MAX_DOCUMENTS: usize = 500;
const MAX_DOCUMENT_BYTES: usize = 40_000_000;

/// Emits the events to append to the log. The last is `Finished` or `Failed`, or `Cancelled` where a correction
/// or an import leaves a stopped check still to be finished.
pub async fn run(
    mut command: Command,
    services: Services,
    options: Options,
    emit: impl Fn(&Event) + 'static,
) {
    let log = match &mut command {
        Command::Start { .. } => Vec::new(),
        Command::Resume { log } | Command::Correct { log, .. } => std::mem::take(log),
    };
    let run = Run::new(services, options, Journal::new(log, emit));
    // Only the follow-up of a correction or an import was cut off, and that costs nothing to redo.
    let needs_only_audit = run
        .journal
        .read(|report| report.is_complete || (report.awaits_reaudit && report.status == Status::Running));
    let end = match command {
        Command::Start { task, documents } => start(&run, task, documents).await,
        Command::Resume { .. } if !needs_only_audit => resume(&run).await,
        Command::Resume { .. } => corrections::reaudit(&run).await,
        Command::Correct { correction, .. } => corrections::correct(&run, correction).await,
    };
    run.journal.emit(end.unwrap_or_else(Event::Failed));
}

async fn start(run: &Run, task: Task, documents: Vec<Arc<Document>>) -> Result<Event, Failure> {
    task.validate()?;
    let bytes: usize = documents.iter().map(|document| document.text.len()).sum();
    if documents.len() > MAX_DOCUMENTS || bytes > MAX_DOCUMENT_BYTES {
        return Err(Failure::new(
            FailureKind::TooLarge,
            format!("One check takes at most {MAX_DOCUMENTS} documents and 40 MB of text."),
            "Remove those that matter least.",
        ));
    }
    let (method, at) = (run.method(&task), run.services.clock.now());
    run.journal.emit(Event::Started { task: Box::new(task.clone()), method, at });
    for document in documents {
        run.add_source(document, None);
    }
    perform(run, task).await
}

pub async fn resume(run: &Run) -> Result<Event, Failure> {
    let task = task_of(run)?;
    run.journal.emit(Event::Resumed { method: run.method(&task) });
    perform(run, task).await
}

pub fn task_of(run: &Run) -> Result<Task, Failure> {
    let task = run.journal.read(|report| report.task.clone()).ok_or_else(|| {
        Failure::new(FailureKind::BadInput, "This check never started.", "Enter the claim again.")
    })?;
    task.validate().map(|()| task)
}

pub fn case_of(run: &Run, claim: Claim) -> Case {
    let started = run.journal.read(|report| report.started).unwrap_or_else(|| run.services.clock.now());
    Case::new(claim, Offset::UTC.to_datetime(started).date())
}

async fn perform(run: &Run, task: Task) -> Result<Event, Failure> {
    match task {
        Task::Check { claim } => check(run, case_of(run, claim)).await,
        Task::Write { claim, verdict } => write(run, case_of(run, claim), verdict).await,
        Task::AuditText { text, background_links } => audit_text::audit(run, &text, background_links).await,
    }?;
    Ok(Event::Finished)
}

async fn check(run: &Run, mut case: Case) -> Result<(), Failure> {
    if let Some(tag) = spot::kind_of(case.text(), case.today.year()).filter(|_| !case.claim.check_anyway) {
        run.journal.emit(Event::Ruled(uncheckable(tag)));
        return Ok(());
    }
    if run.services.searches.is_empty() && run.given_sources().is_empty() {
        return Err(Failure::new(
            FailureKind::BadInput,
            "There is nothing to check the claim against.",
            "Add a document or turn on a search service.",
        ));
    }
    let gather = async {
        let documents = research::admitted_documents(run, &case);
        let queries = research::frame(run, &mut case).await?;
        research::research(run, &case, documents, queries).await
    };
    let gathered = run.stage(Stage::Research, gather).await?;
    let ruling = run.stage(Stage::Verdict, verdict::rule(run, &case, gathered)).await?;
    run.journal.emit(Event::Ruled(ruling.clone()));
    if run.options.ablations.no_article {
        return Ok(());
    }
    writing::write_article(run, &case, &ruling, &run.kept_sources()).await
}

async fn write(run: &Run, case: Case, given: Verdict) -> Result<(), Failure> {
    run.journal.emit(Event::Framed(case.framing.clone()));
    let sources = research::admitted_documents(run, &case);
    if sources.is_empty() {
        return Err(Failure::new(
            FailureKind::BadInput,
            "There is no usable document to write from.",
            "Add the documents that your verdict rests on.",
        ));
    }
    let ruling = if run.options.ablations.single_prompt {
        Ruling::new(given, Basis::User, "")
    } else {
        let ranked = run.stage(Stage::Select, run.retrieve(&case, &sources)).await?;
        let held: Vec<Held> = ranked.into_iter().map(|ranked| Held::new(run, ranked.excerpt)).collect();
        verdict::compare(given, run.stage(Stage::Verdict, verdict::weigh(run, &case, &sources, &held)).await?)
    };
    run.journal.emit(Event::Ruled(ruling.clone()));
    writing::write_article(run, &case, &ruling, &sources).await
}

fn uncheckable(tag: Tag) -> Ruling {
    let reason = match tag {
        Tag::Prediction => "This reads as a prediction, and no source can show what has yet to happen.",
        Tag::Question => "This reads as a question. Put the answer that you expect as a statement.",
        _ => "This reads as an opinion, which no source can settle.",
    };
    Ruling { tag: Some(tag), ..Ruling::new(Verdict::Unknown, Basis::Sources, reason) }
}
