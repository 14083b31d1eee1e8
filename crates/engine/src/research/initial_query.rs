//! Frames the claim and decides what to search for first.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_audit::figures;
use sourcebound_ports::Tier;
use sourcebound_report::Framing;
use sourcebound_text::{has_negation, share_a_term, share_in, terms};

use super::{
    fresh_queries, keywords,
    small_words::{self, POINTERS},
};
use crate::{
    ask::{Prompt, Question},
    case::Case,
    spot::{leans_on_previous, opens_with_pronoun},
};

/// A part with fewer of its words from the claim is an addition.
const OWN_SHARE: f32 = 0.7;

pub struct InitialQuery<'a>(pub &'a Case);

#[derive(Deserialize, JsonSchema)]
pub struct Reply {
    #[serde(default)]
    #[schemars(length(max = 1_200))]
    checking_as: String,
    #[serde(default)]
    #[schemars(length(max = 4), inner(length(max = 400)))]
    parts: Vec<String>,
    #[schemars(length(min = 1, max = 4), inner(length(max = 120)))]
    queries: Vec<String>,
    #[serde(default)]
    #[schemars(length(max = 120))]
    query_against: String,
}

pub struct Opening {
    pub framing: Framing,
    pub queries: Vec<String>,
}

impl Question for InitialQuery<'_> {
    type Reply = Reply;
    type Answer = Opening;

    fn prompt(&self) -> Prompt {
        Prompt {
            agent: "initial_query",
            tier: Tier::Small,
            instructions: "Prepare a claim for research. Do not judge it. Write in the claim's language.\n\
                checking_as: the claim in its own words, with pronouns and words such as \"last year\" replaced \
                by what the speaker, place, dates and surrounding text show them to mean. Keep every figure, \
                hedge and negation.\n\
                parts: if it asserts separate things, each as a sentence that stands alone. Otherwise the one.\n\
                queries: one short keyword search for each part, aimed at records and original reports.\n\
                query_against: one search that would find out if the claim is wrong, leaving out the disputed \
                detail."
                .into(),
            task: self.0.brief_with_origin(),
            material: Vec::new(),
            reply_tokens: 700,
        }
    }

    fn check(&self, reply: Reply) -> Result<Opening, String> {
        let mut framing = self.0.framing.clone();
        if self.0.claim.checking_as.is_none() && keeps_meaning(&framing.checking_as, &reply.checking_as) {
            framing.checking_as = reply.checking_as.trim().to_owned();
            framing.parts = vec![framing.checking_as.clone()];
        }
        if is_fair_split(&framing.checking_as, &reply.parts) {
            framing.parts = reply.parts;
        }
        let mut queries = fresh_queries(reply.queries, &[]);
        queries.truncate(framing.parts.len());
        queries.push(reply.query_against);
        // Searching for something else and finding nothing would read as "no record found".
        queries.retain(|query| share_a_term(query, &framing.checking_as));
        if queries.is_empty() {
            queries = on_device(self.0).queries;
        }
        Ok(Opening { framing, queries })
    }
}

/// The second query leaves out the figures, so that it finds the pages that give other ones.
pub fn on_device(case: &Case) -> Opening {
    let mut queries: Vec<String> = case.framing.parts.iter().map(|part| keywords::all_of(part)).collect();
    queries.push(keywords::subject_of(case.text(), 4));
    Opening { framing: case.framing.clone(), queries }
}

fn keeps_meaning(original: &str, reworded: &str) -> bool {
    let values = |text| figures(text).into_iter().map(|figure| figure.value).collect::<Vec<_>>();
    let kept_values = values(reworded);
    share_in(original, &format!("{reworded} {}", POINTERS.0)) >= 1.0
        && share_in(original, reworded) > 0.0
        && reworded.len() <= 2 * original.len() + 200
        && values(original).iter().all(|value| kept_values.contains(value))
        && has_negation(original) == has_negation(reworded)
        && small_words::are_kept(original, &[reworded])
}

fn is_fair_split(claim: &str, parts: &[String]) -> bool {
    let distinct: BTreeSet<_> = parts.iter().collect();
    (2..=4).contains(&distinct.len())
        && distinct.len() == parts.len()
        && parts.iter().all(|part| terms(part).len() >= 2 && share_in(part, claim) >= OWN_SHARE)
        && keeps_meaning(claim, &parts.join(" "))
        && small_words::are_kept(claim, &Vec::from_iter(parts.iter().map(String::as_str)))
        && !parts.iter().any(|part| opens_with_pronoun(part) || leans_on_previous(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewording_may_resolve_but_not_change() {
        let claim = "It did not cost 40 million euros to build.";
        assert!(keeps_meaning(claim, "The harbour bridge did not cost 40 million euros to build."));
        for other in ["It did not cost 14 million euros to build.", "It cost 40 million euros to build.", ""]
        {
            assert!(!keeps_meaning(claim, other), "{other}");
        }
    }

    #[test]
    fn a_split_may_neither_drop_nor_add_a_part() {
        let claim = "The bridge opened in 1998 and carries freight trains.";
        let split = |parts: [&str; 2]| is_fair_split(claim, &parts.map(String::from));
        assert!(split(["The bridge opened in 1998.", "The bridge carries freight trains."]));
        assert!(!split(["The bridge opened in 1998.", "The bridge opened."]));
        assert!(!split(["The bridge opened in 1998.", "The bridge carries trains."]));
        assert!(!split([claim, "Steel prices rose sharply."]));
    }

    #[test]
    fn a_rewording_keeps_the_small_words_that_bear_meaning() {
        assert!(keeps_meaning(
            "It rose by 5% after all shops shut last year.",
            "Rent rose by 5% after all shops shut in 2024."
        ));
        for (claim, other) in [
            ("All shops shut.", "Some shops shut."),
            ("Shops shut.", "Some shops shut."),
            ("Rents rose by 5%.", "Rents rose to 5%."),
            ("Shops could shut.", "Shops will shut."),
            ("Rents rose before shops shut.", "Rents rose after shops shut."),
            ("Rents rose before shops shut.", "Shops shut before rents rose."),
        ] {
            assert!(!keeps_meaning(claim, other), "{other}");
        }
    }

    #[test]
    fn a_split_may_not_cut_a_link() {
        let split = |claim, parts: [&str; 2]| is_fair_split(claim, &parts.map(String::from));
        let halves = ["Crime rose.", "Police budgets were cut."];
        assert!(split("Crime rose and police budgets were cut.", halves));
        for claim in [
            "Crime rose because police budgets were cut.",
            "Crime rose or police budgets were cut.",
            "If crime rose, police budgets were cut.",
        ] {
            assert!(!split(claim, halves), "{claim}");
        }
        assert!(!split(
            "Crime rose after police budgets were cut.",
            ["Crime rose.", "After police budgets were cut."]
        ));
        assert!(!split("Ana Ruiz won and she left town.", ["Ana Ruiz won.", "She left town."]));
        assert!(split(
            "Crime rose after the cuts, and all shops shut.",
            ["Crime rose after the cuts.", "All shops shut."]
        ));
    }
}
