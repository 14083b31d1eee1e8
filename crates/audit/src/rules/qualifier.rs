//! The sentence may not drop words that limit what its source says. The model reads them as spare detail.

use sourcebound_text::Phrases;

use super::{Doubt, Force, scope};
use crate::Rule;
use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

/// A result in these settings need not hold in people.
const SETTINGS: Phrases = Phrases(
    "in mice|in rats|in rodents|in monkeys|in hamsters|in fruit flies|in animals|in lab mice|in lab rats|\
     in laboratory mice|in laboratory rats|in animal studies|in vitro|in a dish|in a petri dish|in test tubes|\
     in a test tube|in cell culture*",
);
const KEEPS_SETTING: Phrases = Phrases(
    "mice|mouse|rat|rats|rodent*|monkey*|hamster*|flies|animal*|lab|laborator*|vitro|dish|tube*|cell|cells|\
     preclinical|experiment*",
);
/// A dwarf planet is no planet, and a former mayor is no mayor.
const UNDOES: Phrases = Phrases(
    "former|ex -|vice|vice -|deputy|assistant|would - be|aspiring|self - styled|self - proclaimed|honorary|\
     fake|counterfeit|fictional|fictitious|mythical|dwarf|pseudo -|non -",
);
const IS: Phrases = Phrases("is|are|is a|is an|is the");

pub(super) fn check(pairing: &Pairing, place: &Place) -> Option<Doubt> {
    if place.coverage < scope::SAME_CLAIM {
        return None;
    }
    let reason = setting(pairing, place).or_else(|| undone(pairing, place))?;
    Some(Doubt { rule: Rule::Hedge, force: Force::Blocks, words: pairing.sentence.range.clone(), reason })
}

fn setting(pairing: &Pairing, place: &Place) -> Option<String> {
    let line = &place.line;
    let cue = SETTINGS.find(&line.tokens).next()?;
    let is_wider = Phrases("human*|people|patients|volunteers").occur_in(&line.tokens)
        && !Phrases("not|yet|never|whether|may|could").occur_in(&line.tokens);
    let is_unlimited = |other: &Statement| !KEEPS_SETTING.occur_in(&other.tokens);
    (!is_wider
        && is_unlimited(&pairing.sentence)
        && scope::rests_on(pairing, place, 0..line.tokens.len(), is_unlimited))
    .then(|| format!("the source says this only “{}”", line.written(&cue)))
}

/// Only where the sentence says what something is, and the line has that word nowhere else.
fn undone(pairing: &Pairing, place: &Place) -> Option<String> {
    let (sentence, line) = (&pairing.sentence, &place.line);
    IS.find(&sentence.tokens).find_map(|is| {
        let noun = sentence.stems.get(is.end)?.as_ref()?;
        let uses = (0..line.tokens.len()).filter(|&index| line.stems[index].as_ref() == Some(noun));
        let limited = uses.map(|index| Some(index - UNDOES.before(&line.tokens, index)?..index + 1));
        let theirs = limited.collect::<Option<Vec<_>>>()?.into_iter().next()?;
        let ours = sentence.written(&(is.end..is.end + 1));
        Some(format!("the source says “{}”, not “{ours}”", line.written(&theirs)))
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::rules::testing::force_of;

    #[test]
    fn a_dropped_limit_is_caught() {
        for (sentence, source) in [
            ("The drug shrinks tumours.", "The drug shrinks tumours in mice."),
            (
                "The drug shrinks tumours.",
                "In rats the drug shrinks tumours, but it is not yet tested in people.",
            ),
            ("Ceres is a planet.", "Ceres is a dwarf planet in the asteroid belt."),
            ("She is the mayor of the town.", "She is the former mayor of the town."),
            ("He is president of the club.", "He is vice-president of the club."),
        ] {
            assert!(force_of(Rule::Hedge, sentence, source).is_some(), "{sentence}");
        }
    }

    #[test]
    fn a_kept_or_harmless_limit_passes() {
        for (sentence, source) in [
            ("The drug shrinks tumours in animals.", "The drug shrinks tumours in mice."),
            ("The drug shrinks tumours.", "The drug shrinks tumours in mice and in patients."),
            ("Ceres is a dwarf planet.", "Ceres is a dwarf planet in the asteroid belt."),
            ("She was mayor of the town.", "She is the former mayor of the town."),
            ("Mars is a planet.", "Mars is a planet, and Ceres a dwarf planet."),
        ] {
            assert_eq!(force_of(Rule::Hedge, sentence, source), None, "{sentence}");
        }
    }
}
