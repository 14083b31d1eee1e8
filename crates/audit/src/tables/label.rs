//! The name of a row or column, as the terms that a sentence must use to mean it.

use sourcebound_text::{MONTHS, Phrases, Token, TokenKind, terms, tokens};

/// These tell no label from another. "Not", "under" and "over" do.
const JOINING: Phrases = Phrases("the|a|an|of|in|and|for|at|on|by|to|fy");
/// A header may have these, and a sentence need not.
const UNIT_WORDS: Phrases = Phrases(
    "number|no|count|amount|value|values|figure|figures|k|m|mn|bn|thousand*|million*|billion*|000|s|usd|gbp|eur|us|dollars|\
     pounds|euros|percent|pct|km|mi|miles|ft|metres|meters|kg|tonnes|tons|ha|mw|gw|mm|cm|c|f|years|census|est",
);

/// A sentence has the verb where a header has the noun, and the stemmer does not join them.
const NOUNS_OF_VERBS: [(&str, &str); 6] = [
    ("spent", "spending"),
    ("sold", "sales"),
    ("died", "deaths"),
    ("won", "wins"),
    ("paid", "pay"),
    ("enrolment", "enrolled"),
];

/// A word or numeral in the form in which it is compared.
#[derive(Clone)]
pub struct Term {
    pub text: String,
    /// An index into the tokens.
    pub token: usize,
    /// It comes after "to" or "and", which part one period from the next.
    follows_link: bool,
}

pub fn terms_of(tokens: &[Token]) -> Vec<Term> {
    let term = |(at, token): (usize, &Token)| {
        let is_letter = token.text == "a" && token.capitalised && at > 0;
        let text = match token.kind {
            TokenKind::Mark => return None,
            TokenKind::Numeral => token.text.replace(',', "").trim_end_matches(".0").to_owned(),
            _ if JOINING.has(&token.text) && !is_letter => return None,
            _ => month_of(token).map_or_else(|| stem(token.bare()), str::to_owned),
        };
        Some(Term { text, token: at, follows_link: Phrases("to|and").before(tokens, at).is_some() })
    };
    tokens.iter().enumerate().filter_map(term).collect()
}

pub fn stem(word: &str) -> String {
    let word = NOUNS_OF_VERBS.iter().find(|(verb, _)| *verb == word).map_or(word, |(_, noun)| noun);
    terms(word).pop().unwrap_or_else(|| word.to_owned())
}

fn month_of(token: &Token) -> Option<&'static str> {
    let is_short =
        |month: &&str| month.starts_with(&token.text) && (token.text.len() == 3 || token.text == "sept");
    MONTHS.entries().find(|month| *month == token.text || token.capitalised && is_short(month))
}

pub fn year_of(term: &str) -> Option<i64> {
    term.parse().ok().filter(|year| term.len() == 4 && (1500..2100).contains(year))
}

#[derive(Clone, Default, PartialEq)]
pub struct Label {
    pub text: String,
    pub required: Vec<String>,
    pub optional: Vec<String>,
    /// For a period, a number that grows with time.
    pub order: i64,
}

impl Label {
    /// The cell that names a row. In a list of accounts it may give a unit, as a header does.
    pub fn of_row(text: &str) -> Self {
        let units_from = text.find('(').unwrap_or(text.len());
        Self::of_tokens(text, &tokens(text), |token| token.range.start >= units_from)
    }

    /// A header's words and its period, apart: "Sales 2023 (£m)" is "Sales (£m)" in "2023".
    pub fn of_column(text: &str) -> (Self, Self) {
        let all = tokens(text);
        let is_period = |at: usize| {
            let (token, before) = (&all[at], at.checked_sub(1).map_or("", |at| all[at].text.as_str()));
            let is_digits = |at: usize| all.get(at).is_some_and(|token| token.kind == TokenKind::Numeral);
            let goes_on = is_digits(at)
                && ["-", "/"].contains(&before)
                && at >= 2
                && is_digits(at - 2)
                && all[..at].iter().any(|token| year_of(&token.text).is_some());
            let is_quarter = token.text == "q" && is_digits(at + 1) || before == "q" && is_digits(at);
            year_of(&token.text).is_some() && before != "per"
                || month_of(token).is_some()
                || goes_on
                || is_quarter
        };
        let places: Vec<usize> = (0..all.len()).filter(|&at| is_period(at)).collect();
        let period = places
            .first()
            .zip(places.last())
            .map_or(0..0, |(first, last)| all[*first].range.start..all[*last].range.end);
        let words = format!("{} {}", &text[..period.start], &text[period.end..]).replace("( )", "");
        let words = words.trim_matches([' ', ',']).replace("  ", " ");
        let words = Self::of_tokens(&words, &tokens(&words), |_| true);
        match Self::of_period(&text[period.clone()]) {
            Some(period) => (words, period),
            None if period.is_empty() => (words, Self::default()),
            None => (Self::of_tokens(text, &all, |_| true), Self::default()),
        }
    }

    /// "2023", "2022/23", "Q1 2023", "March" or "2023-03-15".
    pub fn of_period(text: &str) -> Option<Self> {
        let mut required: Vec<String> = terms_of(&tokens(text)).into_iter().map(|term| term.text).collect();
        let number = |term: &String| term.parse::<usize>().ok();
        if let [year, month, ..] = &required[..]
            && let Some((year, month)) =
                year_of(year).zip(number(month).filter(|month| (1..=12).contains(month)))
            && (required.len() == 3 || (year + 1) % 100 != month as i64)
        {
            required[1] = MONTHS.entries().nth(month - 1)?.to_owned();
            required.iter_mut().skip(2).for_each(|day| *day = day.trim_start_matches('0').to_owned());
        }
        let year = required.iter().find_map(|term| year_of(term));
        let month = required.iter().find_map(|term| MONTHS.place_of(term));
        let is_quarter = required.iter().any(|term| term == "q");
        let small: Vec<usize> = required.iter().filter_map(number).filter(|number| *number < 100).collect();
        let is_known = |term: &String| number(term).is_some() || term == "q" || MONTHS.has(term);
        // In 01/02/2024 the day and month are in doubt.
        let is_period = required.iter().all(is_known)
            && small.len() <= 1
            && (year.is_some() || month.is_some() || is_quarter);
        let order = year.unwrap_or(0) * 10_000
            + month.map_or(0, |month| month as i64 + 1) * 100
            + small.first().map_or(0, |part| *part as i64);
        is_period.then(|| Self { text: text.to_owned(), required, optional: Vec::new(), order })
    }

    fn of_tokens(text: &str, tokens: &[Token], may_be_unit: impl Fn(&Token) -> bool) -> Self {
        let has = |word: &str| tokens.iter().any(|token| token.text == word);
        let per = tokens.iter().position(|token| token.text == "per").filter(|_| has("rate"));
        let is_optional = |term: &Term| {
            let token = &tokens[term.token];
            let is_bracketed = tokens[..term.token].iter().any(|token| token.text == "(");
            may_be_unit(token) && UNIT_WORDS.has(&token.text) && (token.text.len() > 2 || tokens.len() > 1)
                || is_bracketed && term.text == "loss"
                || term.text == "rate" && has("%")
                || per.is_some_and(|per| term.token >= per)
        };
        let (optional, required): (Vec<_>, Vec<_>) = terms_of(tokens).into_iter().partition(is_optional);
        let texts = |terms: Vec<Term>| terms.into_iter().map(|term| term.text).collect();
        Self { text: text.to_owned(), required: texts(required), optional: texts(optional), order: 0 }
    }

    pub fn has(&self, stems: Phrases) -> bool {
        self.required.iter().any(|term| stems.has(term))
    }

    /// The tokens of each place where `terms` name it. Those of a row's name must stand together, in order.
    pub fn places_in(&self, terms: &[Term], may_scatter: bool, may_reorder: bool) -> Vec<Vec<usize>> {
        let find = |wanted: &String, within: &[Term]| {
            within.iter().find(|term| term.text == *wanted).map(|term| term.token)
        };
        let all_in = |within: &[Term]| {
            self.required.iter().map(|wanted| find(wanted, within)).collect::<Option<Vec<usize>>>()
        };
        let Some(anywhere) = all_in(terms).filter(|found| !found.is_empty()) else { return Vec::new() };
        let fits = |run: &&[Term]| match may_reorder {
            true => {
                all_in(run).is_some() && (self.order == 0 || !run[1..].iter().any(|term| term.follows_link))
            }
            false => run.iter().map(|term| &term.text).eq(&self.required),
        };
        let runs: Vec<Vec<usize>> = terms
            .windows(self.required.len())
            .filter(fits)
            .map(|run| run.iter().map(|term| term.token).collect())
            .collect();
        if runs.is_empty() && may_scatter { vec![anywhere] } else { runs }
    }
}
