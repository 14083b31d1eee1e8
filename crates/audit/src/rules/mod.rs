//! Checks in code, for the faults that a small model misses.

mod allegation;
mod date;
mod debunked;
mod denial;
mod hedge;
pub(crate) mod language;
mod name;
mod negation;
mod number;
mod qualifier;
pub(crate) mod quotation;
mod rival;
mod scope;

use std::ops::Range;

pub(crate) use debunked::Echo;
use denial::Denial;
pub(crate) use rival::Rival;

use crate::pairing::Pairing;
use crate::{Objection, Rule};

/// What a doubt does to the sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Force {
    /// It says why, should the sentence fail.
    Explains,
    /// The sentence cannot be supported.
    Blocks,
    /// The sentence is contradicted.
    Refutes,
}

#[derive(Debug)]
pub(crate) struct Doubt {
    pub rule: Rule,
    pub force: Force,
    /// Bytes of the sentence.
    pub words: Range<usize>,
    pub reason: String,
}

/// All that the rules make of a pairing.
#[derive(Debug, Default)]
pub(crate) struct Review {
    pub doubts: Vec<Doubt>,
    pub rivals: Vec<Rival>,
    /// A denied claim that the sentence may repeat in other words.
    pub echo: Option<Echo>,
    /// Figures and dates that are right, each with the source's spelling, which the model is given instead.
    respellings: Vec<(Range<usize>, String)>,
    /// The share of the words of the sentence's names that the sources lack.
    pub missing_names: f32,
}

/// Runs every rule on English text. A denial that they find joins the premise.
pub(crate) fn review(pairing: &mut Pairing) -> Review {
    let mut review = Review::default();
    if let Some(place) = pairing.place() {
        match Denial::of(&place).filter(|_| place.coverage >= scope::SAME_CLAIM) {
            Some(denial) => {
                review.echo = debunked::check(pairing, &place, &denial);
                review.doubts.extend(review.echo.take_if(|echo| echo.is_certain).map(|echo| echo.doubt()));
                denial.add_to(pairing, &place);
            }
            None => {
                let doubt = negation::check(pairing, &place)
                    .or_else(|| allegation::check(pairing, &place))
                    .or_else(|| hedge::check(pairing, &place))
                    .or_else(|| qualifier::check(pairing, &place));
                review.doubts.extend(doubt);
            }
        }
    }
    review.doubts.extend(quotation::check(pairing));
    number::check(pairing, &mut review);
    date::check(pairing, &mut review);
    name::check(pairing, &mut review);
    review
}

impl Review {
    pub fn force(&self) -> Option<Force> {
        self.doubts.iter().map(|doubt| doubt.force).max()
    }

    pub fn is_blocked(&self) -> bool {
        self.force() >= Some(Force::Blocks)
    }

    /// The sentence as the model reads it, with a rival's words in place of its own if one is given.
    pub fn hypothesis(&self, sentence: &str, rival: Option<&Rival>) -> String {
        let swap = rival.map(|rival| (rival.words.clone(), rival.theirs.clone()));
        let mut changes: Vec<_> = swap.iter().chain(&self.respellings).collect();
        changes.sort_by_key(|(words, _)| words.start);
        let (mut text, mut done) = (String::new(), 0);
        for (words, replacement) in changes {
            if words.start >= done {
                text.extend([&sentence[done..words.start], replacement]);
                done = words.end;
            }
        }
        text + &sentence[done..]
    }
}

impl Doubt {
    pub fn objection(&self) -> Objection {
        Objection { rule: self.rule, reason: self.reason.clone(), conflict: self.force == Force::Refutes }
    }
}

#[cfg(test)]
pub(crate) mod testing {
    use super::*;
    use crate::Evidence;
    use crate::parsed_text::Library;

    pub fn review_titled(sentence: &str, title: &str, text: &str) -> Review {
        let evidence = [Evidence { title, text, passage: 0..text.len() }];
        review(&mut Pairing::new(sentence, &evidence, &[0], &Library::default()))
    }

    pub fn review_of(sentence: &str, text: &str) -> Review {
        review_titled(sentence, "", text)
    }

    /// The force of the first doubt of one rule.
    pub fn force_of(rule: Rule, sentence: &str, text: &str) -> Option<Force> {
        review_of(sentence, text).doubts.iter().find(|doubt| doubt.rule == rule).map(|doubt| doubt.force)
    }

    pub fn rival_reasons(sentence: &str, text: &str) -> Vec<String> {
        review_of(sentence, text).rivals.iter().map(|rival| rival.reason(sentence)).collect()
    }
}
