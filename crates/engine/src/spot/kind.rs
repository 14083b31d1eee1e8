//! Tells what is plainly not a claim of fact. A false alarm stops a real check, so in doubt it says nothing.

use sourcebound_report::Tag;
use sourcebound_text::{Phrases, Word, read_words};

use crate::typed::is_question;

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
/// A larger number is a count.
const LAST_YEAR: i16 = 2200;

/// `Opinion` or `Prediction`, in English. A question is neither: it gets the closest passages.
pub fn kind_of(claim: &str, this_year: i16) -> Option<Tag> {
    let words = read_words(claim);
    if sourcebound_text::sentences(claim).len() != 1 || is_question(claim) {
        return None;
    }
    if ATTRIBUTIONS.occur_in(&words) || words.iter().any(Word::is_past) || Phrases("because").occur_in(&words)
    {
        return None;
    }
    let is_coming = |year: i16| year > this_year && year <= LAST_YEAR;
    let in_a_coming_year = words
        .windows(2)
        .any(|pair| pair[0].is(Phrases("by|in|before")) && pair[1].text.parse().is_ok_and(is_coming));
    // "Will Smith" is a name, with or without its capital, since no statement opens with the verb.
    let looks_ahead = (Phrases("will|won't|going to").find(&words))
        .any(|verb| verb.start > 0 && !words[verb.start].is_capitalised());
    if looks_ahead && (in_a_coming_year || LATER.occur_in(&words)) && !FIXTURES.occur_in(&words) {
        return Some(Tag::Prediction);
    }
    // A capital makes it part of a name, as in "Ivan the Terrible".
    let has_taste = words.iter().any(|word| word.is(TASTES) && !word.is_capitalised());
    let judges = has_taste && Phrases("is|are").occur_in(&words)
        || PREFERENCES.occur_in(&words) && !MEASURES.occur_in(&words);
    let is_plain = words.len() <= 14 && !words.iter().any(Word::is_figure) && !claim.contains([',', ';']);
    (is_plain && (judges || DEMANDS.occur_in(&words))).then_some(Tag::Opinion)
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
            "Will Smith lives next to a lake.",
            "will smith lives next to a lake",
            "The actor Will Smith lives next to a lake.",
            "Why is the sky so beautiful?",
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
