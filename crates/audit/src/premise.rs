//! Chooses the sentences of the evidence that the model reads.

use std::collections::BTreeSet;
use std::ops::Range;

use sourcebound_text::{one_line, shorten, words};

use crate::pairing::Place;
use crate::parsed_text::Library;
use crate::search::{Candidate, Wanted, choose};
use crate::stance::Context;
use crate::statement::Statement;
use crate::{Evidence, Quote};

/// The premise's length in words grows with the sentence's, between these bounds.
const BUDGET_WORDS: Range<usize> = 85..105;
const MAX_TITLE_WORDS: usize = 16;
const MAX_LINE_TOKENS: usize = 70;
const MAX_CONTEXT_BYTES: usize = 240;

/// A chosen sentence.
pub(crate) struct Line<'a> {
    pub evidence: usize,
    pub statement: Statement<'a>,
    /// The bytes that the model reads, which may be more than were cited.
    shown: Range<usize>,
    /// Whether it was chosen for words that no earlier choice had, rather than as context.
    pub is_key: bool,
}

/// Words to show in brackets at a byte of a source.
#[derive(Debug)]
pub(crate) struct Gloss {
    source: *const str,
    at: usize,
    words: String,
}

impl Gloss {
    pub fn new(source: &str, at: usize, words: &str) -> Self {
        Self { source, at, words: words.to_owned() }
    }
}

impl Line<'_> {
    fn glossed(&self, glosses: &[Gloss]) -> String {
        let (source, Range { start, end }) = (self.statement.source, self.shown.clone());
        let is_here =
            |gloss: &&Gloss| std::ptr::eq(gloss.source, source) && (start + 1..=end).contains(&gloss.at);
        let mut own = Vec::from_iter(glosses.iter().filter(is_here));
        own.sort_by_key(|gloss| gloss.at);
        let mut text = source[start..end].to_owned();
        for gloss in own.into_iter().rev() {
            text.insert_str(gloss.at - start, &format!(" ({})", gloss.words));
        }
        text
    }
}

pub(crate) struct Premise<'a> {
    /// Best first.
    pub lines: Vec<Line<'a>>,
    /// The sentence's terms that the lines or their titles have.
    pub covered: BTreeSet<String>,
    /// The share of the sentence's terms that stand anywhere in the passages or their titles.
    pub passage_coverage: f32,
    /// The item whose title may turn the meaning of its lines.
    titled: Option<usize>,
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
        // A short passage is read whole, since a line with no shared words may hold a paraphrase. Spare lines
        // distract the model, so they are left out where one line has all the words.
        let length: usize = spans.iter().map(|span| span.words).sum();
        let is_found = spans.iter().any(|span| span.shared.len() == wanted.terms.len());
        if items.len() == 1 && length <= if is_found { budget / 2 } else { budget } {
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
            Line {
                evidence: *item,
                statement: Statement::new(evidence[*item].text, range.clone()),
                shown: range.clone(),
                is_key,
            }
        };
        Self {
            lines: chosen.iter().map(line).collect(),
            titled: None,
            covered: covered.into_iter().map(|place| wanted.terms[place].clone()).collect(),
            passage_coverage: found_in(spans.iter().collect()).len() as f32
                / wanted.terms.len().max(1) as f32,
        }
    }

    /// Adds what may turn the meaning of a place, and the rest of its line if the passage cuts that short.
    pub fn include_context(&mut self, place: &Place<'a>, context: &Context) {
        let Place { evidence, line, .. } = place;
        let within = |other: &&mut Line| {
            other.evidence == *evidence && line.range.contains(&other.statement.range.start)
        };
        let mut pieces = self.lines.iter_mut().filter(within);
        if let (Some(only), None) = (pieces.next(), pieces.next())
            && line.tokens.len() <= MAX_LINE_TOKENS
        {
            only.shown = line.range.clone();
        }
        for range in context.lead_in.iter().chain(&context.sequel) {
            let end = line.source.floor_char_boundary(range.end.min(range.start + MAX_CONTEXT_BYTES));
            self.include(*evidence, Statement::new(line.source, range.start..end));
        }
        self.titled = context.needs_title.then_some(*evidence);
    }

    /// Adds a sentence that changes the meaning of the others, such as a denial.
    pub fn include(&mut self, evidence: usize, statement: Statement<'a>) {
        let shown = statement.range.clone();
        let overlaps = |line: &Line| {
            line.evidence == evidence && line.shown.start < shown.end && shown.start < line.shown.end
        };
        if !self.lines.iter().any(overlaps) {
            self.lines.push(Line { evidence, statement, shown, is_key: false });
        }
    }

    /// What the model reads: the lines in order, with any title that names their subject.
    pub fn text(&self, sentence: &Statement, evidence: &[Evidence], glosses: &[Gloss]) -> String {
        let mut ordered: Vec<&Line> = self.lines.iter().collect();
        ordered.sort_by_key(|line| (line.evidence, line.statement.range.start));
        let mut parts: Vec<String> = Vec::new();
        for group in ordered.chunk_by(|a, b| a.evidence == b.evidence) {
            let title = evidence[group[0].evidence].title.trim();
            if self.titled == Some(group[0].evidence) || names_the_subject(title, sentence, &self.lines) {
                parts.push(format!("{}:", shorten(title, 200)));
            }
            parts.extend(group.iter().map(|line| {
                let text = line.glossed(glosses);
                // The model cannot see where a heading or a table's row ends.
                let is_open = text.ends_with(|c: char| c.is_alphanumeric() || ")%".contains(c));
                let mark = if text.split(' ').count() <= 3 && !text.contains(':') { ':' } else { '.' };
                if is_open { format!("{text}{mark}") } else { text }
            }));
        }
        one_line(&parts.join(" "))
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

/// A title may say what "it" is. One that holds most of the sentence is left out, because headlines repeat
/// claims that their pages go on to question.
fn names_the_subject(title: &str, sentence: &Statement, lines: &[Line]) -> bool {
    let title = Statement::whole(title);
    let shared: Vec<&String> = title.terms.intersection(&sentence.terms).collect();
    let is_new = |term: &&String| !lines.iter().any(|line| line.statement.terms.contains(*term));
    let repeats_the_claim = title.terms.len() > 2 && shared.len() * 5 > sentence.terms.len() * 4;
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
