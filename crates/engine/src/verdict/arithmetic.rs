//! Redoes the classifier's sums from figures that its passages really hold.

use schemars::JsonSchema;
use serde::Deserialize;

/// A result may be rounded this far, or to its own last digit.
const TOLERANCE: f64 = 0.02;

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

/// A model may write "1.2 million" as 1.2.
fn is_cited(figure: f64, cited: &[f64]) -> bool {
    let scaled = [1.0, 1e3, 1e6, 1e9, 1e12].map(|scale| figure.abs() * scale);
    cited.iter().any(|value| scaled.iter().any(|figure| (figure - value.abs()).abs() <= 1e-9 * figure))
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
}
