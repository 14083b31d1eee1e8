//! "Add a source" and "Search further" on a finished report: only what is new is judged, and what was found
//! before stays.

use sourcebound_ports::Failure;
use sourcebound_report::{Caution, Event, Finding, Proposal, Proposer, Source, Stage, Task};

use super::{framed_case, is_uncheckable, usable_sources};
use crate::{
    case::Case,
    pipeline::{conclude, retrieve},
    research::Gathered,
    run::Run,
};

pub async fn take_in(
    run: &Run,
    task: &Task,
    added: Vec<Source>,
    query: Option<String>,
) -> Result<(), Failure> {
    // What is added to an opinion waits for "Check anyway", and a text's audit catches up by itself.
    let Some(case) = framed_case(run, task).filter(|_| !is_uncheckable(run)) else { return Ok(()) };
    run.journal.emit(Event::Framed(case.framing.clone()));
    let added = run.researcher(&case).admit(added);
    let (gathered, new) = match task {
        Task::Check { .. } => {
            run.journal.stage(Stage::Research, run.researcher(&case).extend(added, query)).await?
        }
        _ => (retrieve(run, &case, &usable_sources(run, task, &case)).await?, added),
    };
    let sources = usable_sources(run, task, &case);
    let is_models = |proposal: &Proposal| matches!(proposal.proposer, Proposer::LanguageModel(_));
    match run.journal.read(|report| report.proposal.clone()) {
        Some(proposal) if new.is_empty() && proposal.proposer != Proposer::Sources => {
            rule_with(run, &case, &sources, proposal, gathered).await
        }
        Some(mut proposal) if is_models(&proposal) && run.agents.asker.is_none() => {
            // A headline must not take the place of the model's verdict, but a plain contradiction counts.
            let found = run.weigher(&case).propose_from(&new).await?.findings;
            proposal.findings.extend(found.into_iter().map(|found| Finding { deciding: false, ..found }));
            proposal.circumstances.retain(|caution| *caution != Caution::AddedWithoutModel);
            proposal.circumstances.push(Caution::AddedWithoutModel);
            rule_with(run, &case, &sources, proposal, gathered).await
        }
        _ => conclude(run, &case, &sources, gathered).await,
    }
}

/// Settles a proposal that the language model is not asked for again.
async fn rule_with(
    run: &Run,
    case: &Case,
    sources: &[Source],
    mut proposal: Proposal,
    gathered: Gathered,
) -> Result<(), Failure> {
    proposal.circumstances.retain(|caution| !matches!(caution, Caution::SearchFailed(_)));
    proposal.circumstances.extend(gathered.circumstances);
    proposal.found_no_record = gathered.found_no_record;
    let before = run.journal.read(|report| report.ruling.as_ref().map(|ruling| ruling.verdict));
    let weigher = run.weigher(case);
    let rule = async {
        weigher.rule(weigher.audit(proposal, sources).await?);
        Ok(())
    };
    run.journal.stage(Stage::Verdict, rule).await?;
    before.into_iter().for_each(|before| run.author(case).follow_verdict(before));
    Ok(())
}
