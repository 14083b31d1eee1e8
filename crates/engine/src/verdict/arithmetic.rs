//! Redoes the classifier's sums from figures that its passages really hold.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_audit::{Bound, Figure, Unit, figures};

/// A result may be rounded this far, or to its own last digit.
const TOLERANCE: f64 = 0.02;
/// After "about" or "nearly", a claim may round this far.
const STATED_ROUNDING: f64 = 0.1;
/// A model may write "1.2 million" as 1.2.
const SCALES: [f64; 5] = [1.0, 1e3, 1e6, 1e9, 1e12];

pub const REDONE: &str = "Redone from the cited figures";

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Operation {
    Sum,
    FirstMinusSecond,
    Product,
    FirstOverSecond,
    FirstAsPercentOfSecond,
    PercentChangeFirstToSecond,
}

#[derive(Deserialize, JsonSchema)]
pub struct Calculation {
    operation: Operation,
    #[schemars(length(min = 2, max = 8))]
    figures: Vec<f64>,
    result: f64,
}

impl Calculation {
    /// A sentence for the reader, as an error where the verdict cannot rest on this sum.
    pub fn redo(&self, cited: &[f64]) -> Result<String, String> {
        if let Some(figure) = self.figures.iter().find(|&&figure| !is_cited(figure, cited)) {
            return Err(format!("The model calculated with {figure}, which no cited passage gives."));
        }
        let joined = |sign: &str| self.figures.iter().map(f64::to_string).collect::<Vec<_>>().join(sign);
        let (sum, value) = match (self.operation, &self.figures[..]) {
            (Operation::Sum, figures) => (joined(" + "), figures.iter().sum()),
            (Operation::Product, figures) => (joined(" × "), figures.iter().product()),
            (Operation::FirstMinusSecond, [a, b]) => (joined(" − "), a - b),
            (Operation::FirstOverSecond, [a, b]) => (joined(" ÷ "), a / b),
            (Operation::FirstAsPercentOfSecond, [a, b]) => (format!("{a} ÷ {b} × 100"), a / b * 100.0),
            (Operation::PercentChangeFirstToSecond, [a, b]) => {
                (format!("({b} − {a}) ÷ {a} × 100"), (b - a) / a * 100.0)
            }
            _ => return Err("The model's calculation could not be redone.".into()),
        };
        let shown = (value * 1_000.0).round() / 1_000.0;
        let is_close = (value - self.result).abs() <= TOLERANCE * value.abs();
        if value.is_finite() && (is_close || (value.abs() >= 10.0 && value.round() == self.result)) {
            Ok(format!("{REDONE}: {sum} = {shown}."))
        } else {
            Err(format!("The model's arithmetic was wrong: {sum} is {shown}, not {}.", self.result))
        }
    }
}

fn is_cited(figure: f64, cited: &[f64]) -> bool {
    let scaled = SCALES.map(|scale| figure.abs() * scale);
    cited.iter().any(|value| scaled.iter().any(|figure| (figure - value.abs()).abs() <= 1e-9 * figure))
}

/// Whether a redone sum gives a figure of `part`, and each of its other figures is given by one or is cited.
pub fn accounts_for(part: &str, sums: &[&str], cited: &[Figure]) -> bool {
    let is_result = |figure: &Figure| {
        sums.iter().filter_map(|sum| result_as(figure, sum, cited)).any(|result| renders(figure, result))
    };
    let is_given =
        |figure: &Figure| cited.iter().any(|own| (own.value, own.unit) == (figure.value, figure.unit));
    let claimed = figures(part);
    claimed.iter().any(is_result) && claimed.iter().all(|figure| is_result(figure) || is_given(figure))
}

/// The result of a sum in the unit and scale of `figure`, if it is that kind of figure. It is read from the
/// sentence for the reader, which is all that a stored ruling keeps.
fn result_as(figure: &Figure, sum: &str, cited: &[Figure]) -> Option<f64> {
    let (working, result) = sum.strip_prefix(REDONE)?.strip_prefix(": ")?.split_once(" = ")?;
    let result = result.strip_suffix('.')?.parse::<f64>().ok()?.abs();
    let is_quotient = working.contains('÷');
    let is_percentage = is_quotient && working.ends_with("× 100");
    let is_of_percentages = working
        .split(' ')
        .filter_map(|word| word.parse::<f64>().ok())
        .all(|operand| cited.iter().any(|own| own.unit == Unit::Percent && own.value.abs() == operand.abs()));
    match figure.unit {
        Unit::Percent if is_percentage => Some(result),
        Unit::Percent if is_quotient => Some(result * 100.0),
        Unit::Percent | Unit::PercentagePoints => (is_of_percentages && !is_quotient).then_some(result),
        _ if is_percentage => None,
        _ => {
            // The scale is the one that the model dropped from its first figure.
            let first = working.split(' ').next()?.parse::<f64>().ok()?.abs();
            let fits = |scale: &f64| {
                cited.iter().any(|own| (first * scale - own.value.abs()).abs() <= 1e-9 * first * scale)
            };
            let scaled = result * SCALES.into_iter().find(fits).unwrap_or(1.0);
            // In a quotient the scales may cancel.
            let is_nearer = |a: f64, b: f64| (a - figure.value.abs()).abs() < (b - figure.value.abs()).abs();
            Some(if is_quotient && is_nearer(result, scaled) { result } else { scaled })
        }
    }
}

/// Whether a figure, with its bound, is a fair way to put `result`.
fn renders(figure: &Figure, result: f64) -> bool {
    let claimed = figure.value.abs();
    let gap = (claimed - result).abs();
    match figure.bound {
        Bound::AtMost => result <= claimed,
        Bound::AtLeast => result >= claimed,
        Bound::Above => result > claimed,
        Bound::Below => result < claimed,
        Bound::About | Bound::Nearly => gap <= STATED_ROUNDING * result,
        Bound::Exact => {
            (gap <= TOLERANCE * result && gap <= figure.step / 2.0)
                || (result >= 10.0 && result.round() == claimed)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn change(figures: [f64; 2], result: f64) -> Result<String, String> {
        let operation = Operation::PercentChangeFirstToSecond;
        Calculation { operation, figures: figures.into(), result }.redo(&[80.0, 120.0, 0.0, 1_200_000.0])
    }

    #[test]
    fn a_right_sum_is_shown() {
        assert_eq!(
            change([80.0, 120.0], 50.0).unwrap(),
            "Redone from the cited figures: (120 − 80) ÷ 80 × 100 = 50."
        );
        assert!(change([120.0, 80.0], -33.0).is_ok());
    }

    #[test]
    fn a_wrong_sum_or_an_uncited_figure_is_refused() {
        assert!(change([80.0, 120.0], 40.0).unwrap_err().contains("is 50, not 40"));
        assert!(change([90.0, 120.0], 33.3).unwrap_err().contains("with 90"));
        assert!(change([0.0, 120.0], 100.0).is_err());
    }

    fn accounts(part: &str, operation: Operation, operands: [f64; 2], result: f64) -> bool {
        let cited = figures(
            "It was 80 in 2020 and 120 in 2024. Sales of 1.2 million and 2 million were 30% and 15%.",
        );
        let values = Vec::from_iter(cited.iter().map(|figure| figure.value));
        let sum = Calculation { operation, figures: operands.into(), result }.redo(&values).unwrap();
        accounts_for(part, &[&sum], &cited)
    }

    #[test]
    fn a_sum_accounts_only_for_the_figure_that_it_gives() {
        let rose = |by: &str| {
            accounts(
                &format!("The fare rose by {by}."),
                Operation::PercentChangeFirstToSecond,
                [80.0, 120.0],
                50.0,
            )
        };
        for by in ["50%", "50% between 2020 and 2024", "more than 40%", "about 48%"] {
            assert!(rose(by), "{by}");
        }
        for by in ["90%", "50 cents", "more than 50%", "under 40%", "50% since 2010", "50% to 300", "a lot"] {
            assert!(!rose(by), "{by}");
        }
        assert!(accounts("It fell by 33%.", Operation::PercentChangeFirstToSecond, [120.0, 80.0], -33.0));
    }

    #[test]
    fn a_result_keeps_its_unit_and_scale() {
        assert!(accounts("It rose by 40.", Operation::FirstMinusSecond, [120.0, 80.0], 40.0));
        assert!(!accounts("It rose by 40%.", Operation::FirstMinusSecond, [120.0, 80.0], 40.0));
        assert!(accounts("They make up 45%.", Operation::Sum, [30.0, 15.0], 45.0));
        assert!(accounts("Sales were 3.2 million.", Operation::Sum, [1.2, 2.0], 3.2));
        assert!(!accounts("Sales were 3.2 billion.", Operation::Sum, [1.2, 2.0], 3.2));
    }
}
