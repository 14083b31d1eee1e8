//! The auditor checks that the first agent's wording and parts mean what the claim does: each must bear out the
//! other. Where they do not, or it cannot read them, the claim is checked as it was given.

use std::collections::BTreeSet;

use sourcebound_audit::{Evidence, Support};
use sourcebound_ports::Failure;
use sourcebound_report::Framing;
use sourcebound_text::{share_a_term, words};

use super::Researcher;
use crate::spot::{leans_on_previous, opens_with_pronoun};

impl Researcher<'_> {
    pub(super) async fn faithful_part_of(&self, proposed: Framing) -> Result<Framing, Failure> {
        let mut framing = self.case.framing.clone();
        if self.case.claim.checking_as.is_none() && self.keeps_meaning(&proposed.checking_as).await? {
            framing.parts = vec![proposed.checking_as.clone()];
            framing.checking_as = proposed.checking_as;
        }
        if self.is_fair_split(&framing.checking_as, &proposed.parts).await? {
            framing.parts = proposed.parts;
        }
        Ok(framing)
    }

    async fn keeps_meaning(&self, reworded: &str) -> Result<bool, Failure> {
        let (claim, original) = (&self.case.claim, self.case.text());
        if reworded.len() > 2 * original.len() + 200 {
            return Ok(false);
        }
        // What takes a pronoun's place may come from around the claim. The auditor gets it as the claim's title.
        let around = claim.origin.iter().flat_map(|origin| [&origin.title, &origin.context]);
        let around =
            Vec::from_iter(around.chain(&claim.speaker).chain(&claim.place).map(String::as_str)).join(" ");
        let new = words(reworded).into_iter().map(|word| &reworded[word]);
        let subject = new.filter(|word| share_a_term(word, &around) && !share_a_term(word, original));
        let subject = Vec::from_iter(subject).join(" ");
        // One that names nobody new gains nothing, and could only change the claim.
        Ok(!subject.is_empty()
            && self.bears_out("", reworded, original).await?
            && self.bears_out(&subject, original, reworded).await?)
    }

    async fn is_fair_split(&self, claim: &str, parts: &[String]) -> Result<bool, Failure> {
        let stand_alone = (2..=4).contains(&parts.len())
            && BTreeSet::from_iter(parts).len() == parts.len()
            && !parts.iter().any(|part| opens_with_pronoun(part) || leans_on_previous(part));
        if !stand_alone {
            return Ok(false);
        }
        for part in parts {
            if !self.bears_out("", claim, part).await? {
                return Ok(false);
            }
        }
        self.bears_out("", &parts.join(" "), claim).await
    }

    async fn bears_out(&self, title: &str, text: &str, sentence: &str) -> Result<bool, Failure> {
        let judgement =
            self.weigher.auditor.citations.0.judge(sentence, &[Evidence::whole(title, text)]).await?;
        Ok(judgement.support == Support::Supported)
    }
}
