//! Chooses the sentences of the evidence that the model reads.

use std::collections::BTreeSet;
use std::ops::Range;

use sourcebound_text::{Phrases, terms, tokens_in, words};

use crate::parsed_text::{Library, ParsedText};
use crate::statement::Statement;
use crate::{Evidence, Figure, Quote, figures};

/// The premise's length in words grows with the sentence's, between these bounds.
const BUDGET_WORDS: Range<usize> = 85..105;
/// What a term counts for once a chosen sentence already has it.
const REPEAT_WORTH: f32 = 0.2;
/// A neighbour of a chosen sentence often finishes its thought.
const NEIGHBOUR_BONUS: f32 = 0.3;
const MAX_TITLE_WORDS: usize = 16;

/// Words near the start of a sentence that point back to the one before.
const POINTS_BACK: Phrases = Phrases("he|she|it|they|his|her|its|their|this|these|that|those|both");

/// One sentence of the evidence.
struct Candidate {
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
    fn search(&self, passage: &ParsedText, evidence: usize, offset: usize) -> Vec<Candidate> {
        let candidate = |span| {
            let is_found = |ours: &Figure| passage.figures_of(span).iter().any(|theirs| ours.renders(theirs));
            let of_figures =
                self.figures.iter().filter(|(ours, _)| is_found(ours)).flat_map(|(_, terms)| terms);
            let shared: BTreeSet<usize> = self.places(&span.terms).chain(of_figures.copied()).collect();
            let range = span.range.start + offset..span.range.end + offset;
            Candidate { evidence, range, words: span.words, shared: shared.into_iter().collect() }
        };
        passage.spans.iter().map(candidate).collect()
    }
}

impl<'a> Premise<'a> {
    /// Reads the items of `evidence` that `items` names, in time linear in their length.
    pub fn select(
        sentence: &Statement,
        evidence: &[Evidence<'a>],
        items: &[usize],
        library: &Library,
    ) -> Self {
        let wanted = Wanted::new(sentence);
        let search = |&item: &usize| {
            let Evidence { text, passage, .. } = &evidence[item];
            wanted.search(&library.read(&text[passage.clone()]), item, passage.start)
        };
        let spans: Vec<Candidate> = items.iter().flat_map(search).collect();
        let length = words(sentence.text()).len();
        let budget = (50 + length * 2).clamp(BUDGET_WORDS.start, BUDGET_WORDS.end);
        let mut chosen = choose(&spans, evidence, wanted.terms.len(), budget);
        // A short passage is read whole. The lines with no shared words may hold a paraphrase or a denial.
        if items.len() == 1 && spans.iter().map(|span| span.words).sum::<usize>() <= budget {
            let rest = (0..spans.len()).filter(|index| chosen.iter().all(|(taken, _)| taken != index));
            chosen.extend(rest.map(|index| (index, chosen.is_empty())).collect::<Vec<_>>());
        }
        let found_in = |spans: Vec<&Candidate>| {
            let items: BTreeSet<usize> = spans.iter().map(|span| span.evidence).collect();
            let titles = items
                .into_iter()
                .flat_map(|item| wanted.search(&library.read(evidence[item].title), item, 0));
            let places = spans.iter().flat_map(|span| span.shared.iter().copied());
            places.chain(titles.flat_map(|title| title.shared)).collect::<BTreeSet<usize>>()
        };
        let covered = found_in(chosen.iter().map(|&(index, _)| &spans[index]).collect());
        let line = |&(index, is_key): &(usize, bool)| {
            let Candidate { evidence: item, range, .. } = &spans[index];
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

/// A term that most sentences of a source have says little about where to look.
fn rarities(spans: &[Candidate], term_count: usize) -> Vec<f32> {
    let mut counts = vec![0.0_f32; term_count];
    for &term in spans.iter().flat_map(|span| &span.shared) {
        counts[term] += 1.0;
    }
    counts.iter().map(|count| 0.5 + 0.5 / count.max(1.0).sqrt()).collect()
}

/// Greedy cover of the sentence's terms. Gives places in `spans`, each with whether it is a key line.
fn choose(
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

/// A title may say what "it" is. One that holds most of the sentence is left out, because headlines repeat
/// claims that their pages go on to question.
fn names_the_subject(title: &str, sentence: &Statement, lines: &[Line]) -> bool {
    let title = Statement::whole(title);
    let shared: Vec<&String> = title.terms.intersection(&sentence.terms).collect();
    let is_new = |term: &&String| !lines.iter().any(|line| line.statement.terms.contains(*term));
    let repeats_the_claim = title.terms.len() > 2 && shared.len() * 4 > sentence.terms.len() * 3;
    shared.iter().any(is_new) && !repeats_the_claim && words(title.text()).len() <= MAX_TITLE_WORDS
}

#[cfg(test)]
mod tests {
    use crate::ModelInput;

    #[test]
    fn a_title_names_the_subject_but_never_makes_the_claim() {
        let premise =
            |title| ModelInput::new("Gull Point is closed to walkers.", title, "It is closed.").premise;
        assert_eq!(premise("Gull Point"), "Gull Point: It is closed.");
        assert_eq!(premise("Is Gull Point closed to walkers?"), "It is closed.");
    }

    #[test]
    fn a_figure_is_found_in_another_spelling_among_like_sentences() {
        let text = format!("{}The fund paid out $1,200,000.", "The fund paid out $40. ".repeat(50));
        assert!(ModelInput::new("The fund paid out $1.2 million.", "", &text).premise.contains("1,200,000"));
    }
}
