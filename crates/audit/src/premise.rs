//! Chooses the sentences of the evidence that the model reads.

use std::collections::BTreeSet;
use std::ops::Range;

use sourcebound_text::{chunks, sentences, terms, words};

use crate::statement::Statement;
use crate::tokens::{Phrases, tokens};
use crate::{Evidence, Figure, Quote, figures};

/// A longer run with no full stop is a list or a table, and is searched in pieces.
const MAX_SPAN_WORDS: usize = 70;
/// The premise's length in words grows with the sentence's, between these bounds.
const BUDGET_WORDS: Range<usize> = 70..96;
/// What a term counts for once a chosen sentence already has it.
const REPEAT_WORTH: f32 = 0.2;
/// A neighbour of a chosen sentence often finishes its thought.
const NEIGHBOUR_BONUS: f32 = 0.3;
const MAX_TITLE_WORDS: usize = 16;

/// Words near the start of a sentence that point back to the one before.
const POINTS_BACK: Phrases = Phrases(
    "he|she|it|they|his|her|its|their|this|these|that|those|both|the company|the firm|the group|the former|\
     the latter",
);

/// One sentence of the evidence.
struct Span {
    evidence: usize,
    range: Range<usize>,
    words: usize,
    /// Which of the sentence's terms it has, as places in their sorted order.
    shared: Vec<usize>,
}

/// A chosen sentence.
pub(crate) struct Line<'a> {
    pub evidence: usize,
    pub statement: Statement<'a>,
    /// Whether it was chosen for words that no earlier choice had, rather than as context.
    pub is_key: bool,
}

pub(crate) struct Premise<'a> {
    /// Best first.
    pub lines: Vec<Line<'a>>,
    /// The sentence's terms that the lines or their titles have.
    pub covered: BTreeSet<String>,
    /// The share of the sentence's terms that stand anywhere in the passages or their titles.
    pub passage_coverage: f32,
}

/// What is looked for: the sentence's terms in order, and its figures with the places of their terms.
struct Wanted<'a> {
    terms: Vec<&'a String>,
    figures: Vec<(Figure, Vec<usize>)>,
}

impl<'a> Wanted<'a> {
    fn new(sentence: &'a Statement) -> Self {
        let mut wanted = Self { terms: sentence.terms.iter().collect(), figures: Vec::new() };
        let with_terms = |figure: Figure| {
            let places = wanted.found_in(&sentence.text()[figure.range.clone()]);
            (figure, places)
        };
        wanted.figures = figures(sentence.text()).into_iter().map(with_terms).collect();
        wanted
    }

    /// The places of the terms that `text` has. A figure counts in any spelling.
    fn found_in(&self, text: &str) -> Vec<usize> {
        let mut places: BTreeSet<usize> =
            terms(text).iter().filter_map(|term| self.terms.binary_search(&term).ok()).collect();
        if !self.figures.is_empty() {
            let theirs = figures(text);
            let found =
                self.figures.iter().filter(|(ours, _)| theirs.iter().any(|figure| ours.renders(figure)));
            places.extend(found.flat_map(|(_, terms)| terms));
        }
        places.into_iter().collect()
    }
}

impl<'a> Premise<'a> {
    /// Reads the items of `evidence` that `items` names, in time linear in their length.
    pub fn select(sentence: &Statement, evidence: &[Evidence<'a>], items: &[usize]) -> Self {
        let wanted = Wanted::new(sentence);
        let spans: Vec<Span> = items.iter().flat_map(|&item| spans(item, &evidence[item], &wanted)).collect();
        let length = words(sentence.text()).len();
        let budget = (50 + length * 3 / 2).clamp(BUDGET_WORDS.start, BUDGET_WORDS.end);
        let mut chosen = choose(&spans, evidence, wanted.terms.len(), budget);
        let found: BTreeSet<_> = chosen.iter().flat_map(|&(index, _)| &spans[index].shared).collect();
        // A paraphrase shares too few words to be placed by them, so a short passage is read whole.
        let is_short = items.len() == 1 && spans.iter().map(|span| span.words).sum::<usize>() <= budget;
        if is_short && found.len() * 3 < wanted.terms.len() * 2 {
            let rest = (0..spans.len()).filter(|index| chosen.iter().all(|(taken, _)| taken != index));
            chosen.extend(rest.map(|index| (index, found.is_empty())).collect::<Vec<_>>());
        }
        let found_in = |spans: Vec<&Span>| {
            let items: BTreeSet<usize> = spans.iter().map(|span| span.evidence).collect();
            let in_titles = items.into_iter().flat_map(|item| wanted.found_in(evidence[item].title));
            let places = spans.iter().flat_map(|span| span.shared.iter().copied()).chain(in_titles);
            places.collect::<BTreeSet<usize>>()
        };
        let covered = found_in(chosen.iter().map(|&(index, _)| &spans[index]).collect());
        let line = |&(index, is_key): &(usize, bool)| {
            let Span { evidence: item, range, .. } = &spans[index];
            Line { evidence: *item, statement: Statement::new(evidence[*item].text, range.clone()), is_key }
        };
        Self {
            lines: chosen.iter().map(line).collect(),
            covered: covered.into_iter().map(|place| wanted.terms[place].clone()).collect(),
            passage_coverage: found_in(spans.iter().collect()).len() as f32
                / wanted.terms.len().max(1) as f32,
        }
    }

    /// Adds a sentence that changes the meaning of the others, such as a denial.
    pub fn include(&mut self, evidence: usize, statement: Statement<'a>) {
        let overlaps = |line: &&mut Line| {
            let range = &line.statement.range;
            line.evidence == evidence
                && range.start < statement.range.end
                && statement.range.start < range.end
        };
        match self.lines.iter_mut().find(overlaps) {
            Some(line) => line.is_key = true,
            None => self.lines.push(Line { evidence, statement, is_key: true }),
        }
    }

    /// What the model reads: the lines in order, with any title that names their subject.
    pub fn text(&self, sentence: &Statement, evidence: &[Evidence]) -> String {
        let mut ordered: Vec<&Line> = self.lines.iter().collect();
        ordered.sort_by_key(|line| (line.evidence, line.statement.range.start));
        let mut parts: Vec<String> = Vec::new();
        for group in ordered.chunk_by(|a, b| a.evidence == b.evidence) {
            let title = evidence[group[0].evidence].title.trim();
            if names_the_subject(title, sentence, &self.lines) {
                parts.push(format!("{title}:"));
            }
            parts.extend(group.iter().map(|line| line.statement.text().to_owned()));
        }
        parts.join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The items of evidence that the lines come from, best first.
    pub fn items(&self) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        self.lines.iter().map(|line| line.evidence).filter(|item| seen.insert(*item)).collect()
    }

    /// The key lines, with those that adjoin run together.
    pub fn quotes(&self) -> Vec<Quote> {
        let mut quotes: Vec<Quote> = Vec::new();
        for Line { evidence, statement, .. } in self.lines.iter().filter(|line| line.is_key) {
            let range = statement.range.clone();
            let adjoins = |quote: &&mut Quote| {
                let gap = quote.range.end.min(range.end)..quote.range.start.max(range.start);
                quote.evidence == *evidence && statement.source[gap].trim().is_empty()
            };
            match quotes.iter_mut().find(adjoins) {
                Some(quote) => {
                    quote.range = quote.range.start.min(range.start)..quote.range.end.max(range.end)
                }
                None => quotes.push(Quote { evidence: *evidence, range }),
            }
        }
        quotes
    }
}

fn spans(item: usize, evidence: &Evidence, wanted: &Wanted) -> Vec<Span> {
    let shift = |range: Range<usize>, by: usize| range.start + by..range.end + by;
    let passage = evidence.text.get(evidence.passage.clone()).unwrap_or_default();
    sentences(passage)
        .into_iter()
        .flat_map(|sentence| unglued(passage, sentence))
        .flat_map(|sentence| {
            let pieces = chunks(&passage[sentence.clone()], MAX_SPAN_WORDS);
            pieces.into_iter().map(move |piece| shift(piece, sentence.start))
        })
        .map(|range| {
            let text = &passage[range.clone()];
            // Addresses and codes take many of the model's tokens for each word.
            let words = text.split_whitespace().count().max(text.len() / 8);
            Span {
                evidence: item,
                words,
                shared: wanted.found_in(text),
                range: shift(range, evidence.passage.start),
            }
        })
        .filter(|span| span.words <= 2 * MAX_SPAN_WORDS)
        .collect()
}

/// Text copied from a page often lacks the space between paragraphs: "the end.The start".
fn unglued(text: &str, sentence: Range<usize>) -> Vec<Range<usize>> {
    let is_seam = |near: &[u8]| {
        near[..2].iter().chain(&near[4..]).all(u8::is_ascii_lowercase)
            && b".?!".contains(&near[2])
            && near[3].is_ascii_uppercase()
    };
    let windows = text.as_bytes()[sentence.clone()].windows(5).enumerate();
    let seams = windows.filter(|(_, near)| is_seam(near)).map(|(at, _)| sentence.start + at + 3);
    let edges: Vec<usize> = [sentence.start].into_iter().chain(seams).chain([sentence.end]).collect();
    edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// A term that most sentences of a source have says little about where to look.
fn rarities(spans: &[Span], term_count: usize) -> Vec<f32> {
    let mut counts = vec![0.0_f32; term_count];
    for &term in spans.iter().flat_map(|span| &span.shared) {
        counts[term] += 1.0;
    }
    counts.iter().map(|count| 0.5 + 0.5 / count.max(1.0).sqrt()).collect()
}

/// Greedy cover of the sentence's terms. Gives places in `spans`, each with whether it is a key line.
fn choose(spans: &[Span], evidence: &[Evidence], term_count: usize, budget: usize) -> Vec<(usize, bool)> {
    let rarities = rarities(spans, term_count);
    let mut is_covered = vec![false; term_count];
    let mut chosen: Vec<(usize, bool)> = Vec::new();
    loop {
        let used: usize = chosen.iter().map(|&(index, _)| spans[index].words).sum();
        let is_free = |index: usize| chosen.iter().all(|&(taken, _)| taken != index);
        let adds_terms = |span: &Span| span.shared.iter().any(|&term| !is_covered[term]);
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
    let tokens = tokens(text, sentence);
    POINTS_BACK.occur_in(&tokens[..tokens.len().min(6)])
}

/// A title may say what "it" is. One that holds most of the sentence is left out, because headlines repeat
/// claims that their pages go on to question.
fn names_the_subject(title: &str, sentence: &Statement, lines: &[Line]) -> bool {
    let title = Statement::whole(title);
    let shared: Vec<&String> = title.terms.intersection(&sentence.terms).collect();
    let is_new = |term: &&String| !lines.iter().any(|line| line.statement.terms.contains(*term));
    let repeats_the_claim = title.terms.len() > 2 && shared.len() * 4 > sentence.terms.len() * 3;
    shared.iter().any(is_new) && !repeats_the_claim && words(title.text()).len() <= MAX_TITLE_WORDS
}
