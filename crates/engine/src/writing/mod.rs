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
    held::Held,
    run::Run,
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
    run: &Run,
    case: &Case,
    ruling: &Ruling,
    sources: &[Source],
) -> Result<(), Failure> {
    let pool = run.pool(sources);
    if run.journal.read(|report| report.has_edited_article()) {
        return revisit_article(run, case, ruling, &pool).await;
    }
    let passages = run.stage(Stage::Select, select::select(run, case, ruling, sources)).await?;
    let brief = Brief { case, ruling, sources, passages };
    if let Some(asker) = run.asker.as_ref().filter(|_| brief.has_an_argument())
        && write_with_model(run, asker, &brief, &pool).await?
    {
        return Ok(());
    }
    write_quotations(run, &brief).await
}

/// Keeps the words, and audits them against the sources and the verdict as they now stand.
pub async fn revisit_article(run: &Run, case: &Case, ruling: &Ruling, pool: &Pool) -> Result<(), Failure> {
    mend_conclusion(run, case, ruling);
    run.stage(Stage::Audit, audit_article(run, Some(pool))).await
}

/// An article of attributed quotations, which needs no language model.
pub async fn write_quotations_from(
    run: &Run,
    case: &Case,
    ruling: &Ruling,
    sources: &[Source],
) -> Result<(), Failure> {
    let passages = run.stage(Stage::Select, select::select(run, case, ruling, sources)).await?;
    write_quotations(run, &Brief { case, ruling, sources, passages }).await
}

async fn write_quotations(run: &Run, brief: &Brief<'_>) -> Result<(), Failure> {
    let quotes = run.stage(Stage::Plan, quotations::choose(run, brief)).await?;
    run.stage(Stage::Write, async {
        run.journal.emit(Event::Drafted(quotations::article(brief, quotes)));
        Ok(())
    })
    .await?;
    run.stage(Stage::Audit, audit_article(run, None)).await
}

/// False where the model gave no usable draft.
async fn write_with_model(run: &Run, asker: &Asker, brief: &Brief<'_>, pool: &Pool) -> Result<bool, Failure> {
    let leave_out = &run.options.ablations;
    let plan = if leave_out.no_planner || leave_out.single_prompt {
        Vec::new()
    } else {
        run.stage(Stage::Plan, plan::plan(run, brief)).await?
    };
    let prompt = write::prompt(brief, plan);
    let Some(draft) = run.stage(Stage::Write, draft_with(run, asker, Agent::Writer, &prompt, brief)).await?
    else {
        return Ok(false);
    };
    run.journal.emit(Event::Drafted(draft.clone()));
    if leave_out.single_prompt {
        return Ok(true);
    }
    run.stage(Stage::Audit, audit_article(run, Some(pool))).await?;
    let mut last_draft = draft;
    if !leave_out.no_critique && critique::is_needed(run, brief) {
        let revised = run.stage(Stage::Critique, revise(run, asker, brief, pool)).await?;
        last_draft = revised.unwrap_or(last_draft);
    }
    // The gate needs the auditor's result even where evaluation wants the article without its changes.
    if leave_out.no_auditor {
        run.journal.emit(Event::Drafted(last_draft));
        return Ok(true);
    }
    mend_conclusion(run, brief.case, brief.ruling);
    run.stage(Stage::Audit, rewrite::rewrite_failures(run, brief, pool)).await?;
    Ok(true)
}

/// The revision before its audit, if it is the one that is kept.
async fn revise(
    run: &Run,
    asker: &Asker,
    brief: &Brief<'_>,
    pool: &Pool,
) -> Result<Option<Vec<Sentence>>, Failure> {
    let article = || run.journal.read(|report| report.article.clone());
    let first = article();
    let Some(revised) =
        draft_with(run, asker, Agent::Critic, &critique::prompt(brief, &first), brief).await?
    else {
        return Ok(None);
    };
    run.journal.emit(Event::Drafted(revised.clone()));
    audit_article(run, Some(pool)).await?;
    if critique::grounding(&article()) >= critique::grounding(&first) {
        run.journal.note(Agent::Critic, "Revised the draft.");
        return Ok(Some(revised));
    }
    run.journal.note(Agent::Critic, "The revision was less well supported, so the first draft stays.");
    run.journal.emit(Event::Drafted(first));
    Ok(None)
}

async fn draft_with(
    run: &Run,
    asker: &Asker,
    agent: Agent,
    prompt: &Prompt,
    brief: &Brief<'_>,
) -> Result<Option<Vec<Sentence>>, Failure> {
    let show = |text: &str| run.journal.emit(Event::Drafting(draft::preview(text)));
    run.excuse(agent, asker.write(prompt, &|text| draft::read(text, brief), &show).await)
}
