use crate::weights::Matrix;

/// Rounds each row to 8 bits, and gives the step of each row.
pub fn quantise(matrix: &Matrix) -> (Vec<i8>, Vec<f32>) {
    let mut integers = Vec::with_capacity(matrix.values.len());
    let mut steps = Vec::new();
    for row in matrix.rows() {
        let step = row.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs() / 127.0));
        integers.extend(row.iter().map(|value| (value / step).round() as i8));
        steps.push(step);
    }
    (integers, steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_uses_the_whole_range_and_zeros_stay_zero() {
        let (integers, steps) =
            quantise(&Matrix { width: 2, values: vec![-254.0, 5.2, 0.001, 0.004, 0.0, 0.0] });
        assert_eq!(integers, [-127, 3, 32, 127, 0, 0]);
        assert_eq!(steps[0], 2.0);
    }
}
