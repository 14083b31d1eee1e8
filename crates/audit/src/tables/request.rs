//! A sentence read in a table's terms: the labels that it names, its figures, and the words that ask for a sum.

use std::ops::Range;

use sourcebound_text::{Phrases, Token, TokenKind, is_joined, text_at, tokens};

use super::label::{Term, stem, terms_of, year_of};
use super::layout::Layout;
use super::setting::{GENERAL, QUALIFIERS, Setting};
use crate::{Figure, figures};

/// Words that leave a sentence's meaning as its labels and figures give it.
const NEUTRAL: Phrases = Phrases(
    "had|has|have|was|were|is|are|been|did|there|it|its|their|that|which|with|from|between|during|as|compared|\
     recorded|reported|registered|logged|counted|saw|posted|made|stood|reached|totalled|totaled|total|amounted|came|hit|\
     numbered|experienced|generated|earned|scored|carried|handled|employed|went|number|numbers|figure|figures|amount|level|\
     year|table|data|shows|show|according|exactly|respectively|while|overall",
);
/// Neutral beside a word that says what is counted.
const COUNTED: Phrases = Phrases("people|persons|residents|inhabitants|cases|incidents|units|members|rate");
const PROFIT: Phrases = Phrases("profit|incom|earn|surplus|result");

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// The sign of a change: 1, -1 or 0.
    Moved(i8),
    /// The sign of a comparison.
    Differs(i8),
    /// 1 for a highest, -1 for a lowest.
    Extreme(i8),
    /// In halves, so that "doubled" is 4.
    Multiplied(u8),
    Times(u8),
    Than,
    YearBefore,
    Loss,
    Any,
}

const CUES: &[(Phrases, Cue)] = &[
    (
        Phrases("rose|rise|risen|rises|increas*|grew|grown|grow|climbed|jumped|surged|soared|up"),
        Cue::Moved(1),
    ),
    (
        Phrases("fell|fall|fallen|falls|decreas*|declin*|drop*|shrank|shrunk|plunged|dipped|down"),
        Cue::Moved(-1),
    ),
    (Phrases("unchanged|stayed the same|remained the same|did not change"), Cue::Moved(0)),
    (Phrases("more|higher|greater|larger|bigger"), Cue::Differs(1)),
    (Phrases("fewer|less|lower|smaller"), Cue::Differs(-1)),
    (Phrases("highest|most|largest|biggest|greatest|peaked|peak"), Cue::Extreme(1)),
    (Phrases("lowest|fewest|least|smallest"), Cue::Extreme(-1)),
    (Phrases("halved"), Cue::Multiplied(1)),
    (Phrases("doubled|double"), Cue::Multiplied(4)),
    (Phrases("tripled|trebled|triple"), Cue::Multiplied(6)),
    (Phrases("quadrupled"), Cue::Multiplied(8)),
    (Phrases("twice as many|twice as much|twice as high"), Cue::Times(4)),
    (Phrases("than"), Cue::Than),
    (Phrases("previous year|year before|year earlier|year on year|year - on - year"), Cue::YearBefore),
    (Phrases("loss|lost"), Cue::Loss),
    (Phrases("of any|of all"), Cue::Any),
];
/// Before "doubled".
pub const DEGREES: Phrases = Phrases("more than|nearly|almost|roughly|about");

#[derive(Clone)]
pub struct Mention {
    pub dimension: usize,
    pub label: usize,
    pub tokens: Vec<usize>,
}

pub struct Request {
    pub tokens: Vec<Token>,
    /// In the order of the sentence, as are the others.
    pub mentions: Vec<Mention>,
    pub figures: Vec<Figure>,
    pub cues: Vec<(Cue, Range<usize>)>,
    /// The tokens that only the caption or title accounts for.
    pub described: Vec<usize>,
}

impl Request {
    /// `None` if any word of the sentence means nothing here.
    pub fn read(sentence: &str, layout: &Layout, setting: &Setting) -> Option<Self> {
        let tokens = tokens(sentence);
        let terms = terms_of(&tokens);
        let mut mentions = mentions(&terms, layout);
        let shares_words =
            |one: &Mention, other: &Mention| one.tokens.iter().any(|token| other.tokens.contains(token));
        if mentions
            .iter()
            .enumerate()
            .any(|(at, one)| mentions[..at].iter().any(|other| shares_words(one, other)))
        {
            return None;
        }
        let mut is_used = vec![false; tokens.len()];
        mentions.iter().flat_map(|mention| &mention.tokens).for_each(|&token| is_used[token] = true);
        let has_years = layout
            .dimensions
            .iter()
            .flat_map(|dimension| &dimension.labels)
            .any(|label| label.order >= 10_000);
        let is_known = |term: &Term| {
            layout.dimensions.iter().any(|dimension| {
                dimension.is_across
                    && dimension.labels.iter().any(|label| label.optional.contains(&term.text))
            }) || setting.notes.iter().any(|note| note.text == tokens[term.token].text)
        };
        for term in &terms {
            let is_divisor = text_at(&tokens, term.token.wrapping_sub(1)) == "per" && is_known(term);
            is_used[term.token] |= is_divisor
                || !has_years
                    && setting.year.as_ref() == Some(&term.text)
                    && follows_time_word(&tokens, term.token);
        }

        let mut figures = figures(sentence);
        figures.retain(|figure| {
            !is_used[figure.tokens.clone()]
                .iter()
                .zip(&tokens[figure.tokens.clone()])
                .any(|(used, token)| *used && (token.kind == TokenKind::Numeral || figure.in_words))
        });
        for figure in &figures {
            let start = figure.tokens.start;
            let is_other_year =
                has_years && year_of(text_at(&tokens, start)).is_some() && follows_time_word(&tokens, start);
            if is_other_year
                || is_joined(&tokens, start) && text_at(&tokens, start.wrapping_sub(1)) != "("
                || text_at(&tokens, figure.bound_start) == "up"
            {
                return None;
            }
            is_used[figure.bound_start..figure.tokens.end].fill(true);
            let factor = Phrases("times as many|times as much|times as high|as many|as much")
                .at(&tokens, figure.tokens.end);
            is_used[figure.tokens.end..][..factor.unwrap_or(0)].fill(true);
        }
        let cues = cues(&tokens, &mut is_used);
        if cues.iter().any(|(cue, _)| *cue == Cue::Loss)
            && !mentions
                .iter()
                .any(|mention| layout.dimensions[mention.dimension].labels[mention.label].has(PROFIT))
        {
            mentions.push(profit(layout, &terms, &cues, &mut is_used)?);
        }
        mentions.sort_by_key(|mention| mention.tokens[0]);
        let rest: Vec<&Term> = terms
            .iter()
            .filter(|term| !is_used[term.token] && !NEUTRAL.has(&tokens[term.token].text))
            .collect();
        let described = describe(&rest, &terms, &mentions, layout, setting)?;
        Some(Self { tokens, mentions, figures, cues, described })
    }

    pub fn word_before(&self, token: usize) -> &str {
        text_at(&self.tokens, token.wrapping_sub(1))
    }
}

fn follows_time_word(tokens: &[Token], at: usize) -> bool {
    at == 0
        || Phrases("in|from|to|since|between|and|of|during|by|for|with|than|on|year|the|its")
            .has(text_at(tokens, at - 1))
}

/// Without any that is part of a longer one, as "York" is of "New York".
fn mentions(terms: &[Term], layout: &Layout) -> Vec<Mention> {
    let mut found = Vec::new();
    for (dimension, within) in layout.dimensions.iter().enumerate() {
        for (label, named) in within.labels.iter().enumerate() {
            let places = named.places_in(
                terms,
                within.is_across && !within.is_period,
                within.is_across || within.is_period,
            );
            found.extend(places.into_iter().map(|tokens| Mention { dimension, label, tokens }));
        }
    }
    let is_within = |one: &Mention, other: &Mention| {
        one.tokens.len() < other.tokens.len() && one.tokens.iter().all(|token| other.tokens.contains(token))
    };
    found.iter().filter(|one| !found.iter().any(|other| is_within(one, other))).cloned().collect()
}

fn cues(tokens: &[Token], is_used: &mut [bool]) -> Vec<(Cue, Range<usize>)> {
    let mut found = Vec::new();
    for at in 0..tokens.len() {
        let degree = DEGREES.at(tokens, at).unwrap_or(0);
        let cue_at = |start: usize| {
            CUES.iter()
                .filter_map(|&(words, cue)| Some((cue, at..start + words.at(tokens, start)?)))
                .max_by_key(|(_, words)| words.end)
        };
        let cue = cue_at(at + degree)
            .filter(|(cue, _)| matches!(cue, Cue::Multiplied(_) | Cue::Times(_)))
            .or_else(|| cue_at(at));
        if let Some((cue, words)) = cue.filter(|(_, words)| !is_used[words.clone()].contains(&true)) {
            is_used[words.clone()].fill(true);
            found.push((cue, words));
        }
    }
    found
}

/// "A net loss" is in the one row or column of net profit.
fn profit(
    layout: &Layout,
    terms: &[Term],
    cues: &[(Cue, Range<usize>)],
    is_used: &mut [bool],
) -> Option<Mention> {
    let is_said = |wanted: &String| PROFIT.has(wanted) || terms.iter().any(|term| term.text == *wanted);
    let labels = layout.dimensions.iter().enumerate().flat_map(|(dimension, within)| {
        within.labels.iter().enumerate().map(move |(label, named)| (dimension, label, named))
    });
    let fitting: Vec<_> =
        labels.filter(|(.., named)| named.has(PROFIT) && named.required.iter().all(is_said)).collect();
    let [(dimension, label, named)] = fitting[..] else { return None };
    terms
        .iter()
        .filter(|term| named.required.contains(&term.text))
        .for_each(|term| is_used[term.token] = true);
    Some(Mention { dimension, label, tokens: vec![cues.iter().find(|(cue, _)| *cue == Cue::Loss)?.1.start] })
}

/// Accounts for the `rest` of the words by the table's other names, its caption and the title.
fn describe(
    rest: &[&Term],
    all: &[Term],
    mentions: &[Mention],
    layout: &Layout,
    setting: &Setting,
) -> Option<Vec<usize>> {
    let is_said = |stem: &String| all.iter().any(|term| term.text == *stem);
    let labels = || {
        mentions.iter().map(|mention| {
            (
                &layout.dimensions[mention.dimension],
                &layout.dimensions[mention.dimension].labels[mention.label],
            )
        })
    };
    let is_in_labels = |stem: &String| {
        layout
            .dimensions
            .iter()
            .flat_map(|dimension| &dimension.labels)
            .any(|label| label.required.contains(stem) || label.optional.contains(stem))
    };
    let is_percent = setting.notes.iter().any(|note| note.text == "%");
    let has_qualifier = |phrases: &[Vec<String>]| {
        phrases.iter().flatten().any(|stem| {
            QUALIFIERS.has(stem) && !(is_said(stem) || is_in_labels(stem) || is_percent && stem == "rate")
        })
    };
    let is_named_across = labels().any(|(dimension, _)| dimension.is_across && !dimension.is_period);
    // "Crime" is not "violent crime", but a column's own name says what it counts. So do the rows of a list of accounts.
    let is_in = |phrases: &[Vec<String>], term: &Term| {
        phrases.iter().any(|phrase| {
            phrase.contains(&term.text)
                && (is_named_across
                    || phrase.iter().all(|stem| is_said(stem) || is_percent && stem == "rate"))
        })
    };
    let headers: Vec<String> = layout
        .dimensions
        .iter()
        .flat_map(|dimension| terms_of(&tokens(&dimension.name)))
        .map(|term| term.text)
        .collect();
    let is_of_table = |term: &Term| {
        headers.contains(&term.text)
            || setting.notes.iter().any(|note| GENERAL.has(&note.text) && stem(&note.text) == term.text)
            || labels().any(|(_, label)| label.optional.contains(&term.text))
            || term.text == "per" && setting.caption_phrases.iter().flatten().any(|stem| stem == "per")
    };
    let (mut described, mut leans_on_title, mut counts) = (Vec::new(), false, false);
    for term in rest.iter().filter(|term| !is_of_table(term)) {
        if is_in(&setting.caption_phrases, term) || is_in(&setting.title_phrases, term) {
            leans_on_title |= !is_in(&setting.caption_phrases, term);
            described.push(term.token);
        } else if COUNTED.entries().any(|word| stem(word) == term.text)
            && (term.text != "rate" || labels().any(|(_, label)| label.text.contains('%')))
        {
            counts = true;
        } else {
            return None;
        }
    }
    // The article on a town may have a table of one of its districts.
    let names_row = labels().any(|(dimension, _)| !dimension.is_across && !dimension.is_period);
    let is_narrower = setting.caption_phrases.iter().any(|phrase| {
        !phrase
            .iter()
            .all(|stem| is_said(stem) || setting.title_phrases.iter().flatten().any(|own| own == stem))
    });
    let is_in_doubt = has_qualifier(&setting.caption_phrases)
        || leans_on_title && (has_qualifier(&setting.title_phrases) || is_narrower && !names_row)
        || counts && !is_named_across && described.is_empty();
    (!is_in_doubt).then_some(described)
}

/// Whether the sentence tells of a change or a rank, other than in the table's own words.
pub fn needs_sum(sentence: &str, layout: &Layout) -> bool {
    let tokens = tokens(sentence);
    let mut is_used = vec![false; tokens.len()];
    mentions(&terms_of(&tokens), layout)
        .iter()
        .flat_map(|mention| &mention.tokens)
        .for_each(|&token| is_used[token] = true);
    figures(sentence).iter().for_each(|figure| is_used[figure.bound_start..figure.tokens.end].fill(true));
    cues(&tokens, &mut is_used).iter().any(|(cue, _)| !matches!(cue, Cue::Loss | Cue::Any | Cue::YearBefore))
}

/// Whether one of the sentence's figures is in the `quoted` rows only under labels that the sentence passes over for
/// others.
pub fn misplaces(sentence: &str, layout: &Layout, quoted: &Range<usize>) -> bool {
    let mentions = mentions(&terms_of(&tokens(sentence)), layout);
    let places = layout.places_in_row(|row| super::overlap(&layout.table.line(layout.text, row), quoted));
    let is_passed_over = |place| {
        layout.dimensions.iter().enumerate().any(|(at, dimension)| {
            let named = || mentions.iter().filter(|mention| mention.dimension == at);
            named().next().is_some() && named().all(|mention| mention.label != dimension.index_at(place))
        })
    };
    figures(sentence).iter().any(|figure| {
        let is_it = |place: &&_| {
            figures(layout.cell(**place)).first().is_some_and(|own| own.value.abs() == figure.value.abs())
        };
        let mut holders = places.iter().filter(is_it).peekable();
        holders.peek().is_some() && holders.all(|place| is_passed_over(*place))
    })
}
