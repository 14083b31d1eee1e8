//! One side negates the very words that the other affirms.

use std::ops::Range;

use sourcebound_text::{Phrases, is_negated, negators, text_at};

use super::{Doubt, Force};
use crate::Rule;
use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

/// Words that can carry a negation in a paraphrase.
const NEGATIVE_SENSE: Phrases = Phrases(
    "refus*|reject*|declin*|deny|denie*|lack*|fail*|ruled out|rule out|rules out|unable|free|absen*|stop*|ban|\
     banned|bans|exclud*|avoid*|false|falsely|myth|cleared|yet to|rather than|instead of|unchanged|unhurt|\
     unharmed|zero|only|until|dismiss*",
);
const CONTRASTS: Phrases = Phrases("but|although|though|while|whereas|;");
/// A line with this share of the sentence's terms is close enough for one word to turn it.
const SAME_WORDS: f32 = 0.7;

pub(super) fn check(pairing: &Pairing, place: &Place) -> Option<Doubt> {
    let (sentence, line) = (&pairing.sentence, &place.line);
    if place.coverage < SAME_WORDS {
        return None;
    }
    let (negating, run, reason) = if let Some(run) = negated_words(line, sentence) {
        (line, run.clone(), format!("the source says “{}”", line.written(&run)))
    } else {
        let run = negated_words(sentence, line)?;
        let negator = sentence.written(&(run.start..run.start + 1));
        (sentence, run, format!("the source states this without “{negator}”"))
    };
    let word = negating.stems_in(run).next_back()?;
    // Another line may say it the sentence's way, of another time or thing.
    let is_disputed = place
        .others(pairing)
        .any(|other| other.has(word) && is_negated(&other.tokens) == is_negated(&sentence.tokens));
    let force = if is_disputed { Force::Explains } else { Force::Blocks };
    Some(Doubt { rule: Rule::Negation, force, words: sentence.range.clone(), reason })
}

/// A negator of `negating` with the word that it governs, where `affirming` has that word and negates nothing.
fn negated_words(negating: &Statement, affirming: &Statement) -> Option<Range<usize>> {
    let adds_negative_sense = |run: Range<usize>| affirming.stems_in(run).any(|stem| !negating.has(stem));
    if is_negated(&affirming.tokens) || NEGATIVE_SENSE.find(&affirming.tokens).any(adds_negative_sense) {
        return None;
    }
    negators(&negating.tokens).find_map(|cue| {
        let mut reach = (cue.end..negating.tokens.len().min(cue.end + 4))
            .take_while(|&index| !matches!(text_at(&negating.tokens, index), "," | ";" | "but"));
        let word = reach.find(|&index| negating.stems[index].is_some())?;
        let stem = negating.stems[word].as_ref()?;
        let is_only_use = negating.stems.iter().flatten().filter(|other| *other == stem).count() == 1;
        // "The fares did not rise, although the fees did" affirms it of the fees.
        let contrast = CONTRASTS.find(&negating.tokens).find(|contrast| contrast.start > word);
        let shared = |run| negating.stems_in(run).filter(|stem| affirming.has(stem)).count();
        let is_same_clause = contrast.is_none_or(|at| shared(at.end..usize::MAX) <= shared(0..cue.start));
        (is_only_use && is_same_clause && affirming.has(stem)).then_some(cue.start..word + 1)
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::rules::Force;
    use crate::rules::testing::{force_of, review_of};

    #[test]
    fn a_lost_or_added_negation_is_blocked() {
        let lost = review_of("The audit found signs of fraud.", "The audit found no signs of fraud.");
        assert_eq!(
            (lost.force(), &*lost.doubts[0].reason),
            (Some(Force::Blocks), "the source says “no signs”")
        );
        let added =
            force_of(Rule::Negation, "The board didn't approve the plan.", "The board approved the plan.");
        assert_eq!(added, Some(Force::Blocks));
    }

    #[test]
    fn a_negation_that_is_reworded_or_about_something_else_passes() {
        for (sentence, source) in [
            ("The audit did not find signs of fraud.", "The audit found no signs of fraud."),
            ("The board refused to approve the plan.", "The board did not approve the plan."),
            ("The board approved the plan.", "The board approved the plan, but did not set a date."),
            ("The fees rose.", "The fares never rose, although the fees did."),
            ("The plan is cheap.", "The plan is not only cheap but quick."),
        ] {
            assert_eq!(force_of(Rule::Negation, sentence, source), None, "{sentence}");
        }
    }
}
