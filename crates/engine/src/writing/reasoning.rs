//! Tells the writer's reasoning from a statement of fact. In doubt it is a fact, and is audited.

use sourcebound_report::Role;
use sourcebound_text::{Phrases, is_negation, is_stop_word, share_a_term, terms, words};

/// A sentence of reasoning speaks of one of these.
const SUBJECTS: Phrases = Phrases(
    "claim|statement|assertion|verdict|ruling|evidence|source|document|passage|finding|unknown|unclear|\
     unproven|rate|rating",
);

/// And otherwise uses only words such as these, which say nothing of the world.
const ARGUMENT: Phrases = Phrases(
    "true|false|mixed|accurate|inaccurate|correct|incorrect|wrong|right|misleading|untrue|unsupported|\
     unsubstantiated|partly|partially|part|half|mostly|entirely|therefore|thus|hence|overall|\
     consequently|accordingly|together|taken|based|given|available|found|find|provided|cited|above|\
     reviewed|checked|show|support|contradict|refute|confirm|bear|borne|hold|stand|settle|establish|\
     prove|disprove|conflict|disagree|agree|differ|enough|insufficient|sufficient|lack|missing|context|\
     remain|open|leave|say|state|speak|address|explain|tell|give|mention|specify|indicate|suggest|\
     conclude|conclusion|mean|likely|independent|single|one|two|either|neither|none|nothing|way|point|\
     reason|first|second|rest|cannot|known|clear|clearly|directly|outright|further|more|well|yet|still|\
     only|whether|against|make|short|answer|yes|question",
);

/// After one of these, the claim's own words are mentioned and not asserted. "Why" or "when" would take them for
/// granted.
const MENTIONS: Phrases = Phrases("claim that|statement that|assertion that|claim of|whether");

pub fn role_of(sentence: &str, claim: &str) -> Role {
    let lower = sentence.to_lowercase();
    let mention = MENTIONS.entries().filter_map(|opener| lower.find(opener)).min();
    let (plain, mentioned) = lower.split_at(mention.unwrap_or(lower.len()));

    let (subjects, argument, claimed) = (terms(SUBJECTS.0), terms(ARGUMENT.0), terms(claim));
    let is_argument = |term: &String| subjects.contains(term) || argument.contains(term) || is_negation(term);
    let is_claimed = |term: &String| claimed.contains(term) || is_stop_word(term);
    // "…, but it opened in 1998" goes on to assert something.
    let goes_on = [", but", ", and", ", since", ", as", "because", "although", ";", ":"]
        .iter()
        .any(|turn| mentioned.contains(turn));
    let is_reasoning = terms(plain).iter().all(is_argument)
        && terms(mentioned).iter().all(|term| is_argument(term) || (is_claimed(term) && !goes_on))
        && (share_a_term(&lower, SUBJECTS.0) || words(&lower).len() <= 3);
    if is_reasoning { Role::Reasoning } else { Role::Fact }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLAIM: &str = "The harbour bridge opened in 1990.";

    #[test]
    fn talk_of_the_claim_and_the_evidence_is_reasoning() {
        for sentence in [
            "The claim is therefore false.",
            "False.",
            "Taken together, the evidence does not support the claim that the bridge opened in 1990.",
            "It is unclear whether the bridge opened in 1990.",
            "The sources do not say why.",
        ] {
            assert_eq!(role_of(sentence, CLAIM), Role::Reasoning, "{sentence}");
        }
    }

    #[test]
    fn a_fact_is_never_reasoning_however_it_is_dressed() {
        for sentence in [
            "The evidence shows that the bridge opened in 1990.",
            "The claim is false because the bridge opened in 1998.",
            "The claim that the bridge opened in 1990 is false, as the harbour never opened.",
            "Therefore the mayor lied.",
            "It is unclear why the mayor took bribes.",
            "It is unclear why the bridge opened in 1990.",
            "It is unclear whether the mayor, who took bribes, knew.",
            "It is unclear when it opened, but the builder went bankrupt.",
            "Die Brücke wurde 1998 eröffnet.",
        ] {
            assert_eq!(role_of(sentence, CLAIM), Role::Fact, "{sentence}");
        }
    }
}
