//! A source that repeats a claim in order to deny it does not support it.

use std::ops::Range;

use sourcebound_text::{is_negated, shorten, text_at};

use super::allegation::{self, DISTANCE, SAYS};
use super::denial::{self, Denial, FALSE};
use super::{Doubt, Force, scope};
use crate::Rule;
use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

/// A claim that the source denies, and that the sentence seems to repeat.
#[derive(Debug)]
pub(crate) struct Echo {
    pub claim: String,
    /// The sentence has no word of its own, which might turn "will lose" into "will keep".
    pub is_certain: bool,
    words: Range<usize>,
    denial: String,
}

impl Echo {
    pub fn doubt(&self) -> Doubt {
        let reason = format!("the source repeats this in order to deny it: “{}”", self.denial);
        Doubt { rule: Rule::Debunked, force: Force::Refutes, words: self.words.clone(), reason }
    }
}

pub(super) fn check(pairing: &Pairing, place: &Place, denial: &Denial) -> Option<Echo> {
    let (sentence, line) = (&pairing.sentence, &place.line);
    let (denied, words) = match denial {
        Denial::Within(run) => (run.clone(), line.text()),
        Denial::Later(range) => (claimed(place), &line.source[range.clone()]),
        Denial::Title => (claimed(place), place.title.text()),
    };
    let is_opposite = is_negated(&sentence.tokens) != is_negated(&line.tokens[denied.clone()]);
    // The correction often shares most of its words with the claim.
    let is_correction = |other: &Statement| {
        sentence.share_in(other) >= place.coverage
            && denial::within(other).is_none()
            && !is_negated(&other.tokens)
            && other.range.start > line.range.start
    };
    if is_opposite
        || is_report(sentence, place)
        || !scope::rests_on(pairing, place, denied.clone(), is_correction)
    {
        return None;
    }
    Some(Echo {
        claim: line.written(&denied).trim_start_matches([':', ' ']).trim_start_matches("that ").to_owned(),
        is_certain: place.coverage == 1.0,
        words: sentence.range.clone(),
        denial: shorten(words, 120),
    })
}

/// The reported part of the line, or else all of it.
fn claimed(place: &Place) -> Range<usize> {
    allegation::reported(place).into_iter().max_by_key(Range::len).unwrap_or(0..place.line.tokens.len())
}

/// Whether the sentence, too, gives the claim as false or as the word of the same speaker.
fn is_report(sentence: &Statement, place: &Place) -> bool {
    let tokens = &sentence.tokens;
    let in_source = |stem: &String| [&place.line].into_iter().chain(&place.before).any(|line| line.has(stem));
    let has_same_speaker = |cue: Range<usize>| match text_at(tokens, cue.start) {
        "according" => sentence.stems_in(cue.end..cue.end + 3).any(in_source),
        _ => sentence.stems_in(cue.start.saturating_sub(3)..cue.start).any(in_source),
    };
    let is_added =
        |cue: Range<usize>| !place.line.tokens.iter().any(|token| token.text == tokens[cue.start].text);
    DISTANCE.occur_in(tokens)
        || denial::within(sentence).is_some()
        || FALSE.find(tokens).any(is_added)
        || (SAYS.find(tokens).any(has_same_speaker) && !is_quoted_whole(sentence, place))
}

/// A claim may itself be that someone said something.
fn is_quoted_whole(sentence: &Statement, place: &Place) -> bool {
    let claimed = claimed(place);
    claimed.start > 0
        && sentence.terms.iter().all(|term| place.line.stems_in(claimed.clone()).any(|stem| stem == term))
}

#[cfg(test)]
mod tests {
    use crate::pairing::Pairing;
    use crate::parsed_text::Library;
    use crate::rules::testing::{force_of, review_titled};
    use crate::rules::{Force, review};
    use crate::{Evidence, Rule};

    const CLAIM: &str = "The city will close every public pool.";

    #[test]
    fn a_denied_claim_is_refuted() {
        for source in [
            "A post says the city will close every public pool. It has 900 shares. That is not true.",
            "The city will close every public pool. False.",
            "Posts falsely claim that the city will close every public pool.",
            "The rumour that the city will close every public pool is unfounded.",
            "Myth: The city will close every public pool.",
            "A leaflet claims the city will close every public pool. No such plan exists.",
            "Some say the city will close every public pool. It will not.",
        ] {
            assert_eq!(force_of(Rule::Debunked, CLAIM, source), Some(Force::Refutes), "{source}");
        }
    }

    #[test]
    fn the_denial_the_correction_and_the_report_pass() {
        let source =
            "A post claims the city will close every public pool. This is false. One pool shuts in May.";
        for sentence in [
            "The city will not close every public pool.",
            "A post claims that the city will close every public pool.",
            "The claim that the city will close every public pool is false.",
            "One pool shuts in May.",
        ] {
            assert_eq!(force_of(Rule::Debunked, sentence, source), None, "{sentence}");
        }
        assert_eq!(
            force_of(Rule::Debunked, CLAIM, &format!("{CLAIM} It was a false alarm that shut one.")),
            None
        );
    }

    #[test]
    fn a_reworded_claim_is_left_to_the_model() {
        let source = "A post claims that the city will close every public pool. This is false.";
        let review = review_titled("The city will reopen every public pool.", "", source);
        assert_eq!(
            (review.force(), &*review.echo.unwrap().claim),
            (None, "the city will close every public pool.")
        );
    }

    #[test]
    fn the_facts_that_lead_to_a_ruling_are_not_denied_by_it() {
        for ruling in ["We rate this claim False.", "So the claim is false."] {
            assert_eq!(force_of(Rule::Debunked, CLAIM, &format!("{CLAIM} {ruling}")), None, "{ruling}");
        }
    }

    #[test]
    fn a_denial_outside_the_passage_is_seen_and_quoted() {
        let text = format!("{CLAIM} This is false.");
        let evidence = [Evidence { title: "", text: &text, passage: 0..CLAIM.len() }];
        let library = Library::default();
        let mut pairing = Pairing::new(CLAIM, &evidence, &[0], &library);
        assert_eq!(review(&mut pairing).force(), Some(Force::Refutes));
        assert_eq!(pairing.premise.quotes()[0].range, 0..text.len());
    }

    #[test]
    fn a_title_or_a_closing_ruling_denies() {
        let titled = review_titled(CLAIM, "No, the city will not close every pool", CLAIM);
        assert_eq!(titled.force(), Some(Force::Refutes));
        let body = "Pools cost money. ".repeat(200);
        let page = format!("The mayor said the city will close every public pool. {body}We rate this False.");
        assert_eq!(
            review_titled(CLAIM, "Will the city close every pool?", &page).force(),
            Some(Force::Refutes)
        );
    }
}
