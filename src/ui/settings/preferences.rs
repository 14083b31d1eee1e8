use leptos::prelude::*;
use sourcebound_report::{Preferences, Verdict};

use super::fields::{Complaint, group, hint, or_blank, setting, switch, whole_number};
use crate::{settings, ui::shared::disclosure};

pub fn view() -> Vec<AnyView> {
    let leaves_out =
        Signal::derive(|| settings::read(|settings| settings.preferences.leave_out_fact_checkers));
    let ratings = vec![
        hint(
            "Names to choose from when you overrule a verdict, with commas between them: “Mostly true, Half true”.",
        ),
        group("fields", Verdict::ALL.map(ratings).into()),
    ];
    vec![
        group("fields", budget()),
        group("fields", caps()),
        hint(
            "A check that reaches a cap stops and keeps its work. Blank means no cap. Only OpenRouter reports costs.",
        ),
        group("fields", sites()),
        hint("One site a line, such as example.org. Each covers its subdomains."),
        switch(
            "Leave out fact-checking sites, to reach a view of your own",
            leaves_out,
            Box::new(|settings, on| settings.preferences.leave_out_fact_checkers = on),
        ),
        disclosure("Your newsroom’s ratings", group("stack", ratings)),
    ]
}

fn preference(
    label: &str,
    kind: &'static str,
    get: fn(&Preferences) -> String,
    set: fn(&mut Preferences, &str) -> Result<(), Complaint>,
) -> AnyView {
    setting(label, kind, move |all| get(&all.preferences), move |all, typed| set(&mut all.preferences, typed))
}

/// A blank field keeps the number that it had, so that it can be cleared and typed again.
fn count(typed: &str, most: usize, value: &mut usize) -> Result<(), Complaint> {
    *value = whole_number(typed, 1..=most as u32)?.map_or(*value, |number| number as usize);
    Ok(())
}

fn budget() -> Vec<AnyView> {
    vec![
        preference(
            "Most searches for one check",
            "text",
            |p| p.queries.to_string(),
            |p, typed| count(typed, Preferences::MAX_QUERIES, &mut p.queries),
        ),
        preference(
            "Results read from each search",
            "text",
            |p| p.results.to_string(),
            |p, typed| count(typed, Preferences::MAX_RESULTS, &mut p.results),
        ),
    ]
}

fn caps() -> Vec<AnyView> {
    vec![
        preference(
            "Cap on model calls",
            "text",
            |p| or_blank(p.caps.calls),
            |p, typed| whole_number(typed, 1..=u32::MAX).map(|calls| p.caps.calls = calls),
        ),
        preference(
            "Cap on tokens",
            "text",
            |p| or_blank(p.caps.tokens),
            |p, typed| whole_number(typed, 1..=u32::MAX).map(|tokens| p.caps.tokens = tokens.map(u64::from)),
        ),
        preference(
            "Cap on cost, in dollars",
            "text",
            |p| or_blank(p.caps.dollars),
            |p, typed| dollars(typed).map(|dollars| p.caps.dollars = dollars),
        ),
    ]
}

/// No check costs a thousand dollars, so a comma is a decimal point.
fn dollars(typed: &str) -> Result<Option<f64>, Complaint> {
    let amount = typed.trim_matches(|c: char| c == '$' || c.is_whitespace()).replace(',', ".");
    match amount.parse::<f64>() {
        _ if amount.is_empty() => Ok(None),
        Ok(dollars) if dollars > 0.0 && dollars.is_finite() => Ok(Some(dollars)),
        _ => Err("Not saved: give an amount above zero, such as 0.25.".into()),
    }
}

fn sites() -> Vec<AnyView> {
    vec![
        preference(
            "Sites never to use",
            "lines",
            |p| p.blocked_sites.join("\n"),
            |p, typed| site_list(typed, &mut p.blocked_sites),
        ),
        preference(
            "Sites to prefer",
            "lines",
            |p| p.preferred_sites.join("\n"),
            |p, typed| site_list(typed, &mut p.preferred_sites),
        ),
    ]
}

/// The good entries are saved even while another is wrong, so that a slip never unblocks a site.
fn site_list(typed: &str, sites: &mut Vec<String>) -> Result<(), Complaint> {
    let entries =
        typed.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|entry| !entry.is_empty());
    let (good, odd): (Vec<_>, Vec<_>) = entries.partition(|entry| entry.contains('.'));
    *sites = good.into_iter().map(|site| site.trim_start_matches("*.").to_owned()).collect();
    odd.first().map_or(Ok(()), |entry| Err(format!("“{entry}” is left out: it is not a site’s address.")))
}

fn ratings(verdict: Verdict) -> AnyView {
    setting(
        &format!("Ratings that mean “{}”", verdict.label()),
        "text",
        move |settings| {
            let own = settings.preferences.ratings.iter().filter(|(_, meaning)| *meaning == verdict);
            own.map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ")
        },
        move |settings, typed| {
            let ratings = &mut settings.preferences.ratings;
            ratings.retain(|(_, meaning)| *meaning != verdict);
            let place = ratings.partition_point(|(_, meaning)| (*meaning as u8) < verdict as u8);
            let names = typed.split([',', ';']).map(str::trim).filter(|name| !name.is_empty());
            ratings.splice(place..place, names.map(|name| (name.to_owned(), verdict)));
            Ok(())
        },
    )
}
