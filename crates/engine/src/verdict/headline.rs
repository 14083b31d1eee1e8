//! Without a language model, the headline reports what a source says and does not rule.

use sourcebound_audit::{Judgement, Rule, Support, figures};
use sourcebound_ports::Failure;
use sourcebound_report::{Basis, Finding, PartVerdict, Ruling, Section, Side, Source, Tag, Verdict};
use sourcebound_text::{format_date, share_in, shorten};

use super::{
    UNNAMED,
    plainness::{excludes, is_plain_statement},
    qualify,
    wording::{has_pivots, without},
};
use crate::{
    Excerpt, Pool,
    case::Case,
    citations::Cited,
    retrieval::RELATED,
    run::Run,
    sources::is_satire,
    spot::opens_with_pronoun,
    writing::{audit_sentence, quotation_of},
};

/// How many of the best passages the auditor reads the claim against.
const PASSAGES_JUDGED: usize = 5;
/// Some page repeats every false claim, so a headline asks more of a passage than a citation does.
const STATES_SCORE: f32 = 0.72;
/// A different figure in a passage on something else is no conflict.
const CONFLICT_RELEVANCE: f32 = 3.0;
/// The share of the claim's terms that the quote needs to take a side, since a false claim often turns on the one
/// word that a page lacks, and the share that it needs to be on the claim's subject.
const SIDE_WORDS: f32 = 0.75;
const RELATED_WORDS: f32 = 0.3;
const PASSAGES_SCANNED: usize = 40;
const CLOSEST_SHOWN: usize = 3;

/// The side that a passage takes on a claim, where the auditor is sure of it.
pub fn stance(judgement: &Judgement) -> Side {
    match judgement.support {
        Support::Supported if judgement.score >= STATES_SCORE => Side::For,
        Support::Contradicted if conflict_in(judgement).is_some() => Side::Against,
        _ => Side::Context,
    }
}

/// NLI's own "contradiction" is wrong too often for a headline. The rules for figures and names are not.
fn conflict_in(judgement: &Judgement) -> Option<&str> {
    let mut conflicts = judgement.objections.iter().filter(|finding| finding.conflict);
    let conflict = conflicts.find(|finding| matches!(finding.rule, Rule::Number | Rule::Date | Rule::Name));
    conflict.map(|finding| finding.reason.as_str())
}

struct Weighed {
    part: usize,
    side: Side,
    cited: Cited,
}

pub async fn headline(run: &Run, case: &Case, sources: &[Source]) -> Result<Ruling, Failure> {
    let mut ranked = run.retrieve(case, sources).await?;
    ranked.retain(|ranked| ranked.relevance.is_none_or(|relevance| relevance >= RELATED));
    ranked.truncate(PASSAGES_JUDGED);
    let excerpts: Vec<Excerpt> = ranked.iter().map(|ranked| ranked.excerpt.clone()).collect();
    let pool = run.pool(sources);
    let (mut weighed, mut parts) = (Vec::new(), Vec::new());
    for (part, text) in case.framing.parts.iter().enumerate() {
        let judged = run.auditor.judge_each(text, &excerpts).await?;
        let is_stated = judged.iter().any(|cited| stance(&cited.judgement) == Side::For);
        let elsewhere = (!is_stated).then_some(pool.as_ref());
        let own: Vec<Weighed> = (judged.into_iter().zip(&ranked))
            .map(|(cited, ranked)| Weighed {
                part,
                side: side_of(text, &cited, ranked.relevance, elsewhere),
                cited,
            })
            .collect();
        parts.push(PartVerdict { text: text.clone(), verdict: verdict_on(&own) });
        weighed.extend(own);
    }

    let all = |verdict| parts.iter().all(|part| part.verdict == verdict);
    let verdict = [Verdict::True, Verdict::False].into_iter().find(|&verdict| all(verdict));
    let side = verdict.map(|verdict| if verdict == Verdict::True { Side::For } else { Side::Against });
    weighed.sort_by_key(|weighed| (Some(weighed.side) != side, weighed.side == Side::Context));
    let has = |side| weighed.iter().any(|weighed| weighed.side == side);
    let disagree = parts.len() == 1 && has(Side::For) && has(Side::Against);
    let reason = match weighed.first() {
        Some(_) if side.is_some() => {
            let best =
                (0..parts.len()).filter_map(|part| weighed.iter().find(|weighed| weighed.part == part));
            let reports = best.map(|best| report_of(best, (parts.len() > 1).then_some(best.part + 1)));
            format!("{}.", reports.collect::<Vec<_>>().join("; "))
        }
        None => "No passage was found that bears on the claim.".into(),
        _ if !case.is_english() => {
            "The on-device models read English only, so these passages are not audited.".into()
        }
        _ if case.framing.parts.iter().any(|part| opens_with_pronoun(part)) => UNNAMED.into(),
        _ if disagree => "One passage states this and another says otherwise.".into(),
        _ if has(Side::For) || has(Side::Against) => "The passages found point more than one way.".into(),
        _ => "No passage found states this or says otherwise outright.".into(),
    };
    let mut ruling = Ruling::new(verdict.unwrap_or(Verdict::Unknown), Basis::Sources, reason);
    ruling.tag = disagree.then_some(Tag::Conflict);
    ruling.audited = case.is_english();
    ruling.parts = parts;
    let deciding = weighed.iter().filter(|weighed| Some(weighed.side) == side);
    qualify(
        &mut ruling,
        case,
        &Vec::from_iter(deciding.map(|weighed| (weighed.part, weighed.cited.excerpt.source.clone()))),
    );

    let sided = weighed.iter().filter(|weighed| weighed.side != Side::Context).count();
    for weighed in weighed.into_iter().take(if side.is_some() { sided } else { sided.max(CLOSEST_SHOWN) }) {
        let is_first = ruling.findings.iter().all(|finding| finding.part != weighed.part);
        let finding = finding_of(run, case, is_first && Some(weighed.side) == side, weighed).await?;
        if ruling
            .findings
            .iter()
            .all(|known| (&known.statement.text, known.side) != (&finding.statement.text, finding.side))
        {
            ruling.findings.push(finding);
        }
    }
    Ok(ruling)
}

fn side_of(claim: &str, cited: &Cited, relevance: Option<f32>, elsewhere: Option<&Pool>) -> Side {
    let (source, judgement) = (&cited.excerpt.source, &cited.judgement);
    if opens_with_pronoun(claim) {
        return Side::Context;
    }
    // A snippet may stop just short of "this is false".
    let document = &source.document;
    if document.snippet_only || is_satire(&document.url) || !is_plain_statement(claim, document, &cited.quote)
    {
        return Side::Context;
    }
    let said = format!("{} {}", source.document.title, source.text_at(&cited.quote));
    let rest = without(claim, &judgement.lacking);
    // The auditor has compared the figures, however each is spelled.
    let prose = without(&rest, &Vec::from_iter(figures(&rest).into_iter().map(|figure| figure.range)));
    let is_close = has_pivots(&rest, &said) && share_in(&prose, &said) >= SIDE_WORDS;
    let differs_in_one_thing = || match &judgement.objections[..] {
        [only] => is_close && excludes(claim, source.text_at(&cited.quote), only.rule == Rule::Name),
        _ => false,
    };
    match stance(judgement) {
        Side::For if is_close => Side::For,
        Side::Against
            if relevance >= Some(CONFLICT_RELEVANCE)
                && differs_in_one_thing()
                && !elsewhere.is_some_and(|pool| is_given_elsewhere(claim, cited, &rest, pool)) =>
        {
            Side::Against
        }
        _ => Side::Context,
    }
}

/// A club can win in 1952 and in 1991, so another year is no conflict where the sources have the claim's too.
fn is_given_elsewhere(claim: &str, cited: &Cited, rest: &str, pool: &Pool) -> bool {
    let disputed: Vec<&str> =
        cited.judgement.lacking.iter().filter_map(|words| claim.get(words.clone())).collect();
    let disputed = disputed.join(" ");
    let related = pool.by_keywords(claim, PASSAGES_SCANNED);
    related.iter().any(|other| {
        share_in(&disputed, other.text()) >= 1.0 && share_in(rest, other.text()) >= RELATED_WORDS
    })
}

/// Any passage that points the other way, however unsurely, withholds the headline.
fn verdict_on(weighed: &[Weighed]) -> Verdict {
    let any = |support| weighed.iter().any(|weighed| weighed.cited.judgement.support == support);
    let has = |side| weighed.iter().any(|weighed| weighed.side == side);
    let mut findings = weighed.iter().flat_map(|weighed| &weighed.cited.judgement.objections);
    let is_debunked = findings.any(|finding| finding.rule == Rule::Debunked);
    if has(Side::For) && !any(Support::Contradicted) && !is_debunked {
        Verdict::True
    } else if has(Side::Against) && !any(Support::Supported) {
        Verdict::False
    } else {
        Verdict::Unknown
    }
}

fn report_of(best: &Weighed, part: Option<usize>) -> String {
    let what = part.map_or("it".into(), |part| format!("part {part}"));
    let source = &best.cited.excerpt.source;
    let date = source.document.published.map_or("undated".into(), format_date);
    let details = source.site().into_iter().chain([date]).collect::<Vec<_>>().join(", ");
    let name = format!("“{}” ({details})", shorten(&source.name(), 120));
    match conflict_in(&best.cited.judgement).filter(|_| best.side == Side::Against) {
        Some(conflict) => format!("{name} differs from {what}: {conflict}"),
        None => format!("{name} states {what}"),
    }
}

/// The passage's own words, with how they differ from the claim.
async fn finding_of(run: &Run, case: &Case, deciding: bool, weighed: Weighed) -> Result<Finding, Failure> {
    let Weighed { part, side, cited } = weighed;
    let claim = &case.framing.parts[part];
    let section = if side == Side::Against { Section::Against } else { Section::Evidence };
    let quoted = (!cited.judgement.quotes.is_empty()).then_some(cited.quote);
    let mut statement =
        audit_sentence(run, quotation_of(run, case, &cited.excerpt, quoted, section), None).await?;
    let differences = cited.judgement.objections.iter().filter(|finding| finding.rule != Rule::Language);
    let differences: Vec<&str> = differences.map(|finding| finding.reason.as_str()).collect();
    if !differences.is_empty() {
        statement.remarks.push(format!("Compared with the claim, {}.", differences.join("; ")));
    }
    let lacking: Vec<&str> =
        cited.judgement.lacking.iter().filter_map(|words| claim.get(words.clone())).collect();
    if side == Side::Context && statement.remarks.is_empty() && !lacking.is_empty() {
        statement.remarks.push(format!(
            "Compared with the claim, it does not say “{}”.",
            lacking.join("” or “").trim_end_matches('.')
        ));
    }
    Ok(Finding { statement, side, part, deciding })
}
