//! Raised, lowered and stacked text, written on one line so that no two figures run together.

const PLAIN: &str = "0123456789+-−–";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋";
const ORDINAL_ENDINGS: [&str; 9] = ["st", "nd", "rd", "th", "e", "er", "re", "ème", "o"];

/// A superscript as it must be written after `before`. Otherwise ten to the sixth would read as 106.
pub fn superscript(before: &str, text: &str) -> String {
    let mark = text.trim();
    let is_plain = ORDINAL_ENDINGS.contains(&mark) || !mark.starts_with(|c: char| c.is_alphanumeric());
    match shifted(text, RAISED) {
        Some(raised) => raised,
        None if mark.starts_with(char::is_numeric) || ends_in_figure(before) && !is_plain => {
            text.replacen(mark, &exponent(mark), 1)
        }
        None => text.to_owned(),
    }
}

/// People type CO2 and H2O, so only a subscript after a figure is set apart.
pub fn subscript(before: &str, text: &str) -> String {
    shifted(text, LOWERED).filter(|_| ends_in_figure(before)).unwrap_or_else(|| text.to_owned())
}

pub fn exponent(text: &str) -> String {
    shifted(text, RAISED).unwrap_or_else(|| format!("^{}", grouped(text)))
}

pub fn index(text: &str) -> String {
    shifted(text, LOWERED).unwrap_or_else(|| format!("_{}", grouped(text)))
}

/// Four and a half is "4 1/2".
pub fn fraction(before: &str, numerator: &str, denominator: &str) -> String {
    let gap = if ends_in_figure(before) { " " } else { "" };
    format!("{gap}{}/{}", grouped(numerator), grouped(denominator))
}

/// In brackets, unless it is one number or word.
pub fn grouped(text: &str) -> String {
    let text = text.trim();
    let is_one = text.chars().all(|c| c.is_alphanumeric() || ".,".contains(c));
    if is_one { text.to_owned() } else { format!("({text})") }
}

fn ends_in_figure(text: &str) -> bool {
    text.ends_with(|c: char| c.is_numeric() || "⁺⁻".contains(c))
}

fn shifted(text: &str, forms: &str) -> Option<String> {
    let shift = |c: char| match PLAIN.chars().position(|plain| plain == c) {
        Some(at) => forms.chars().nth(at),
        None => (c.is_whitespace() || ".,/".contains(c)).then_some(c),
    };
    text.chars().map(shift).collect()
}
