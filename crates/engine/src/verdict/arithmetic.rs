//! Redoes the classifier's sums from figures that its passages really hold.

use sourcebound_audit::{Bound, Figure, Unit, figures};
use sourcebound_report::{Caution, Operation, Sum};

/// A result may be rounded this far, or to its own last digit.
const TOLERANCE: f64 = 0.02;
/// After "about" or "nearly", a claim may round this far.
const STATED_ROUNDING: f64 = 0.1;
/// A model may write "1.2 million" as 1.2.
const SCALES: [f64; 5] = [1.0, 1e3, 1e6, 1e9, 1e12];

/// `SumRedone` if a verdict can rest on the sum, and otherwise why it cannot.
pub fn redo(sum: &Sum, cited: &[f64]) -> Caution {
    if let Some(&figure) = sum.figures.iter().find(|&&figure| !is_cited(figure, cited)) {
        return Caution::FigureUncited(figure);
    }
    let is_right = |value: f64| {
        (value - sum.result).abs() <= TOLERANCE * value.abs()
            || (value.abs() >= 10.0 && value.round() == sum.result)
    };
    if sum.value().is_some_and(is_right) {
        Caution::SumRedone(sum.clone())
    } else {
        Caution::SumWrong(sum.clone())
    }
}

fn is_cited(figure: f64, cited: &[f64]) -> bool {
    let scaled = SCALES.map(|scale| figure.abs() * scale);
    cited.iter().any(|value| scaled.iter().any(|figure| (figure - value.abs()).abs() <= 1e-9 * figure))
}

/// Whether a redone sum gives a figure of `part`, and each of its other figures is given by one or is cited.
pub fn accounts_for(part: &str, sums: &[Sum], cited: &[Figure]) -> bool {
    let is_result = |figure: &Figure| is_result(figure, sums, cited);
    let is_given =
        |figure: &Figure| cited.iter().any(|own| (own.value, own.unit) == (figure.value, figure.unit));
    let claimed = figures(part);
    claimed.iter().any(is_result) && claimed.iter().all(|figure| is_result(figure) || is_given(figure))
}

/// Whether `part` has a percentage or an amount of money that neither a passage nor a sum gives. Other figures are
/// too often inferred, such as a count from a list or an age from a date.
pub fn lacks_amount(part: &str, sums: &[Sum], cited: &[Figure]) -> bool {
    let is_given =
        |figure: &Figure| cited.iter().any(|own| own.unit == figure.unit && renders(figure, own.value.abs()));
    figures(part).iter().any(|figure| {
        matches!(figure.unit, Unit::Percent | Unit::PercentagePoints | Unit::Money(_))
            && !is_given(figure)
            && !is_result(figure, sums, cited)
    })
}

fn is_result(figure: &Figure, sums: &[Sum], cited: &[Figure]) -> bool {
    sums.iter().filter_map(|sum| result_as(figure, sum, cited)).any(|result| renders(figure, result))
}

/// The result of a sum in the unit and scale of `figure`, if it is that kind of figure.
fn result_as(figure: &Figure, sum: &Sum, cited: &[Figure]) -> Option<f64> {
    let result = sum.value()?.abs();
    let is_percentage = matches!(sum.operation, Operation::Share | Operation::Change);
    let is_quotient = is_percentage || sum.operation == Operation::Quotient;
    let is_of_percentages = (sum.figures.iter())
        .all(|operand| cited.iter().any(|own| own.unit == Unit::Percent && own.value.abs() == operand.abs()));
    match figure.unit {
        Unit::Percent if is_percentage => Some(result),
        Unit::Percent if is_quotient => Some(result * 100.0),
        Unit::Percent | Unit::PercentagePoints => (is_of_percentages && !is_quotient).then_some(result),
        _ if is_percentage => None,
        _ => {
            // The scale is the one that the model dropped from its first figure.
            let first = sum.figures.first()?.abs();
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

    fn change(figures: [f64; 2], result: f64) -> Caution {
        redo(
            &Sum { operation: Operation::Change, figures: figures.into(), result },
            &[80.0, 120.0, 0.0, 1_200_000.0],
        )
    }

    #[test]
    fn a_right_sum_holds() {
        assert!(matches!(change([80.0, 120.0], 50.0), Caution::SumRedone(_)));
        assert!(matches!(change([120.0, 80.0], -33.0), Caution::SumRedone(_)));
    }

    #[test]
    fn a_wrong_sum_or_an_uncited_figure_is_refused() {
        assert!(matches!(change([80.0, 120.0], 40.0), Caution::SumWrong(_)));
        assert!(matches!(change([0.0, 120.0], 100.0), Caution::SumWrong(_)));
        assert_eq!(change([90.0, 120.0], 33.3), Caution::FigureUncited(90.0));
    }

    fn accounts(part: &str, operation: Operation, operands: [f64; 2], result: f64) -> bool {
        let cited = figures(
            "It was 80 in 2020 and 120 in 2024. Sales of 1.2 million and 2 million were 30% and 15%.",
        );
        accounts_for(part, &[Sum { operation, figures: operands.into(), result }], &cited)
    }

    #[test]
    fn a_sum_accounts_only_for_the_figure_that_it_gives() {
        let rose =
            |by: &str| accounts(&format!("The fare rose by {by}."), Operation::Change, [80.0, 120.0], 50.0);
        for by in ["50%", "50% between 2020 and 2024", "more than 40%", "about 48%"] {
            assert!(rose(by), "{by}");
        }
        for by in ["90%", "50 cents", "more than 50%", "under 40%", "50% since 2010", "50% to 300", "a lot"] {
            assert!(!rose(by), "{by}");
        }
        assert!(accounts("It fell by 33%.", Operation::Change, [120.0, 80.0], -33.0));
    }

    #[test]
    fn a_result_keeps_its_unit_and_scale() {
        assert!(accounts("It rose by 40.", Operation::Difference, [120.0, 80.0], 40.0));
        assert!(!accounts("It rose by 40%.", Operation::Difference, [120.0, 80.0], 40.0));
        assert!(accounts("They make up 45%.", Operation::Total, [30.0, 15.0], 45.0));
        assert!(accounts("Sales were 3.2 million.", Operation::Total, [1.2, 2.0], 3.2));
        assert!(!accounts("Sales were 3.2 billion.", Operation::Total, [1.2, 2.0], 3.2));
    }
}
