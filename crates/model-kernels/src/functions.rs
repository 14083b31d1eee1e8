//! Functions of floats, written so that the compiler vectorises them.

use multiversion::multiversion;

use crate::fixed::ROUNDER;

const LANES: usize = 16;

/// `value * P(X <= value)` for a normal `X`, with the error function of Abramowitz and Stegun, 7.1.28.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
pub fn gelu(values: &mut [f32]) {
    const TERMS: [f32; 7] =
        [0.000_043_063_8, 0.000_276_567_2, 0.000_152_014_3, 0.009_270_527, 0.042_282_01, 0.070_523_08, 1.0];
    for value in values {
        let x = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
        let base = polynomial(TERMS, if 6.0 < x { 6.0 } else { x });
        let power = (0..4).fold(base, |power, _| power * power);
        *value = 0.5 * (*value + value.abs() * (1.0 - power.recip()));
    }
}

/// Replaces each score by its softmax weight, not yet divided by their sum, and gives that sum.
#[inline(always)]
pub(crate) fn exponentiate(scores: &mut [f32]) -> f32 {
    let highest = reduce(scores, f32::MIN, |a, b| if a < b { b } else { a });
    for score in scores.iter_mut() {
        *score = exp(*score - highest);
    }
    sum(scores)
}

#[inline(always)]
pub(crate) fn sum(values: &[f32]) -> f32 {
    reduce(values, 0.0, |a, b| a + b)
}

/// For `x <= 0`: a power of two, times the Taylor series of the rest.
#[inline(always)]
fn exp(x: f32) -> f32 {
    const TERMS: [f32; 6] = [1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let x = if x < -30.0 { -30.0 } else { x };
    let rounded = x * std::f32::consts::LOG2_E + ROUNDER;
    let rest = polynomial(TERMS, x - (rounded - ROUNDER) * std::f32::consts::LN_2);
    f32::from_bits(rest.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// The highest power comes first.
#[inline(always)]
fn polynomial<const N: usize>(terms: [f32; N], x: f32) -> f32 {
    terms[1..].iter().fold(terms[0], |total, term| total * x + term)
}

/// The length is a multiple of `LANES`.
#[inline(always)]
fn reduce(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let mut lanes = [start; LANES];
    for chunk in values.as_chunks::<LANES>().0 {
        for (lane, value) in lanes.iter_mut().zip(chunk) {
            *lane = join(*lane, *value);
        }
    }
    lanes.into_iter().fold(start, join)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    #[test]
    fn gelu_has_the_tabulated_values() {
        let mut values = [-1e9, -3.0, -1.0, 0.0, 0.5, 2.0, 40.0];
        gelu(&mut values);
        assert_close(&values, &[0.0, -0.004_05, -0.158_655, 0.0, 0.345_731, 1.954_5, 40.0], 1e-5);
    }

    #[test]
    fn exp_agrees_with_the_standard_library() {
        for x in (0..300).map(|tenths| tenths as f32 / -10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
        assert!(exp(f32::MIN) < 1e-12);
    }
}
