//! Catches a conclusion that disagrees with the verdict.

use sourcebound_report::{Basis, Change, Event, Role, Ruling, Section, Sentence, Verdict};
use sourcebound_text::{Phrases, is_negation, words};

use crate::{
    case::Case,
    run::Run,
    verdict::{is_borne_out, is_unconfirmed},
};

const THE_CLAIM: Phrases = Phrases(
    "claim|statement|assertion|verdict|ruling|rate|behauptung|aussage|affirmation|afirmación|afirmação|\
     affermazione|bewering",
);
const TRUE: Phrases = Phrases(
    "true|accurate|correct|holds|support|supports|supported|confirm|confirms|wahr|richtig|stimmt|vraie|\
     exacte|verdadera|cierta|verdadeira|vera|juist",
);
const FALSE: Phrases = Phrases(
    "false|untrue|inaccurate|incorrect|wrong|refutes|refuted|contradicts|contradicted|falsch|unwahr|\
     fausse|falsa|onjuist",
);
const MIXED: Phrases = Phrases("mixed|partly|partially|misleading|teilweise|partiellement|parcialmente");
const UNKNOWN: Phrases = Phrases("unproven|unsubstantiated|inconclusive|insufficient|enough|unbelegt");

/// These tell what the evidence does. Where it does not, the claim may be merely unproven.
const OF_EVIDENCE: Phrases =
    Phrases("support|supports|supported|confirm|confirms|refutes|refuted|contradicts|contradicted");

/// What one word of a sentence says of the whole claim.
struct Stated {
    /// Each verdict that it could be giving.
    verdicts: &'static [Verdict],
    /// It calls the claim true or false, which no other word of the sentence makes up for.
    is_outright: bool,
}

fn stated(sentence: &str) -> Vec<Stated> {
    let lower = sentence.to_lowercase();
    let all = words_of(&lower);
    if !(THE_CLAIM.occur_in(&all) || all.len() <= 4) || Phrases("whether|if|once|part").occur_in(&all) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for stretch in lower.split([':', ';']) {
        for clause in words_of(stretch).split(|word| Phrases("so|but|and|therefore").has(word)) {
            found.extend((0..clause.len()).filter_map(|at| stated_at(clause, at)));
        }
    }
    found
}

fn words_of(text: &str) -> Vec<&str> {
    words(text).into_iter().map(|word| &text[word]).collect()
}

fn stated_at(clause: &[&str], at: usize) -> Option<Stated> {
    use Verdict::{False, Mixed, True, Unknown};
    let (word, next) = (&clause[at], clause.get(at + 1));
    let before = &clause[at.saturating_sub(3)..at];
    let is_negated = before.iter().chain(next.filter(|next| **next == "nicht")).any(|word| is_negation(word));
    let is_of_evidence = OF_EVIDENCE.has(word);
    let verdicts: &[Verdict] = match is_negated {
        _ if MIXED.has(word) => &[Mixed],
        _ if before.iter().any(|word| MIXED.has(word)) => return None,
        false if *word == "enough" => return None,
        _ if UNKNOWN.has(word) => &[Unknown],
        false if TRUE.has(word) => &[True],
        false if FALSE.has(word) => &[False],
        true if TRUE.has(word) && is_of_evidence => &[False, Mixed, Unknown],
        true if FALSE.has(word) && is_of_evidence => &[True, Mixed, Unknown],
        true if TRUE.has(word) => &[False, Mixed],
        true if FALSE.has(word) => &[True, Mixed],
        _ => return None,
    };
    // "The correct year", "it is true that" and "not enough evidence to call it true" give no verdict outright.
    let is_aside = matches!(before.last(), Some(&("the" | "a" | "an")))
        || next == Some(&"that")
        || clause[..at].iter().skip_while(|word| !UNKNOWN.has(word)).any(|word| *word == "to");
    let is_outright = (TRUE.has(word) || FALSE.has(word)) && !is_of_evidence && !is_aside;
    Some(Stated { verdicts, is_outright })
}

pub fn disagrees(sentence: &Sentence, ruling: &Ruling) -> bool {
    if is_ours(&sentence.text) && !sentence.edited_by_person {
        return sentence.text != conclusion(ruling);
    }
    let concludes = matches!(sentence.section, Section::Answer | Section::Ruling);
    // Where the documents do not bear out the user's verdict, the article is meant to say so.
    let stated = if concludes && is_borne_out(ruling) { stated(&sentence.text) } else { Vec::new() };
    let allows = |verdict| stated.iter().any(|word| word.verdicts.contains(&verdict));
    let weighs_both = ruling.verdict == Verdict::Mixed && allows(Verdict::True) && allows(Verdict::False);
    let differs = stated.iter().any(|word| word.is_outright && !word.verdicts.contains(&ruling.verdict))
        || (!stated.is_empty() && !allows(ruling.verdict));
    differs && !weighs_both && !sentence.edited_by_person
}

const NOT_BORNE_OUT: &str = "The documents do not bear out the verdict given.";

fn unconfirmed(given: Verdict) -> &'static str {
    match given {
        Verdict::True => "The verdict given is True, which no single passage settles outright.",
        Verdict::False => "The verdict given is False, which no single passage settles outright.",
        Verdict::Mixed | Verdict::Unknown => {
            "The verdict given is Mixed, which no single passage settles outright."
        }
    }
}

fn is_ours(text: &str) -> bool {
    let of = |basis| Verdict::ALL.map(|verdict| conclusion(&Ruling::new(verdict, basis, "")));
    text == NOT_BORNE_OUT
        || Verdict::ALL.map(unconfirmed).contains(&text)
        || [Basis::LanguageModel, Basis::Sources].into_iter().flat_map(of).any(|ours| ours == text)
}

/// Our own sentence for a ruling.
pub fn conclusion(ruling: &Ruling) -> &'static str {
    match (ruling.basis, ruling.verdict) {
        _ if !is_borne_out(ruling) => NOT_BORNE_OUT,
        (_, verdict) if is_unconfirmed(ruling) => unconfirmed(verdict),
        (Basis::Sources, Verdict::True) => "A source states this, which does not settle the claim.",
        (Basis::Sources, Verdict::False) => "A source differs from the claim, which does not settle it.",
        (Basis::Sources, _) => "The passages found do not settle the claim either way.",
        (_, Verdict::True) => "On this evidence, the claim is true.",
        (_, Verdict::False) => "On this evidence, the claim is false.",
        (_, Verdict::Mixed) => "The evidence on the claim is mixed.",
        (_, Verdict::Unknown) => "There is not enough evidence to settle the claim.",
    }
}

/// Replaces each stray conclusion, and says so where the user's verdict is not borne out.
pub fn mend_conclusion(run: &Run, case: &Case, ruling: &Ruling) {
    let before = run.journal.read(|report| report.article.clone());
    let mut article = before.clone();
    let ours = |section| Sentence::new(section, Role::Reasoning, conclusion(ruling));
    for sentence in article.iter_mut().filter(|sentence| disagrees(sentence, ruling)) {
        let mut mended = Sentence {
            id: sentence.id,
            starts_paragraph: sentence.starts_paragraph,
            ..ours(sentence.section)
        };
        mended.changes.push(Change::Rewritten { from: sentence.text.clone() });
        mended.remarks.push("The draft's conclusion disagreed with the verdict.".into());
        *sentence = mended;
    }
    let is_unsaid = article.iter().all(|sentence| sentence.text != conclusion(ruling));
    let has_ruling = article.iter().any(|sentence| sentence.section == Section::Ruling);
    if is_unsaid && (!is_borne_out(ruling) || (!has_ruling && case.is_english())) {
        article.push(ours(Section::Ruling));
    }
    if article != before {
        run.journal.emit(Event::Drafted(article));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::writing::role_of;

    fn strays(text: &str, verdict: Verdict) -> bool {
        disagrees(
            &Sentence::new(Section::Ruling, Role::Reasoning, text),
            &Ruling::new(verdict, Basis::LanguageModel, ""),
        )
    }

    #[test]
    fn a_conclusion_is_read_with_its_negation() {
        for (text, verdict) in [
            ("The claim is accurate.", Verdict::True),
            ("The claim is not true.", Verdict::False),
            ("The evidence does not support the claim.", Verdict::Unknown),
            ("We rate the statement partly true.", Verdict::Mixed),
            ("Die Behauptung stimmt nicht.", Verdict::False),
        ] {
            let opposite = if verdict == Verdict::True { Verdict::False } else { Verdict::True };
            assert!(!strays(text, verdict) && strays(text, opposite), "{text}");
        }
    }

    #[test]
    fn a_fact_or_one_part_is_no_conclusion() {
        assert!(!strays("The alarm at the harbour was false, police said.", Verdict::True));
        assert!(!strays("The first part of the claim is true.", Verdict::Mixed));
    }

    #[test]
    fn our_own_conclusions_are_reasoning_and_go_stale() {
        for basis in [Basis::LanguageModel, Basis::Sources] {
            for verdict in Verdict::ALL {
                let text = conclusion(&Ruling::new(verdict, basis, ""));
                assert_eq!(role_of(text, ""), Role::Reasoning, "{text}");
            }
        }
        for text in [NOT_BORNE_OUT, unconfirmed(Verdict::False)] {
            assert_eq!(role_of(text, ""), Role::Reasoning);
        }
        assert!(strays("A source states this, which does not settle the claim.", Verdict::Unknown));
    }

    #[test]
    fn an_outright_true_or_false_is_not_made_up_for() {
        for text in [
            "The claim is false: no source supports it.",
            "The claim is not true.",
            "The claim is not false.",
            "The claim is true, as no source contradicts it.",
            "There is not enough evidence to support it, so the claim is false.",
        ] {
            assert!(strays(text, Verdict::Unknown), "{text}");
        }
        for (text, verdict) in [
            ("There is not enough evidence to say that the claim is true.", Verdict::Unknown),
            ("The claim is false: records confirm the correct year.", Verdict::False),
            ("The claim is true of the date and false of the length.", Verdict::Mixed),
        ] {
            assert!(!strays(text, verdict), "{text}");
        }
    }
}
