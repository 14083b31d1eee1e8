//! What the source only reports that someone claims cannot be stated as fact.

use std::ops::Range;

use sourcebound_text::{Phrases, is_negated, text_at};

use super::hedge::UNCERTAIN;
use super::{Doubt, Force, scope};
use crate::Rule;
use crate::pairing::{Pairing, Place};
use crate::statement::Statement;

/// Words by which a writer keeps a distance from what follows.
pub(super) const DISTANCE: Phrases = Phrases(
    "alleg*|accus*|claim|claims|claimed|claiming|rumour*|rumor*|purport*|supposedly|reportedly|suspected of|\
     suspect that|suspects that|on suspicion|charged with|contend|contends|contended|insist*|asserted|asserts|\
     maintains that|maintained that|unconfirmed|unverified|is said to|are said to|was said to|were said to|\
     legend has it|speculat*|boasted",
);
const HEARSAY: Phrases = Phrases(
    "doing the rounds|circulating online|circulating on|widely shared|gone viral|went viral|appears to show|may have heard|often said|popular belief that|many people believe|many people think",
);
pub(super) const SAYS: Phrases = Phrases(
    "say|says|said|saying|told|tells|according to|argue*|arguing|believe*|state that|states that|states :|\
     stated|stating|reads|wrote|writes|warns|warned|suggest*|testif*|blame*|complains|complained|declar*|announc*",
);
/// Speakers who are a party to the matter, or who cannot be traced.
const PARTIES: Phrases = Phrases(
    "critic|critics|opponent*|campaigner*|activist*|prosecut*|lawyer*|attorney*|plaintiff*|rival*|protester*|\
     rebel*|militant*|whistleblower*|lawsuit*|suit|complaint|complainant*|indictment|opposition|detractor*|\
     sceptic*|skeptic*|denier*|theorists|post|posts|tweet|tweets|meme|memes|viral|blog|blogger*|message|\
     messages|caption|leaflet*|flyer*|advert*|anonymous|unnamed|some people|some say|social media|tenants|residents|neighbour*|neighbor*|former staff|former employee*|former worker*|ex - employee*|campaign group|pressure group|environmental group|rights group|graphic|video|chain email",
);
/// After a plain "said", these show that the source does not vouch for it.
const DISPUTED: Phrases = Phrases(
    "deny|denies|denied|disputes|disputed|rejects|rejected the|not be verified|not be confirmed|\
     not be independently|not been verified|not been confirmed|not been independently|not been proven|\
     not been tested|no evidence|no proof|allegation*|accusation*|declined to comment|not provide evidence|\
     without evidence|not respond*|not repl*|not comment*|yet to respond|would respond|not be reached|no charges|not been charged|is investigating|are investigating|is cooperating",
);
const CONFIRMED: Phrases =
    Phrases("indeed true|is correct|is true|are true|is accurate|are correct|verdict : true");
/// The next sentence may reveal that a line was someone else's.
const DISOWNS: Phrases = Phrases(
    "or so|so says|so goes|so claims|that is the message|that is the claim|that's the claim|that's the message|that , at least|at least , that",
);
/// A heading or label that introduces a claim in order to examine it.
const LABELS: Phrases = Phrases("claim|myth|rumour|rumor|allegation|misconception|what was claimed");

pub(super) fn check(pairing: &Pairing, place: &Place) -> Option<Doubt> {
    let tokens = &pairing.sentence.tokens;
    let is_confirmed = place.after.iter().take(2).chain([&place.line]).any(|later| {
        CONFIRMED.occur_in(&later.tokens)
            && !is_negated(&later.tokens)
            && !Phrases("if|whether|insist*").occur_in(&later.tokens)
    });
    if DISTANCE.occur_in(tokens)
        || SAYS.occur_in(tokens)
        || UNCERTAIN.occur_in(tokens) && !UNCERTAIN.occur_in(&place.line.tokens)
        || is_confirmed
    {
        return None;
    }
    let is_plain = |line: &Statement| cues(line).next().is_none() && !SAYS.occur_in(&line.tokens);
    reported(place).into_iter().any(|run| scope::rests_on(pairing, place, run, is_plain)).then(|| Doubt {
        rule: Rule::Allegation,
        force: Force::Blocks,
        words: pairing.sentence.range.clone(),
        reason: "the source reports this as someone's claim, not as fact".to_owned(),
    })
}

/// The runs of the line's tokens that are someone else's claim.
pub(super) fn reported(place: &Place) -> Vec<Range<usize>> {
    let Place { line, .. } = place;
    let mut runs: Vec<Range<usize>> = cues(line).map(|cue| scope::of(line, &cue)).collect();
    if place.after.iter().take(3).any(|later| DISPUTED.occur_in(&later.tokens)) {
        runs.extend(SAYS.find(&line.tokens).map(|cue| scope::of(line, &cue)));
    }
    let is_disowned = place.after.first().is_some_and(|next| DISOWNS.at(&next.tokens, 0).is_some());
    // Under "Ten myths about food", a short line that stands alone is one of the myths.
    let is_listed = Phrases("myths|misconceptions|hoaxes|conspiracy theories").occur_in(&place.title.tokens)
        && line.tokens.len() <= 16
        && !is_negated(&line.tokens)
        && line.source[line.range.end..].trim_start_matches(' ').chars().next().is_none_or(char::is_control);
    if has_label(line) || is_introduced(place) || is_disowned || is_listed {
        runs.push(0..line.tokens.len());
    }
    runs
}

fn cues<'a>(line: &'a Statement) -> impl Iterator<Item = Range<usize>> + 'a {
    let tokens = &line.tokens;
    let is_party = move |cue: &Range<usize>| {
        let speaker = match text_at(tokens, cue.start) {
            "according" => cue.end..tokens.len().min(cue.end + 5),
            _ => cue.start.saturating_sub(9)..cue.end,
        };
        // "The Washington Post" is no post.
        let is_speaker = |at: usize| speaker.contains(&at) || at < cue.start.min(3);
        PARTIES
            .find(tokens)
            .any(|run| is_speaker(run.start) && (run.start == 0 || !tokens[run.start].capitalised))
    };
    DISTANCE
        .find(tokens)
        .filter(|cue| !is_other_sense(line, cue))
        .chain(HEARSAY.find(tokens))
        .chain(SAYS.find(tokens).filter(is_party))
}

/// "Insurance claims", "claimed the title", "the flood claimed 12 lives".
fn is_other_sense(line: &Statement, cue: &Range<usize>) -> bool {
    const KINDS: Phrases =
        Phrases("insurance|benefit|jobless|unemployment|asylum|expenses|compensation|territorial");
    const PRIZES: Phrases = Phrases(
        "lives|life|title|victory|win|gold|silver|bronze|prize|medal|trophy|crown|throne|seat|refund*",
    );
    let next = &line.tokens[cue.end..line.tokens.len().min(cue.end + 4)];
    text_at(&line.tokens, cue.start).starts_with("claim")
        && text_at(next, 0) != "that"
        && (KINDS.before(&line.tokens, cue.start).is_some() || PRIZES.occur_in(next))
}

/// "Claim: ...", "Myth 3: ...", or such a word on a line of its own.
pub(super) fn has_label(line: &Statement) -> bool {
    let end = line.tokens.iter().position(|token| token.text == ":").unwrap_or(line.tokens.len());
    end <= 4 && LABELS.occur_in(&line.tokens[..end])
}

/// Whether the line goes on with a claim that an earlier one opened, by a label, a colon or a quotation mark.
fn is_introduced(place: &Place) -> bool {
    let is_in_quotation = |depth: usize| {
        let between = place.before[..=depth].iter().flat_map(|line| &line.tokens);
        between.filter(|token| token.text == "\"").count() % 2 == 1
    };
    let opens_quotation = text_at(&place.line.tokens, 0) == "\"";
    place.before.iter().enumerate().any(|(depth, earlier)| {
        let is_lead_in = depth == 0 && (opens_quotation || earlier.text().ends_with(':'));
        let is_heading = depth == 0 && earlier.tokens.len() <= 4 && has_label(earlier);
        is_heading || (cues(earlier).next().is_some() && (is_lead_in || is_in_quotation(depth)))
    })
}

#[cfg(test)]
mod tests {
    use crate::Rule;
    use crate::rules::testing::{force_of, review_titled};

    const FACT: &str = "The mine dumped waste in the river.";

    #[test]
    fn a_reported_claim_is_not_a_fact() {
        for source in [
            "Villagers allege that the mine dumped waste in the river.",
            "The mine is accused of dumping waste in the river.",
            "The mine dumped waste in the river, according to a lawsuit filed on Friday.",
            "The mine dumped waste in the river, campaigners say.",
            "A farmer said the mine dumped waste in the river. The company denies it.",
            "The mine dumped waste in the river, a whistleblower has told a committee of senators.",
            "A diver says the mine dumped waste in the river. The owner did not respond.",
            "The mine dumped waste in the river. Or so we were told.",
            "Claim: The mine dumped waste in the river.",
            "The claim\nThe mine dumped waste in the river.",
            "A viral post says: \"Wake up. The mine dumped waste in the river. Share this.\"",
        ] {
            assert!(force_of(Rule::Allegation, FACT, source).is_some(), "{source}");
        }
    }

    #[test]
    fn an_item_in_a_list_of_myths_is_not_a_fact() {
        let review = |title| review_titled(FACT, title, &format!("{FACT}\nThe lake is bottomless."));
        assert!(review("Ten myths about the valley").is_blocked() && !review("The valley").is_blocked());
    }

    #[test]
    fn a_finding_or_an_attributed_sentence_passes() {
        for (sentence, source) in [
            (FACT, "The mine dumped waste in the river, according to the regulator's report."),
            (
                FACT,
                "Some alleged that the mine dumped waste in the river. A court found it dumped river waste.",
            ),
            ("Villagers say the mine dumped waste.", "Villagers allege that the mine dumped waste."),
            ("The mine fired its manager.", "The mine has fired its manager, accusing him of theft."),
            ("The mine opened in 1960.", "The mine, which is accused of fraud, opened in 1960."),
            ("The flood killed twelve in the valley.", "The flood claimed twelve lives in the valley."),
        ] {
            assert_eq!(force_of(Rule::Allegation, sentence, source), None, "{source}");
        }
    }
}
