//! Follows up a person's correction, and audits an imported report again.

use sourcebound_ports::{Failure, FailureKind};
use sourcebound_report::{
    Basis, Claim, Correction, Event, Role, Ruling, Section, Sentence, SentenceId, Source, Stage, Status, Task,
};

use crate::{
    audit_text,
    case::Case,
    pipeline::{case_of, resume, task_of},
    run::Run,
    sources::Admission,
    verdict, writing,
};

pub async fn correct(run: &Run, correction: Correction) -> Result<Event, Failure> {
    correction.validate()?;
    let task = task_of(run)?;
    if matches!(correction, Correction::SearchFurther { .. }) && run.method(&task).searches.is_empty() {
        return Err(Failure::new(
            FailureKind::BadInput,
            "No search service is on for this report.",
            "Turn one on, or add what you find as a source.",
        ));
    }
    // A complete report that is not finished had the follow-up of an earlier correction cut off.
    let is_stale = run
        .journal
        .read(|report| report.awaits_reaudit || (report.is_complete && report.status != Status::Finished));
    run.journal.emit(Event::Corrected { correction: correction.clone(), at: run.services.clock.now() });
    match correction {
        Correction::AddSource(document) => {
            run.add_source(document, None);
            return resume(run).await;
        }
        Correction::SearchFurther { .. } => return resume(run).await,
        _ if is_stale => return reaudit(run).await,
        Correction::EditSentence { sentence, .. } | Correction::AttachPassage { sentence, .. } => {
            run.stage(Stage::Audit, audit_edit(run, &task, sentence)).await?;
        }
        Correction::RejectSource(_) => weigh_again(run, &task, true).await?,
        Correction::Overrule { .. } => {}
    }
    Ok(end_of_follow_up(run))
}

/// A check that was stopped before stays stopped, so that it can still be finished.
fn end_of_follow_up(run: &Run) -> Event {
    if run.journal.read(|report| report.is_complete) { Event::Finished } else { Event::Cancelled }
}

pub async fn reaudit(run: &Run) -> Result<Event, Failure> {
    let task = task_of(run)?;
    // The import made every sentence a fact, so that a file cannot exempt one from the audit.
    let case = framed_case(run, &task);
    for mut sentence in run.journal.read(|report| report.article.clone()) {
        let is_ours = |case: &Case| {
            sentence.section == Section::Claim && sentence.text == writing::claim_sentence(case).text
        };
        if sentence.role == Role::Fact
            && (case.as_ref().is_some_and(is_ours) || is_reasoning(&task, &sentence))
        {
            sentence.role = Role::Reasoning;
            run.journal.emit(Event::Audited(sentence));
        }
    }
    weigh_again(run, &task, false).await?;
    Ok(end_of_follow_up(run))
}

fn is_reasoning(task: &Task, sentence: &Sentence) -> bool {
    let role = |claim: &Claim| writing::role_of(&sentence.text, &claim.text);
    sentence.citations.is_empty() && task.claim().map(role) == Some(Role::Reasoning)
}

async fn audit_edit(run: &Run, task: &Task, id: SentenceId) -> Result<(), Failure> {
    let Some(mut sentence) = run.journal.read(|report| report.article.get(id.0).cloned()) else {
        return Ok(());
    };
    if is_reasoning(task, &sentence) {
        sentence.role = Role::Reasoning;
    } else if sentence.role == Role::Fact {
        sentence = match framed_case(run, task) {
            Some(case) => {
                writing::audit_sentence(run, sentence, Some(&run.pool(&usable_sources(run, task, &case))))
                    .await?
            }
            None => audit_text::audit_again(run, sentence).await?,
        };
    }
    run.journal.emit(Event::Audited(sentence));
    Ok(())
}

/// Costs nothing: it searches nothing and calls no language model. An article of quotations is written anew if
/// `may_rewrite`, and any other keeps its words.
async fn weigh_again(run: &Run, task: &Task, may_rewrite: bool) -> Result<(), Failure> {
    let Some(case) = framed_case(run, task) else { return audit_text::audit_all_again(run).await };
    let before = run.journal.read(|report| report.ruling.clone());
    let Some(before) = before.filter(|ruling| !ruling.tag.is_some_and(|tag| tag.is_uncheckable())) else {
        return run.stage(Stage::Audit, writing::audit_article(run, None)).await;
    };
    let sources = usable_sources(run, task, &case);
    let had_no_model = run.journal.read(|report| report.method.language_model.is_none());
    let ruling = run.stage(Stage::Verdict, rule_again(run, &case, &sources, before, had_no_model)).await?;
    run.journal.emit(Event::Ruled(ruling.clone()));
    if may_rewrite && had_no_model && !run.journal.read(|report| report.has_edited_article()) {
        return writing::write_quotations_from(run, &case, &ruling, &sources).await;
    }
    writing::revisit_article(run, &case, &ruling, &run.pool(&sources)).await
}

async fn rule_again(
    run: &Run,
    case: &Case,
    sources: &[Source],
    before: Ruling,
    had_no_model: bool,
) -> Result<Ruling, Failure> {
    match before.basis {
        Basis::LanguageModel => verdict::settle_again(run, case, sources, before).await,
        Basis::Sources => verdict::headline(run, case, sources).await,
        Basis::User if had_no_model => {
            Ok(verdict::compare(before.verdict, verdict::headline(run, case, sources).await?))
        }
        Basis::User if !verdict::is_borne_out(&before) => Ok(Ruling {
            findings: verdict::audit_findings(run, sources, before.findings).await?,
            audited: true,
            ..before
        }),
        Basis::User => {
            Ok(verdict::compare(before.verdict, verdict::settle_again(run, case, sources, before).await?))
        }
    }
}

fn framed_case(run: &Run, task: &Task) -> Option<Case> {
    let mut case = case_of(run, task.claim()?.clone());
    if let Some(framing) =
        run.journal.read(|report| report.framing.clone()).filter(|framing| !framing.parts.is_empty())
    {
        case.framing = framing;
    }
    Some(case)
}

fn usable_sources(run: &Run, task: &Task, case: &Case) -> Vec<Source> {
    if matches!(task, Task::Check { .. }) {
        return run.kept_sources();
    }
    let admission = Admission { claim: &case.claim, preferences: &run.options.preferences };
    run.standing_sources(|source| admission.refuse_document(&source.document).is_none())
}
