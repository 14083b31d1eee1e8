//! What a cell's figure comes to, with the sign of its brackets and the unit and scale of its labels.

use sourcebound_text::{Phrases, Token, spelled, text_at, tokens};

use super::layout::{Layout, Place};
use super::setting::Setting;
use crate::{Bound, Figure, Unit, figures};

const MISSING: Phrases = Phrases("|-|–|—|..|...|…|:|n/a|na|n.a.|x|null|nan|?");
const NOTE_MARKS: &str = "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹ ";

pub fn is_missing(cell: &str) -> bool {
    MISSING.has(&cell.trim_matches('*').to_lowercase())
}

/// The mark before a table's decimals, where any of its figures shows it.
#[derive(Clone, Copy, PartialEq)]
pub enum Decimals {
    Point,
    Comma,
    Unknown,
}

impl Decimals {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let shown = |cell: &str| {
            let numeral = numeral(cell)?;
            let (whole, last) = numeral.rsplit_once(['.', ','])?;
            let is_point = numeral.as_bytes()[whole.len()] == b'.';
            let is_grouped = whole.contains(if is_point { '.' } else { ',' });
            let is_decimal = last.len() != 3 || whole == "0" || whole.len() > 3 && !is_grouped;
            (is_decimal || is_grouped).then_some(if is_point == is_decimal {
                Self::Point
            } else {
                Self::Comma
            })
        };
        let mut marks = cells.filter(|cell| Self::is_figure(cell)).filter_map(shown);
        let first = marks.next().unwrap_or(Self::Unknown);
        if marks.all(|mark| mark == first) { first } else { Self::Unknown }
    }

    pub fn is_figure(cell: &str) -> bool {
        if written_out(cell).is_some() {
            return true;
        }
        let start = cell.trim_start_matches(|c: char| "(-−–+$£€¥₹~ ".contains(c));
        let Some(numeral) = numeral(cell).filter(|numeral| start.starts_with(numeral)) else { return false };
        let rest = start[numeral.len()..].split(['(', '[']).next().unwrap_or_default();
        !rest.contains(|c: char| c.is_ascii_digit() || c == '+') && rest.split_whitespace().count() <= 2
    }

    /// `None` for "1.240" in a table that does not show whether that is more than a thousand.
    fn plain(self, numeral: &str) -> Option<String> {
        let digits = numeral.replace([' ', '\'', '’'], "");
        let last = digits
            .rsplit_once(['.', ','])
            .map(|(whole, last)| (&digits[whole.len()..=whole.len()], last.len()));
        match (self, last) {
            (Self::Comma, _) => Some(digits.replace('.', "").replace(',', ".")),
            (Self::Unknown, Some((".", 3))) | (_, Some((",", ..=2 | 4..))) => None,
            _ => Some(digits.replace(',', "")),
        }
    }
}

/// A spreadsheet's "1.55E+03" is "1550".
fn written_out(cell: &str) -> Option<String> {
    let has_exponent =
        cell.contains("E+") || cell.contains("E-") || cell.contains("e+") || cell.contains("e-");
    cell.parse::<f64>().ok().filter(|value| has_exponent && value.is_finite()).map(|value| value.to_string())
}

fn numeral(cell: &str) -> Option<&str> {
    let from = &cell[cell.find(|c: char| c.is_ascii_digit())?..];
    let end = from.find(|c: char| !c.is_ascii_digit() && !".,'’ ".contains(c)).unwrap_or(from.len());
    let numeral = from[..end].trim_end_matches(|c: char| !c.is_ascii_digit());
    // "1901, 1950" is two figures.
    numeral
        .split(' ')
        .skip(1)
        .all(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3 && !numeral.contains(", "))
        .then_some(numeral)
}

#[derive(Clone)]
pub struct Amount {
    /// With its scale: 1200000 for "1,200" in thousands.
    pub value: f64,
    /// The place of its last digit.
    pub step: f64,
    pub unit: Unit,
    pub unit_size: f64,
    pub scale: f64,
    /// The scale is from the caption, and may be meant for other columns.
    pub scale_is_general: bool,
}

impl Amount {
    pub fn at(place: Place, layout: &Layout, setting: &Setting) -> Option<Self> {
        let plain = written_out(layout.cell(place));
        let cell = plain.as_deref().unwrap_or(layout.cell(place)).split('[').next()?;
        let bare = cell.trim_end_matches(|c| NOTE_MARKS.contains(c));
        if !Decimals::is_figure(bare) || bare == "10" && bare != cell.trim_end() {
            return None;
        }
        let numeral = numeral(bare)?;
        let (before, after) = bare.split_once(numeral)?;
        let digits = if plain.is_some() { Decimals::Point } else { layout.decimals }.plain(numeral)?;
        let sign = if before.contains(['(', '-', '−', '–']) { -1.0 } else { 1.0 };
        let (currency, after) =
            (before.trim_matches(|c: char| "(-−–+ ".contains(c)), after.split('(').next()?.replace(')', ""));
        let own = match currency.is_empty() && after.trim().is_empty() {
            true => None,
            false => Some(one(&format!("{currency}1{after}")).filter(|own| own.bound == Bound::Exact)?),
        };
        let labels: Vec<Vec<Token>> = layout
            .dimensions
            .iter()
            .filter(|dimension| !dimension.is_period)
            .flat_map(|dimension| {
                // The name of a row, such as "Thousand Oaks", gives a unit only in brackets.
                let text = &dimension.label_at(place).text;
                [
                    if dimension.is_across { text } else { text.find('(').map_or("", |at| &text[at..]) },
                    &dimension.name,
                ]
                .map(tokens)
            })
            .collect();
        let labelled = own
            .as_ref()
            .map(|own| (own.unit, own.unit_size))
            .filter(|(unit, _)| *unit != Unit::Plain)
            .or_else(|| labels.iter().find_map(|label| unit_in(label)));
        let (unit, unit_size) = labelled.or_else(|| unit_in(&setting.notes)).unwrap_or((Unit::Plain, 1.0));
        let is_ratio = unit == Unit::Percent
            || layout.labels_at(place).any(|label| label.has(Phrases("per|rate|ratio|index|rank")));
        let own_scale = own
            .map(|own| own.value)
            .filter(|scale| *scale > 1.0)
            .or_else(|| labels.iter().find_map(|label| scale_in(label)));
        let scale = own_scale.or_else(|| scale_in(&setting.notes).filter(|_| !is_ratio)).unwrap_or(1.0);
        let places = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        Some(Self {
            value: sign * digits.parse::<f64>().ok()? * scale,
            step: scale * 0.1_f64.powi(places as i32),
            unit,
            unit_size,
            scale,
            scale_is_general: own_scale.is_none(),
        })
    }
}

/// The figure, where it is all of `text`.
fn one(text: &str) -> Option<Figure> {
    figures(text).into_iter().next().filter(|figure| figure.range.len() == text.trim_end().len())
}

/// "In thousands", "(£m)", "000s". The "thousand" of "per thousand" is none.
fn scale_in(label: &[Token]) -> Option<f64> {
    (0..label.len()).find_map(|at| {
        let before = text_at(label, at.wrapping_sub(1));
        let is_money = Phrases("$|£|€|¥|usd|gbp|eur").has(before);
        match text_at(label, at) {
            _ if before == "per" || before.starts_with(|c: char| c.is_ascii_digit()) => None,
            "000" => Some(1e3),
            "k" if is_money || before == "(" => Some(1e3),
            "m" | "mn" | "mm" if is_money => Some(1e6),
            word => spelled::scale(word.trim_end_matches('s')).filter(|scale| *scale >= 1e3),
        }
    })
}

fn unit_in(label: &[Token]) -> Option<(Unit, f64)> {
    (0..label.len()).find_map(|at| {
        let (word, before) = (text_at(label, at), text_at(label, at.wrapping_sub(1)));
        let figure = match word {
            "%" | "percent" | "percentage" => one("1%"),
            "$" | "£" | "€" | "¥" | "₹" | "usd" | "gbp" | "eur" => one(&format!("{word} 1")),
            _ if before == "(" => {
                let inside =
                    label[at..].iter().take_while(|token| token.text != ")").map(|token| token.text.as_str());
                one(&format!("1 {}", inside.collect::<Vec<_>>().join(" ")))
            }
            _ => None,
        }?;
        (figure.unit != Unit::Plain).then_some((figure.unit, figure.unit_size))
    })
}
