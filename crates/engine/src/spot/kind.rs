//! Tells what is plainly not a claim of fact. A false alarm stops a real check, so in doubt it says nothing.

use sourcebound_report::Tag;

use super::tokens::{Phrases, Token, tokens};
use super::worth::is_question;

/// That somebody said, ranked or planned a thing can be checked, whatever the thing is.
const ATTRIBUTIONS: &str = "said says say according_to told wrote claim* announc* stated called named voted \
    rank* rated award* poll* survey* study studies report* project* forecast* predict* expect* estimat* \
    schedul* plan plans planned promis* recommend* advis* guideline* law laws legally required considered regarded";
const TASTES: &str = "beautiful ugly boring overrated underrated awesome awful terrible wonderful amazing \
    delicious disgusting immoral stupid lovely horrible fantastic tastier prettier nicer cooler idiot disgrace";
const PREFERENCES: &str = "is_the_best are_the_best is_the_worst are_the_worst is_the_greatest is_better_than \
    are_better_than tastes_better taste_better my_favourite my_favorite morally_wrong morally_right \
    a_bad_job a_good_job a_great_job a_terrible_job a_bad_idea a_good_idea";
/// These turn "best" or "better" into a measurement.
const MEASURES: &str = "selling known paid performing preserved documented since record* history at for \
    way source* treatment* predictor conductor polluter* offender* hit affected disaster* accident*";
const DEMANDS: &str = "should_resign should_be_ashamed should_be_banned should_be_abolished should_be_legal* \
    should_be_illegal should_be_free should_be_higher should_be_lower government_should we_should we_ought";
const LATER: &str = "next tomorrow soon someday one_day eventually \
    in_the_future will_win will_lose will_never going_to_win going_to_lose";
/// What is fixed by a calendar or by the sky is on record already.
const FIXTURES: &str = "held host* take_place take_effect open* close* start* begin* expire* launch* release* \
    eclipse comet sun moon pay* receive* get";
/// No statement begins with one of these.
const OPENING_VERBS: &str = "is are was were does did isn't aren't wasn't doesn't didn't";
/// A larger number is a count.
const LAST_YEAR: i16 = 2200;

/// `Question` in any language, and `Opinion` or `Prediction` in English.
pub fn kind_of(claim: &str, this_year: i16) -> Option<Tag> {
    let tokens = tokens(claim);
    if sourcebound_text::sentences(claim).len() != 1 {
        return None;
    }
    // A claim may end with a question that it quotes.
    if is_question(claim) && !claim.contains(['"', '“']) || opens_as_question(claim, &tokens) {
        return Some(Tag::Question);
    }
    let phrases = Phrases::of(&tokens);
    if phrases.has(ATTRIBUTIONS) || tokens.iter().any(Token::is_past) || phrases.has("because") {
        return None;
    }
    let is_coming = |year: i16| year > this_year && year <= LAST_YEAR;
    let in_a_coming_year =
        tokens.windows(2).any(|pair| pair[0].is("by in before") && pair[1].text.parse().is_ok_and(is_coming));
    if phrases.has("will won't going_to")
        && (in_a_coming_year || phrases.has(LATER))
        && !phrases.has(FIXTURES)
    {
        return Some(Tag::Prediction);
    }
    // A capital makes it part of a name, as in "Ivan the Terrible".
    let has_taste = tokens.iter().any(|token| token.is(TASTES) && !token.is_capitalised());
    let judges = has_taste && phrases.has("is are") || phrases.has(PREFERENCES) && !phrases.has(MEASURES);
    let is_plain = tokens.len() <= 14 && !tokens.iter().any(Token::is_figure) && !claim.contains([',', ';']);
    (is_plain && (judges || phrases.has(DEMANDS))).then_some(Tag::Opinion)
}

/// People leave out the question mark, as they do in a search box.
fn opens_as_question(claim: &str, tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else { return false };
    let asks_how = first.is("how") && second.is("many much long tall old far big");
    let asks_for_more = first.is("why when where") && second.is(OPENING_VERBS);
    !claim.trim_end().ends_with('.')
        && (first.is(OPENING_VERBS) && first.text != "IS" || asks_how || asks_for_more)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_cases_are_named() {
        let cases = [
            (Tag::Opinion, "Pizza is the best food."),
            (Tag::Opinion, "Paris is the most beautiful city in the world"),
            (Tag::Opinion, "The mayor should resign."),
            (Tag::Prediction, "Prices will double next year."),
            (Tag::Prediction, "Humans will live on Mars by 2050."),
            (Tag::Prediction, "Gold will double in price by 2028."),
            (Tag::Prediction, "It will rain in Paris next Tuesday."),
            (Tag::Opinion, "The government is doing a bad job."),
            (Tag::Question, "Why is the sky blue?"),
            (Tag::Question, "Didn't the bridge open in 1932?"),
            (Tag::Question, "Ist die Erde flach?"),
            (Tag::Question, "is the earth flat"),
            (Tag::Question, "how tall is everest"),
        ];
        for (tag, claim) in cases {
            assert_eq!(kind_of(claim, 2026), Some(tag), "{claim}");
        }
    }

    #[test]
    fn whatever_can_be_checked_goes_through() {
        for claim in [
            "I think the Earth is flat.",
            "The poster asks “Are you ready?”",
            "IS controls the town",
            "How much the bridge cost is a secret.",
            "The bridge will be finished in 2024.",
            "Thriller is the best-selling album.",
            "Silver is the best conductor of electricity.",
            "Ivan the Terrible is buried in Moscow.",
            "The mayor said that the plan is stupid.",
            "The next Olympics will be held in Los Angeles.",
            "Adults should sleep seven hours.",
            "Who Framed Roger Rabbit won three Oscars.",
            "",
        ] {
            assert_eq!(kind_of(claim, 2026), None, "{claim}");
        }
    }
}
