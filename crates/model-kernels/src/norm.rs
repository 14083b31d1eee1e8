use multiversion::multiversion;

use crate::PANEL;
use crate::functions::sum;

/// Gives each row a mean of 0 and a variance of 1, then the model's own gain and bias.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub fn layer_norm(rows: &mut [f32], gain: &[f32], bias: &[f32], epsilon: f32) {
    let width = gain.len();
    assert!(width.is_multiple_of(PANEL) && bias.len() == width);
    let mut squares = vec![0.0; width];
    for row in rows.chunks_exact_mut(width) {
        let mean = sum(row) / width as f32;
        for (value, square) in row.iter_mut().zip(&mut squares) {
            *value -= mean;
            *square = *value * *value;
        }
        let factor = (sum(&squares) / width as f32 + epsilon).sqrt().recip();
        for ((value, gain), bias) in row.iter_mut().zip(gain).zip(bias) {
            *value = *value * factor * gain + bias;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    #[test]
    fn each_row_is_normalised_by_itself() {
        let mut rows = [[1.0, 5.0].repeat(8), [-10.0, -30.0].repeat(8)].concat();
        layer_norm(&mut rows, &[2.0; 16], &[0.5; 16], 1e-7);
        assert_close(&rows, &[[-1.5, 2.5].repeat(8), [2.5, -1.5].repeat(8)].concat(), 1e-5);
    }
}
