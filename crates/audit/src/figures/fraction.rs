//! Fractions in digits, as the document readers write them: "4 1/2 per cent", "3/4 inch".

use sourcebound_text::{Token, is_joined, text_at};

use super::{Amount, units};

const MAX_DENOMINATOR: u8 = 16;

/// Without a whole number before it or a unit after it, "3/4" may be a date.
pub(super) fn at(tokens: &[Token], start: usize) -> Option<Amount> {
    let part = |at: usize| {
        let (above, below) =
            (text_at(tokens, at).parse::<u8>().ok()?, text_at(tokens, at + 2).parse::<u8>().ok()?);
        let is_slash = |at: usize| matches!(text_at(tokens, at), "/" | "⁄") && is_joined(tokens, at);
        let is_fraction = is_slash(at + 1) && !is_slash(at + 3) && above < below && below <= MAX_DENOMINATOR;
        is_fraction.then(|| f64::from(above) / f64::from(below))
    };
    let amount = |value: f64, end: usize| Amount { value, step: 0.01, end, unit: None };
    let whole = text_at(tokens, start).parse::<u16>().ok().filter(|whole| *whole < 1000);
    match whole.zip(part(start + 1)) {
        Some((whole, part)) => Some(amount(f64::from(whole) + part, start + 4)),
        None => part(start)
            .filter(|_| units::after(tokens, start + 3).is_some())
            .map(|part| amount(part, start + 3)),
    }
}

#[cfg(test)]
mod tests {
    use crate::figures;

    #[test]
    fn a_fraction_is_one_figure_and_a_date_is_none() {
        let values = |text| Vec::from_iter(figures(text).iter().map(|figure| figure.value));
        assert_eq!(values("2 1/4 per cent, and 3⁄4 inch"), [2.25, 0.75]);
        assert_eq!(values("on 3/4, or at 9 3/4/21"), [3.0, 4.0, 9.0, 3.0, 4.0, 21.0]);
    }
}
