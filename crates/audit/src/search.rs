//! Finds the sentences of a passage that cover the terms of the sentence that cites it.

use std::collections::BTreeSet;
use std::ops::Range;

use sourcebound_text::{Phrases, terms, tokens_in};

use crate::parsed_text::ParsedText;
use crate::statement::Statement;
use crate::{Evidence, Figure, figures};

/// What a term counts for once a chosen sentence already has it.
const REPEAT_WORTH: f32 = 0.2;
/// A neighbour of a chosen sentence often finishes its thought.
const NEIGHBOUR_BONUS: f32 = 0.3;
/// Words near the start of a sentence that point back to the one before.
const POINTS_BACK: Phrases = Phrases("he|she|it|they|his|her|its|their|this|these|that|those|both");

/// One sentence of the evidence.
pub(crate) struct Candidate {
    pub evidence: usize,
    pub range: Range<usize>,
    pub words: usize,
    /// Which of the sentence's terms it has, as places in their sorted order.
    pub shared: Vec<usize>,
}

/// What is looked for: the sentence's terms in order, and its figures with the places of their terms.
pub(crate) struct Wanted<'a> {
    pub terms: Vec<&'a String>,
    figures: Vec<(Figure, Vec<usize>)>,
}

impl<'a> Wanted<'a> {
    pub fn new(sentence: &'a Statement) -> Self {
        let mut wanted = Self { terms: sentence.terms.iter().collect(), figures: Vec::new() };
        let with_terms = |figure: Figure| {
            let places = wanted.places(&terms(&sentence.text()[figure.range.clone()])).collect();
            (figure, places)
        };
        wanted.figures = figures(sentence.text()).into_iter().map(with_terms).collect();
        wanted
    }

    fn places(&self, terms: &[String]) -> impl Iterator<Item = usize> {
        terms.iter().filter_map(|term| self.terms.binary_search(&term).ok())
    }

    /// Every span of a passage that starts at `offset` of its source. A figure counts in any spelling.
    pub fn search(&self, passage: &ParsedText, evidence: usize, offset: usize) -> Vec<Candidate> {
        let candidate = |span| {
            let is_found = |ours: &Figure| passage.figures_of(span).iter().any(|theirs| ours.is_near(theirs));
            let of_figures =
                self.figures.iter().filter(|(ours, _)| is_found(ours)).flat_map(|(_, terms)| terms);
            let shared: BTreeSet<usize> = self.places(&span.terms).chain(of_figures.copied()).collect();
            let range = span.range.start + offset..span.range.end + offset;
            Candidate { evidence, range, words: span.words, shared: shared.into_iter().collect() }
        };
        passage.spans.iter().map(candidate).collect()
    }
}

/// A term that most sentences of a source have says little about where to look.
fn rarities(spans: &[Candidate], term_count: usize) -> Vec<f32> {
    let mut counts = vec![0.0_f32; term_count];
    for &term in spans.iter().flat_map(|span| &span.shared) {
        counts[term] += 1.0;
    }
    counts.iter().map(|count| 0.5 + 0.5 / count.max(1.0).sqrt()).collect()
}

/// Greedy cover of the sentence's terms. Gives places in `spans`, each with whether it is a key line.
pub(crate) fn choose(
    spans: &[Candidate],
    evidence: &[Evidence],
    term_count: usize,
    budget: usize,
) -> Vec<(usize, bool)> {
    let rarities = rarities(spans, term_count);
    let mut is_covered = vec![false; term_count];
    let mut chosen: Vec<(usize, bool)> = Vec::new();
    loop {
        let used: usize = chosen.iter().map(|&(index, _)| spans[index].words).sum();
        let is_free = |index: usize| chosen.iter().all(|&(taken, _)| taken != index);
        let adds_terms = |span: &Candidate| span.shared.iter().any(|&term| !is_covered[term]);
        let worth = |index: usize| {
            let span = &spans[index];
            let mut same_item = chosen.iter().filter(|&&(taken, _)| spans[taken].evidence == span.evidence);
            if same_item.clone().next().is_none() && !adds_terms(span) {
                return 0.0;
            }
            let weigh = |&term: &usize| rarities[term] * if is_covered[term] { REPEAT_WORTH } else { 1.0 };
            let is_neighbour = same_item.any(|&(taken, is_key)| is_key && taken.abs_diff(index) == 1);
            let bonus = if is_neighbour { NEIGHBOUR_BONUS } else { 0.0 };
            (span.shared.iter().map(weigh).sum::<f32>() + bonus) / (1.0 + span.words as f32 / 150.0)
        };
        let best = (0..spans.len())
            .rev()
            .filter(|&index| is_free(index) && (chosen.is_empty() || used + spans[index].words <= budget))
            .map(|index| (index, worth(index)))
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((index, _)) = best.filter(|&(_, worth)| worth > 0.0) else { return chosen };
        let span = &spans[index];
        let is_key = adds_terms(span);
        let antecedent = index.checked_sub(1).filter(|&before| {
            is_key
                && is_free(before)
                && spans[before].evidence == span.evidence
                && used + span.words + spans[before].words <= budget + 10
                && points_back(evidence[span.evidence].text, span.range.clone())
        });
        for index in [index].into_iter().chain(antecedent) {
            chosen.push((index, spans[index].shared.iter().any(|&term| !is_covered[term])));
            spans[index].shared.iter().for_each(|&term| is_covered[term] = true);
        }
        if is_covered.iter().all(|&covered| covered) && chosen.len() > 1 {
            return chosen;
        }
    }
}

fn points_back(text: &str, sentence: Range<usize>) -> bool {
    let tokens = tokens_in(text, sentence);
    let opens_with_noun = matches!(&tokens[..], [the, noun, ..] if the.text == "the" && !noun.capitalised);
    opens_with_noun || POINTS_BACK.occur_in(&tokens[..tokens.len().min(6)])
}
