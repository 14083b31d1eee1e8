//! Tells what is plainly not a claim of fact. A false alarm stops a real check, so in doubt it says nothing.

use sourcebound_report::Tag;
use sourcebound_text::{Phrases, Word, is_quotation_mark, read_words};

use super::worth::is_question;

/// That somebody said, ranked or planned a thing can be checked, whatever the thing is.
const ATTRIBUTIONS: Phrases = Phrases(
    "said|says|say|according to|told|wrote|claim*|announc*|stated|called|named|voted|rank*|rated|award*|\
     poll*|survey*|study|studies|report*|project*|forecast*|predict*|expect*|estimat*|schedul*|plan|\
     plans|planned|promis*|recommend*|advis*|guideline*|law|laws|legally|required|considered|regarded",
);
const TASTES: Phrases = Phrases(
    "beautiful|ugly|boring|overrated|underrated|awesome|awful|terrible|wonderful|amazing|delicious|\
     disgusting|immoral|stupid|lovely|horrible|fantastic|tastier|prettier|nicer|cooler|idiot|disgrace",
);
const PREFERENCES: Phrases = Phrases(
    "is the best|are the best|is the worst|are the worst|is the greatest|is better than|are better than|\
     tastes better|taste better|my favourite|my favorite|morally wrong|morally right|a bad job|\
     a good job|a great job|a terrible job|a bad idea|a good idea",
);
/// These turn "best" or "better" into a measurement.
const MEASURES: Phrases = Phrases(
    "selling|known|paid|performing|preserved|documented|since|record*|history|at|for|way|source*|\
     treatment*|predictor|conductor|polluter*|offender*|hit|affected|disaster*|accident*",
);
const DEMANDS: Phrases = Phrases(
    "should resign|should be ashamed|should be banned|should be abolished|should be legal*|\
     should be illegal|should be free|should be higher|should be lower|government should|we should|\
     we ought",
);
const LATER: Phrases = Phrases(
    "next|tomorrow|soon|someday|one day|eventually|in the future|will win|will lose|will never|\
     going to win|going to lose",
);
/// What is fixed by a calendar or by the sky is on record already.
const FIXTURES: Phrases = Phrases(
    "held|host*|take place|take effect|open*|close*|start*|begin*|expire*|launch*|release*|eclipse|\
     comet|sun|moon|pay*|receive*|get",
);
/// No statement begins with one of these.
const OPENING_VERBS: Phrases = Phrases("is|are|was|were|does|did|isn't|aren't|wasn't|doesn't|didn't");
/// A larger number is a count.
const LAST_YEAR: i16 = 2200;

/// `Question` in any language, and `Opinion` or `Prediction` in English.
pub fn kind_of(claim: &str, this_year: i16) -> Option<Tag> {
    let words = read_words(claim);
    if sourcebound_text::sentences(claim).len() != 1 {
        return None;
    }
    // A claim may end with a question that it quotes.
    if is_question(claim) && !claim.contains(is_quotation_mark) || opens_as_question(claim, &words) {
        return Some(Tag::Question);
    }
    if ATTRIBUTIONS.occur_in(&words) || words.iter().any(Word::is_past) || Phrases("because").occur_in(&words)
    {
        return None;
    }
    let is_coming = |year: i16| year > this_year && year <= LAST_YEAR;
    let in_a_coming_year = words
        .windows(2)
        .any(|pair| pair[0].is(Phrases("by|in|before")) && pair[1].text.parse().is_ok_and(is_coming));
    if Phrases("will|won't|going to").occur_in(&words)
        && (in_a_coming_year || LATER.occur_in(&words))
        && !FIXTURES.occur_in(&words)
    {
        return Some(Tag::Prediction);
    }
    // A capital makes it part of a name, as in "Ivan the Terrible".
    let has_taste = words.iter().any(|word| word.is(TASTES) && !word.is_capitalised());
    let judges = has_taste && Phrases("is|are").occur_in(&words)
        || PREFERENCES.occur_in(&words) && !MEASURES.occur_in(&words);
    let is_plain = words.len() <= 14 && !words.iter().any(Word::is_figure) && !claim.contains([',', ';']);
    (is_plain && (judges || DEMANDS.occur_in(&words))).then_some(Tag::Opinion)
}

/// People leave out the question mark, as they do in a search box.
fn opens_as_question(claim: &str, words: &[Word]) -> bool {
    let [first, second, ..] = words else { return false };
    let asks_how = first.is(Phrases("how")) && second.is(Phrases("many|much|long|tall|old|far|big"));
    let asks_for_more = first.is(Phrases("why|when|where")) && second.is(OPENING_VERBS);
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
