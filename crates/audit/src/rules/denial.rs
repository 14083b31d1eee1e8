//! Finds where a source denies a line: in the line, after it, or in the title.

use std::ops::Range;

use sourcebound_text::{Phrases, is_negated, text_at, tokens_in};

use super::allegation::{self, DISTANCE, SAYS};
use super::scope;
use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

/// These deny the words that follow them.
const DENIES_NEXT: Phrases = Phrases(
    "falsely|wrongly claim*|wrongly believ*|wrongly said|wrongly say*|incorrectly claim*|incorrectly stat*|\
     mistakenly believ*|erroneously|false claim*|false rumo*|false report*|false that|untrue that|not true that|\
     isn't true that|not the pairing that|myth that|myth is that|myth :|hoax that|hoax claim*|misconception that|\
     misconception is that|misconception :|mistaken belief|baseless claim*|unfounded claim*|debunked claim*|\
     debunked the|debunks the|discredited|fake news that|conspiracy theory that|false :|fake :|no truth",
);
/// These deny what went before them.
pub(super) const FALSE: Phrases = Phrases(
    "false|untrue|not true|isn't true|wasn't true|aren't true|not correct|incorrect|wrong|inaccurate|\
     not accurate|a myth|myth .|a hoax|hoax .|fake|fabricated|a fabrication|bogus|baseless|unfounded|groundless|\
     nonsense|debunked|disproved|disproven|refuted|misleading|made up .|invented .|doctored|satir*|no truth|\
     no basis|not the pairing|isn't the pairing|not so .|a misconception|never happened|not happen|didn't happen|\
     a scam|pants on fire|not real|isn't real|not genuine|mistaken|a fake|a forgery|a lie|none of this|none of that|none of it",
);
const NO_GROUNDS: Phrases = Phrases(
    "no such|no evidence|no record|no proof|no scientific|no credible|nothing of the|no truth|no basis|\
     never said|did not say|none of|bear this out|bear that out|bear it out|otherwise .|different story|answer is no|not support|not supported|not back*|made up|not exist|been altered|digitally altered",
);
/// What a denial calls the claim.
const THE_CLAIM: Phrases = Phrases(
    "this|that|it|it's|that's|these|claim*|post|posts|story|stories|rumo*|quote|quotation|statement|message*|\
     video|photo|image|report|reports|figure|assertion*|idea|belief|theory|headline|verdict|rating|ruling|rate|\
     neither|none|they|clip|footage|picture|screenshot|alert|article|letter|notice|email|meme|tweet|warning|allegation*",
);
const LINKS: Phrases =
    Phrases("is|are|was|were|it's|that's|been|be|proved|rated|rate this|rate it|claim|:|has|have|did|does");
const RULINGS: Phrases = Phrases("we rate|our ruling|our rating|our verdict|verdict :|rating :|ruling :");
const CONCLUDES: Phrases =
    Phrases("so|therefore|hence|thus|we rate|we therefore|our ruling|our rating|as a result");
/// A fact-check gives its ruling last, within about this many bytes.
const RULING_REACH: usize = 20_000;

pub(super) enum Denial {
    /// The line denies these tokens of its own.
    Within(Range<usize>),
    /// Bytes of a later sentence of the source.
    Later(Range<usize>),
    Title,
}

impl Denial {
    pub fn of(place: &Place) -> Option<Self> {
        within(&place.line).or_else(|| later(place)).or_else(|| in_title(place))
    }

    pub fn add_to<'a>(self, pairing: &mut Pairing<'a>, place: &Place<'a>) {
        if let Self::Later(range) = self {
            pairing.premise.include(place.evidence, Statement::new(place.line.source, range));
        }
    }
}

pub(super) fn within(line: &Statement) -> Option<Denial> {
    const BELIEFS: Phrases = Phrases("idea that|belief that|notion that|reports that|story that|theory that");
    const TURNS: Phrases = Phrases("but this|but that|but it|but it's|but that's");
    let tokens = &line.tokens;
    if let Some(cue) = DENIES_NEXT.find(tokens).next() {
        return Some(Denial::Within(scope::of(line, &cue)));
    }
    // "The claim that ... is false", "Posts say ..., but that is wrong".
    let follows_claim = |run: &Range<usize>| {
        let before = &tokens[..run.start];
        let is_long = line.stems_in(0..run.start).count() > 2;
        is_long && (DISTANCE.occur_in(before) || BELIEFS.occur_in(before) || TURNS.occur_in(before))
    };
    let verdict = verdicts(line).find(follows_claim)?;
    let end = tokens[..verdict.start].iter().rposition(|token| token.text == "but");
    Some(Denial::Within(0..end.unwrap_or(verdict.start)))
}

/// The places where the line says that something is false, unlike "a false alarm" or "is not a myth".
fn verdicts<'a>(line: &'a Statement) -> impl Iterator<Item = Range<usize>> + 'a {
    const CLAIMS: Phrases = Phrases("claim*|news|information|story|rumo*|quote|according");
    let tokens = &line.tokens;
    FALSE.find(tokens).filter(move |run| {
        let near = &tokens[run.start.saturating_sub(3)..run.start];
        let is_linked =
            run.start == 0 || LINKS.occur_in(near) || text_at(tokens, run.end - 1).contains("happen");
        let describes_next = run.len() == 1
            && line.stems.get(run.end).is_some_and(Option::is_some)
            && CLAIMS.at(tokens, run.end).is_none();
        is_linked && !describes_next && !is_negated(near)
    })
}

/// Whether a sentence denies one that came before it. A reported claim needs less to be denied.
fn points_back(line: &Statement, is_reported: bool) -> bool {
    const CORRECTS: Phrases = Phrases("in fact|in reality|fact :");
    let tokens = &line.tokens;
    let is_about_claim = |run: Range<usize>| {
        let subject = &tokens[run.start.saturating_sub(7)..run.start];
        // "It is false that ..." starts a claim of its own.
        text_at(tokens, run.end) != "that"
            && (tokens.len() <= 4 || text_at(tokens, run.start) == "none" || THE_CLAIM.occur_in(subject))
    };
    // "It did not.", "They aren't."
    let is_bare = (2..=7).contains(&tokens.len()) && line.stems.iter().flatten().all(|stem| stem == "never");
    verdicts(line).any(is_about_claim)
        || (is_bare && is_negated(tokens))
        || (is_reported && (NO_GROUNDS.occur_in(tokens) || CORRECTS.at(tokens, 0).is_some()))
}

fn later(place: &Place) -> Option<Denial> {
    let is_alleged = !allegation::reported(place).is_empty() || place.line.text().ends_with('?');
    let tokens = &place.line.tokens;
    let longest_quoted = tokens.split(|token| token.text == "\"").skip(1).step_by(2).map(<[_]>::len).max();
    let is_quoted = longest_quoted > Some(4);
    let is_said = is_quoted || SAYS.occur_in(tokens);
    let reach = if is_alleged { place.after.len() } else { 1 + 2 * usize::from(is_said) };
    let opens_another = |line: &Statement| {
        (allegation::has_label(line) || DISTANCE.occur_in(&line.tokens))
            && line.terms.len() > 5
            && line.share_in(&place.line) < 0.2
    };
    for (distance, line) in place.after.iter().take(reach).enumerate() {
        // "So the claim is false" concludes from the line before it.
        let is_conclusion = CONCLUDES.at(&line.tokens, 0).is_some() && !is_alleged && !is_said;
        if !is_conclusion
            && points_back(line, is_alleged && distance < 4 || is_said && distance <= usize::from(is_quoted))
        {
            return Some(Denial::Later(line.range.clone()));
        }
        if opens_another(line) && distance > 1 {
            break;
        }
    }
    (is_alleged || is_said).then(|| ruling(place)).flatten()
}

/// The ruling at the foot of a fact-check applies to the claim in its title.
fn ruling(place: &Place) -> Option<Denial> {
    let (text, start) = (place.line.source, place.line.range.end);
    if place.title.share_in(&place.line) < 0.4 {
        return None;
    }
    let rest = tokens_in(text, start..text.floor_char_boundary(start + RULING_REACH));
    RULINGS.find(&rest).find_map(|cue| {
        let verdict = FALSE.find(&rest[cue.end..rest.len().min(cue.end + 6)]).next()?;
        Some(Denial::Later(rest[cue.start].range.start..rest[cue.end + verdict.end - 1].range.end))
    })
}

/// "No, the bridge is not closing", over a page that quotes "The bridge is closing".
fn in_title(place: &Place) -> Option<Denial> {
    let Place { title, line, .. } = place;
    let is_fact_check = Phrases("no ,|fact check|fact - check|factcheck").occur_in(&title.tokens);
    let is_reported = !allegation::reported(place).is_empty();
    let denies = within(title).is_some()
        || verdicts(title).next().is_some()
        || ((is_fact_check || is_reported) && is_negated(&title.tokens));
    let is_same_claim = title.terms.intersection(&line.terms).count() >= 2 && title.share_in(line) >= 0.5;
    (denies && is_same_claim && !is_negated(&line.tokens)).then_some(Denial::Title)
}
