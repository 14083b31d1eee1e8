//! Writing, after SourceMinds: select, plan, write, critique and audit.

mod audit;
mod conclusion;
mod critique;
mod draft;
mod plan;
mod quotations;
mod reasoning;
mod rewrite;
mod select;
mod write;

pub use audit::{audit_article, audit_in_turn, audit_sentence};
pub use conclusion::mend_conclusion;
pub use draft::unquote_inventions;
pub use quotations::{claim_sentence, quotation_of};
pub use reasoning::role_of;
use sourcebound_ports::Failure;
use sourcebound_report::{Agent, Basis, Event, Finding, Ruling, Sentence, Source, Stage, Verdict};

use crate::{
    Pool,
    ask::{Asker, Prompt},
    case::Case,
    job::Job,
    research::Held,
};

/// What every stage writes from.
pub struct Brief<'a> {
    pub case: &'a Case,
    pub ruling: &'a Ruling,
    pub sources: &'a [Source],
    pub passages: Vec<Held>,
}

impl Brief<'_> {
    /// A model none of whose findings passed would only write more that fails, at the user's cost.
    fn has_an_argument(&self) -> bool {
        let is_sound = |finding: &Finding| {
            !finding.statement.state().is_failure() && !finding.statement.citations.is_empty()
        };
        let is_ruled = self.ruling.basis == Basis::User || self.ruling.verdict != Verdict::Unknown;
        !self.passages.is_empty() && (is_ruled || self.ruling.findings.iter().any(is_sound))
    }

    fn task(&self) -> serde_json::Value {
        let mut task = self.case.brief();
        task["verdict"] = self.ruling.verdict.label().into();
        task["reason"] = self.ruling.reason.clone().into();
        task["cautions"] = self.ruling.cautions.clone().into();
        if self.ruling.parts.len() > 1 {
            task["verdict_of_each_part"] =
                self.ruling.parts.iter().map(|part| part.verdict.label()).collect();
        }
        task
    }
}

pub async fn write_article(
    job: &Job,
    case: &Case,
    ruling: &Ruling,
    sources: &[Source],
) -> Result<(), Failure> {
    let pool = job.pool(sources);
    if job.journal.read(|report| report.has_edited_article()) {
        return revisit_article(job, case, ruling, &pool).await;
    }
    let passages = job.stage(Stage::Select, select::select(job, case, ruling, sources)).await?;
    let brief = Brief { case, ruling, sources, passages };
    if let Some(asker) = job.asker.as_ref().filter(|_| brief.has_an_argument())
        && write_with_model(job, asker, &brief, &pool).await?
    {
        return Ok(());
    }
    write_quotations(job, &brief).await
}

/// Keeps the words, and audits them against the sources and the verdict as they now stand.
pub async fn revisit_article(job: &Job, case: &Case, ruling: &Ruling, pool: &Pool) -> Result<(), Failure> {
    mend_conclusion(job, case, ruling);
    job.stage(Stage::Audit, audit_article(job, Some(pool))).await
}

/// An article of attributed quotations, which needs no language model.
pub async fn write_quotations_from(
    job: &Job,
    case: &Case,
    ruling: &Ruling,
    sources: &[Source],
) -> Result<(), Failure> {
    let passages = job.stage(Stage::Select, select::select(job, case, ruling, sources)).await?;
    write_quotations(job, &Brief { case, ruling, sources, passages }).await
}

async fn write_quotations(job: &Job, brief: &Brief<'_>) -> Result<(), Failure> {
    let quotes = job.stage(Stage::Plan, quotations::choose(job, brief)).await?;
    job.stage(Stage::Write, async {
        job.journal.emit(Event::Drafted(quotations::article(brief, quotes)));
        Ok(())
    })
    .await?;
    job.stage(Stage::Audit, audit_article(job, None)).await
}

/// False where the model gave no usable draft.
async fn write_with_model(job: &Job, asker: &Asker, brief: &Brief<'_>, pool: &Pool) -> Result<bool, Failure> {
    let leave_out = &job.options.ablations;
    let plan = if leave_out.no_planner || leave_out.single_prompt {
        Vec::new()
    } else {
        job.stage(Stage::Plan, plan::plan(job, brief)).await?
    };
    let prompt = write::prompt(brief, plan);
    let Some(draft) = job.stage(Stage::Write, draft_with(job, asker, Agent::Writer, &prompt, brief)).await?
    else {
        return Ok(false);
    };
    job.journal.emit(Event::Drafted(draft.clone()));
    if leave_out.single_prompt {
        return Ok(true);
    }
    job.stage(Stage::Audit, audit_article(job, Some(pool))).await?;
    let mut last_draft = draft;
    if !leave_out.no_critique && critique::is_needed(job, brief) {
        let revised = job.stage(Stage::Critique, revise(job, asker, brief, pool)).await?;
        last_draft = revised.unwrap_or(last_draft);
    }
    // The gate needs the auditor's result even where evaluation wants the article without its changes.
    if leave_out.no_auditor {
        job.journal.emit(Event::Drafted(last_draft));
        return Ok(true);
    }
    mend_conclusion(job, brief.case, brief.ruling);
    job.stage(Stage::Audit, rewrite::rewrite_failures(job, brief, pool)).await?;
    Ok(true)
}

/// The revision before its audit, if it is the one that is kept.
async fn revise(
    job: &Job,
    asker: &Asker,
    brief: &Brief<'_>,
    pool: &Pool,
) -> Result<Option<Vec<Sentence>>, Failure> {
    let article = || job.journal.read(|report| report.article.clone());
    let first = article();
    let Some(revised) =
        draft_with(job, asker, Agent::Critic, &critique::prompt(brief, &first), brief).await?
    else {
        return Ok(None);
    };
    job.journal.emit(Event::Drafted(revised.clone()));
    audit_article(job, Some(pool)).await?;
    if critique::grounding(&article()) >= critique::grounding(&first) {
        job.journal.note(Agent::Critic, "Revised the draft.");
        return Ok(Some(revised));
    }
    job.journal.note(Agent::Critic, "The revision was less well supported, so the first draft stays.");
    job.journal.emit(Event::Drafted(first));
    Ok(None)
}

async fn draft_with(
    job: &Job,
    asker: &Asker,
    agent: Agent,
    prompt: &Prompt,
    brief: &Brief<'_>,
) -> Result<Option<Vec<Sentence>>, Failure> {
    let show = |text: &str| job.journal.emit(Event::Drafting(draft::preview(text)));
    job.excuse(agent, asker.write(prompt, &|text| draft::read(text, brief), &show).await)
}
