//! Which words of a line a cue such as "allegedly" governs, and whether the sentence rests on them.

use std::collections::BTreeSet;
use std::ops::Range;

use sourcebound_text::{Phrases, text_at};

use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

/// A line with this share of the sentence's terms is taken to be about the same claim.
pub(super) const SAME_CLAIM: f32 = 0.5;

const ENDS_SCOPE: Phrases = Phrases(";|but|although|though|while|whereas|however");
const OPENS_ASIDE: Phrases = Phrases("who|which|whose|after|despite|although|though|while|amid|following");

/// The tokens that the cue at `cue` governs.
pub(super) fn of(line: &Statement, cue: &Range<usize>) -> Range<usize> {
    let tokens = &line.tokens;
    let is_comma = |index: &usize| matches!(text_at(tokens, *index), "," | "(" | ")");
    let clause_start = (0..cue.start).rfind(is_comma).map_or(0, |comma| comma + 1);
    let clause_end = (cue.end..tokens.len()).find(is_comma).unwrap_or(tokens.len());
    let is_aside = OPENS_ASIDE.occur_in(&tokens[clause_start..cue.start]);
    let has_speaker = cue.start > clause_start || !text_at(tokens, cue.start).ends_with("ing");
    // "Told" is followed by its hearer.
    let most = if text_at(tokens, cue.start) == "told" { 3 } else { 1 };
    let has_no_content = line.stems_in(cue.end..clause_end).count() <= most;
    // "The firm hid losses, a former clerk alleges."
    let is_tag = clause_start > 0
        && !is_aside
        && ENDS_SCOPE.at(tokens, clause_start).is_none()
        && text_at(tokens, clause_start) != "and"
        && (text_at(tokens, cue.start) == "according" || has_speaker && has_no_content);
    let end = if is_aside { clause_end } else { tokens.len() };
    let end = (cue.end..end).find(|&index| ENDS_SCOPE.at(tokens, index).is_some()).unwrap_or(end);
    if is_tag { 0..end } else { cue.end..end }
}

/// Whether the sentence takes much of what it says from `scope`, and from no other line that `is_plain`.
pub(super) fn rests_on(
    pairing: &Pairing,
    place: &Place,
    scope: Range<usize>,
    is_plain: impl Fn(&Statement) -> bool,
) -> bool {
    let Place { line, .. } = place;
    let outside: BTreeSet<&String> =
        line.stems_in(0..scope.start).chain(line.stems_in(scope.end..line.tokens.len())).collect();
    let inside: BTreeSet<&String> =
        line.stems_in(scope).filter(|stem| pairing.sentence.has(stem) && !outside.contains(stem)).collect();
    let states_it = |other: &Statement| {
        is_plain(other) && inside.iter().filter(|stem| other.has(stem)).count() * 4 >= inside.len() * 3
    };
    // Names alone claim nothing.
    let has_common_word = (0..line.tokens.len()).any(|index| {
        !line.tokens[index].capitalised
            && line.stems[index].as_ref().is_some_and(|stem| inside.contains(stem))
    });
    let is_headline =
        line.stems.iter().zip(&line.tokens).all(|(stem, token)| stem.is_none() || token.capitalised);
    place.coverage >= SAME_CLAIM
        && (has_common_word || is_headline)
        && inside.len() * 10 >= pairing.sentence.terms.len() * 3
        && !place.others(pairing).any(states_it)
}
