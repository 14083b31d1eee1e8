//! Percentile bootstrap intervals.

use serde::Serialize;

const RESAMPLES: usize = 1000;
/// Fixed, so that the same rows always print the same interval.
const SEED: u64 = 1;

/// A measure and its 95% interval. One that is undefined, such as a share of no rows, prints as `null`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Applies `measure` to the rows, and to many resamples of them.
pub fn estimate<T>(rows: &[T], measure: impl Fn(&[&T]) -> f64) -> Estimate {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut resample = || rows.iter().map(|_| &rows[random.usize(..rows.len())]).collect::<Vec<_>>();
    let mut values: Vec<f64> =
        (0..RESAMPLES).map(|_| measure(&resample())).filter(|value| value.is_finite()).collect();
    values.sort_by(f64::total_cmp);
    let percentile =
        |part: f64| values.get((part * values.len() as f64) as usize).copied().unwrap_or(f64::NAN);
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    Estimate {
        value: rounded(measure(&rows.iter().collect::<Vec<_>>())),
        low: rounded(percentile(0.025)),
        high: rounded(percentile(0.975)),
    }
}

/// Of the rows that are `among`, the share that are a `hit`.
pub fn share<T>(rows: &[&T], among: impl Fn(&T) -> bool, hit: impl Fn(&T) -> bool) -> f64 {
    let counted = || rows.iter().filter(|row| among(row));
    counted().filter(|row| hit(row)).count() as f64 / counted().count() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share_of_even(count: usize) -> Estimate {
        estimate(&(0..count).collect::<Vec<_>>(), |rows| share(rows, |_| true, |row| row % 2 == 0))
    }

    #[test]
    fn agrees_with_the_normal_interval_of_a_proportion() {
        let Estimate { value, low, high } = share_of_even(400);
        assert_eq!(value, 0.5);
        assert!((low - 0.451).abs() < 0.01 && (high - 0.549).abs() < 0.01, "{low} to {high}");
    }

    #[test]
    fn no_rows_give_no_figure() {
        assert!(share_of_even(0).value.is_nan());
    }
}
