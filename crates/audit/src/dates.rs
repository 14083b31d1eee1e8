//! The dates of a text, told from the figures that look like years.

use sourcebound_text::{DateMention, Phrases, Token, date_mentions, tokens_in};

use crate::figures;

pub(crate) fn dates(tokens: &[Token]) -> Vec<DateMention> {
    let is_date = |date: &DateMention| {
        let start = date.tokens.start;
        let is_lone_year = date.tokens.len() == 1 && tokens[start].text.len() == 4;
        let figure = || figures::read(&tokens[start..tokens.len().min(start + 4)]).into_iter().next();
        !is_lone_year || figure().is_some_and(|figure| figure.tokens == (0..1))
    };
    date_mentions(tokens).into_iter().filter(is_date).collect()
}

/// The year of a whole date that opens a page, alone or after a word such as "Published".
pub(crate) fn dateline_year(text: &str) -> Option<u32> {
    const OPENS_DATELINE: Phrases = Phrases("published|posted|updated|dated|date|issued|released");
    let head = &text[..text.floor_char_boundary(300)];
    head.lines().find_map(|line| {
        let tokens = tokens_in(line, 0..line.len());
        let date = date_mentions(&tokens).into_iter().find(|date| date.day.is_some())?;
        let is_dateline = date.tokens.start == 0
            || tokens.len() <= date.tokens.len() + 6 && !line.ends_with('.')
            || OPENS_DATELINE.at(&tokens, 0).is_some();
        Some(*date.years.filter(|_| is_dateline)?.start())
    })
}

#[cfg(test)]
mod tests {
    use sourcebound_text::tokens;

    use super::*;

    #[test]
    fn a_number_with_a_unit_is_no_year() {
        let found = dates(&tokens("They ran 1500 metres in 1500."));
        assert_eq!(Vec::from_iter(found.into_iter().map(|date| date.tokens.start)), [5]);
    }
}
