//! The sentence may not be surer than its source.

use std::ops::Range;

use sourcebound_text::{Phrases, text_at};

use super::{Doubt, Force, allegation, scope};
use crate::Rule;
use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

pub(super) const UNCERTAIN: Phrases = Phrases(
    "may|might|could|possibly|perhaps|potentially|probably|likely to|unlikely|appears to|appear to|seems to|\
     seem to|thought to|believed to|expected to|forecast to|projected to|predicted to|plans to|plan to|\
     planning to|aims to|hopes to|hope to|intends to|wants to|proposed to|proposes to|proposal to|considering|\
     threatened to|whether|unclear if",
);
/// Any of these makes the sentence tentative enough.
const SOFTENS: Phrases = Phrases(
    "can|would|should|if|possib*|potential*|probab*|likely|often|sometimes|suggest*|indicat*|appear*|seem*|\
     thought|believ*|expect*|forecast*|projected|predict*|estimat*|plan|plans|planned|planning|aim|aims|hope*|\
     intend*|want*|propos*|consider*|tend|tends|chance*|uncertain|unclear|some|suspect*|set to|due to",
);
const LINKED: Phrases =
    Phrases("associated with|association between|linked to|linked with|link between|correlat*");
const CAUSES: Phrases = Phrases(
    "cause|causes|caused|causing|leads to|lead to|led to|results in|prevent*|cures|protects|reduces|lowers|cuts|\
     raises|increases|boosts|improves|makes|triggers|because|responsible for",
);
const ALL: Phrases = Phrases("all|every|always");
const SOME: Phrases = Phrases("some|most|many|several|few|often|usually|sometimes|nearly all|almost all");
/// A hedge governs about this many content words after it.
const REACH: usize = 2;

pub(super) fn check(pairing: &Pairing, place: &Place) -> Option<Doubt> {
    let reason = question(pairing, place)
        .or_else(|| uncertainty(pairing, place))
        .or_else(|| condition(pairing, place))
        .or_else(|| association(pairing, place))
        .or_else(|| quantifier(pairing, place))?;
    Some(Doubt { rule: Rule::Hedge, force: Force::Blocks, words: pairing.sentence.range.clone(), reason })
}

fn is_question(line: &Statement) -> bool {
    line.text().trim_end_matches(['"', '”', '*', ')']).ends_with('?')
}

fn question(pairing: &Pairing, place: &Place) -> Option<String> {
    // "Why did the dam fail?" takes it as given that it did.
    let is_open = Phrases("who|what|when|where|why|how|which|you know").occur_in(&place.line.tokens);
    let is_answered =
        place.after.first().is_some_and(|next| next.tokens.iter().take(3).any(|token| token.text == "yes"));
    let whole = 0..place.line.tokens.len();
    (is_question(&place.line) && !is_open && !is_answered)
        .then(|| "the source asks this as a question".to_owned())
        .filter(|_| scope::rests_on(pairing, place, whole, |other| !is_question(other)))
}

fn hedges<'a>(line: &'a Statement) -> impl Iterator<Item = Range<usize>> + 'a {
    // "May" is a month, and "could not" is no doubt.
    UNCERTAIN.find(&line.tokens).filter(|cue| {
        let token = &line.tokens[cue.start];
        !(token.text == "may" && token.capitalised
            || token.text == "could" && text_at(&line.tokens, cue.end) == "not")
    })
}

fn is_tentative(statement: &Statement) -> bool {
    hedges(statement).next().is_some() || SOFTENS.occur_in(&statement.tokens)
}

fn uncertainty(pairing: &Pairing, place: &Place) -> Option<String> {
    let (sentence, line) = (&pairing.sentence, &place.line);
    if is_tentative(sentence) || allegation::DISTANCE.occur_in(&sentence.tokens) {
        return None;
    }
    let cue = hedges(line).find(|cue| {
        let governed = scope::of(line, cue);
        line.stems_in(cue.end..governed.end).take(REACH).any(|stem| sentence.has(stem))
            && scope::rests_on(pairing, place, governed, |other| !is_tentative(other))
    })?;
    Some(format!("the source is less sure: it says “{}”", line.written(&cue)))
}

fn condition(pairing: &Pairing, place: &Place) -> Option<String> {
    const CONDITIONS: Phrases = Phrases("if|unless|provided that");
    let (sentence, line) = (&pairing.sentence, &place.line);
    let cue = CONDITIONS.find(&line.tokens).next()?;
    let is_bare_forecast = Phrases("will").occur_in(&sentence.tokens)
        && !is_tentative(sentence)
        && !Phrases("unless|when|once|provided").occur_in(&sentence.tokens);
    (is_bare_forecast
        && Phrases("will|would").occur_in(&line.tokens)
        && Phrases("even").before(&line.tokens, cue.start).is_none())
    .then(|| format!("the source sets a condition: it says “{}”", line.written(&cue)))
    .filter(|_| scope::rests_on(pairing, place, 0..line.tokens.len(), |other| !is_tentative(other)))
}

fn association(pairing: &Pairing, place: &Place) -> Option<String> {
    let (sentence, line) = (&pairing.sentence, &place.line);
    let cue = LINKED.find(&line.tokens).next()?;
    let is_causal = |statement: &Statement| CAUSES.occur_in(&statement.tokens) && !is_tentative(statement);
    let adds_cause = CAUSES.find(&sentence.tokens).any(|run| !line.text().contains(sentence.written(&run)));
    let keeps_link = Phrases("associat*|link*|correlat*").occur_in(&sentence.tokens);
    (adds_cause && is_causal(sentence) && !keeps_link)
        .then(|| format!("the source reports a link (“{}”), not a cause", line.written(&cue)))
        .filter(|_| scope::rests_on(pairing, place, 0..line.tokens.len(), is_causal))
}

fn quantifier(pairing: &Pairing, place: &Place) -> Option<String> {
    let (sentence, line) = (&pairing.sentence, &place.line);
    if place.coverage < scope::SAME_CLAIM || SOME.occur_in(&sentence.tokens) {
        return None;
    }
    ALL.find(&sentence.tokens).find_map(|ours| {
        let counted = sentence.stems_in(ours.end..ours.end + 4).next()?;
        let counts_it = |cue: &Range<usize>| line.stems_in(cue.end..cue.end + 4).next() == Some(counted);
        let theirs = SOME.find(&line.tokens).find(counts_it)?;
        Some(format!("the source says “{}”, not “{}”", line.written(&theirs), sentence.written(&ours)))
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::rules::testing::force_of;

    #[test]
    fn a_dropped_hedge_is_caught() {
        for (sentence, source) in [
            ("The drug slows memory loss.", "The drug may slow memory loss in older patients."),
            ("The airline will cut 200 jobs.", "The airline is considering cutting 200 jobs."),
            ("Night shifts cause weight gain.", "Night shifts are associated with weight gain."),
            ("The plant will close.", "If the talks fail, the plant will close."),
            ("All schools reopened.", "Most schools reopened on Monday."),
            ("Coffee stunts growth.", "Does coffee stunt growth? We asked a dietitian."),
        ] {
            assert!(force_of(Rule::Hedge, sentence, source).is_some(), "{sentence}");
        }
    }

    #[test]
    fn a_kept_or_unrelated_hedge_passes() {
        for (sentence, source) in [
            ("The drug could slow memory loss.", "The drug may slow memory loss in older patients."),
            ("The trial enrolled 400 patients.", "The trial enrolled 400 patients, and may be extended."),
            ("The pool opened to swimmers.", "The pool in May opened to swimmers."),
            ("Night shifts are linked to weight gain.", "Night shifts are associated with weight gain."),
            ("The dam failed.", "Why did the dam fail? Rain."),
        ] {
            assert_eq!(force_of(Rule::Hedge, sentence, source), None, "{sentence}");
        }
    }
}
