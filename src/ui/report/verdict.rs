//! The verdict, and the findings on each side that it rests on.

use leptos::prelude::*;
use sourcebound_report::{Finding, Lead, Report, Ruling, SentenceState, Side};

use super::{
    Open,
    citation::{citations, credit},
    heading::start_again,
    inspector::as_sentence,
    open::Place,
};
use crate::ui::shared::{Icon, Tone, badge, button, count, state_badge, verdict_badge, verdict_look};

pub fn view(open: Open) -> AnyView {
    open.part(|a, b| (&a.ruling, a.overruling()) == (&b.ruling, b.overruling()), region)
}

fn region(open: Open, report: &Report) -> AnyView {
    let Some(headline) = report.headline() else { return ().into_any() };
    let overruling = report.overruling();
    let (tone, icon) = verdict_look(&headline);
    let decision = overruling.map(|(_, _, note)| {
        let before = report.ruling.as_ref().map(|ruling| format!("Before it: {}", ruling.headline()));
        view! {
            <div class="row">{badge(Tone::Info, Some(Icon::Pen), "A person’s decision")}</div>
            {(!note.is_empty()).then(|| view! { <p class="prose" dir="auto">{note.to_owned()}</p> })}
            <h3 class="kicker verdict-before">{before}</h3>
        }
        .into_any()
    });
    view! {
        <section class=format!("verdict card stack {}", tone.class()) aria-label="Verdict">
            <h2 class="verdict-headline">{icon.view()}<span>{headline.words}</span></h2>
            {decision}
            {report.ruling.as_ref().map(|ruling| grounds(open, report, ruling))}
        </section>
    }
    .into_any()
}

fn grounds(open: Open, report: &Report, ruling: &Ruling) -> AnyView {
    let is_uncheckable = ruling.is_uncheckable();
    let labels = [
        ruling.tag.map(|tag| badge(Tone::Plain, None, tag.label())),
        (!ruling.audited).then(|| badge(Tone::Warn, Some(Icon::Ring), "not audited")),
        (ruling.independent_sources > 0)
            .then(|| badge(Tone::Plain, None, &count(ruling.independent_sources, "independent source"))),
    ];
    let cautions = report.cautions().into_iter().map(|caution| view! { <li>{caution}</li> }.into_any());
    let reason = report.reason_after_leads();
    let anyway = move || drop(start_again(open, &|claim| claim.check_anyway = true));
    view! {
        {report.leads().into_iter().map(|own| lead(open, report, ruling, own)).collect::<Vec<_>>()}
        {(!reason.is_empty()).then(|| view! { <p class="prose" dir="auto">{reason}</p> })}
        <div class="row labels">{labels.into_iter().flatten().collect::<Vec<_>>()}</div>
        <ul class="cautions">{cautions.collect::<Vec<_>>()}</ul>
        {(ruling.parts.len() > 1).then(|| parts(ruling))}
        {sides(open, report, ruling)}
        <p class="hint">{ruling.words_for_basis()}</p>
        {is_uncheckable.then(|| button("Check anyway", "", anyway))}
    }
    .into_any()
}

fn lead(open: Open, report: &Report, ruling: &Ruling, lead: Lead) -> AnyView {
    let finding = lead.finding.and_then(|index| Some((index, &ruling.findings.get(index)?.statement)));
    let cited = finding.map(|(index, statement)| citations(open, report, statement, Place::Finding(index)));
    let remarks = finding.into_iter().flat_map(|(_, statement)| statement.reasons());
    let cautions = report.cautions();
    let mut remarks = remarks.map(|remark| as_sentence(&remark)).filter(|remark| !cautions.contains(remark));
    let remark = lead.difference.or_else(|| remarks.next());
    view! {
        <div class="lead">
            <blockquote dir="auto"><span class="words">{lead.quotation}</span>{cited}</blockquote>
            <p class="hint">{lead.credit}</p>
            {remark.map(|remark| view! { <p class="lead-difference">{remark}</p> })}
        </div>
    }
    .into_any()
}

fn parts(ruling: &Ruling) -> AnyView {
    let rows = ruling.parts.iter().map(|part| {
        let label = verdict_badge(&ruling.headline_of(part));
        view! { <li><bdi>{part.text.clone()}</bdi>" "{label}</li> }.into_any()
    });
    view! {
        <div class="stack tight">
            <h3 class="kicker">"Part by part"</h3>
            <ol class="parts">{rows.collect::<Vec<_>>()}</ol>
        </div>
    }
    .into_any()
}

/// The findings that do not already lead.
fn sides(open: Open, report: &Report, ruling: &Ruling) -> AnyView {
    let leading: Vec<usize> = report.leads().iter().filter_map(|lead| lead.finding).collect();
    let others = || ruling.findings.iter().enumerate().filter(|(index, _)| !leading.contains(index));
    if others().next().is_none() {
        return ().into_any();
    }
    let takes_sides = leading.is_empty() && others().any(|(_, finding)| finding.side != Side::Context);
    let column = |(side, heading): (Side, &'static str)| {
        let on_side = others().filter(|(_, finding)| finding.side == side);
        let mut items: Vec<AnyView> =
            on_side.map(|(index, item)| finding(open, report, index, item)).collect();
        if items.is_empty() && side != Side::Context && takes_sides {
            items.push(view! { <li class="hint">"Nothing found."</li> }.into_any());
        }
        (!items.is_empty()).then(|| {
            view! {
                <div class="stack tight" class:across={side == Side::Context}>
                    <h3 class="kicker">{heading}</h3>
                    <ul class="stack bare">{items}</ul>
                </div>
            }
            .into_any()
        })
    };
    let columns =
        [(Side::For, "For the claim"), (Side::Against, "Against the claim"), (Side::Context, "Context")];
    view! { <div class="sides">{columns.into_iter().filter_map(column).collect::<Vec<_>>()}</div> }.into_any()
}

fn finding(open: Open, report: &Report, index: usize, finding: &Finding) -> AnyView {
    let statement = &finding.statement;
    let source = statement.citations.first().and_then(|citation| report.quote(citation));
    let reasons: Vec<String> = statement.reasons().iter().map(|reason| as_sentence(reason)).collect();
    // A green badge under "Against the claim" would read as support for the claim.
    let state = match statement.state() {
        SentenceState::Supported => "· supported by its passage".into_any(),
        state => state_badge(state, state.label()),
    };
    view! {
        <li class="finding">
            <p dir="auto">
                <span class="words">{statement.text.clone()}</span>
                {citations(open, report, statement, Place::Finding(index))}
            </p>
            {(!reasons.is_empty()).then(|| view! { <p class="finding-reasons">{reasons.join(" ")}</p> })}
            <p class="hint">{source.map(|(source, _)| credit(source))}" "{state}</p>
        </li>
    }
    .into_any()
}
