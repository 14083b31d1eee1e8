//! The dates of a text, told from the figures that look like years.

use sourcebound_text::{DateMention, Token, date_mentions};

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
