//! Self-attention, with DeBERTa's relative positions if the model has them.

use multiversion::multiversion;

use crate::dot::{Sums, dot_panel};
use crate::fixed::{headroom, largest_magnitude, round_into, step_for};
use crate::functions::exponentiate;
use crate::panels::pack_rows;
use crate::{PANEL, pack};

pub const MAX_TOKENS: usize = 512;

/// A query's weights add up to this, so their dot product with any 16-bit values fits in an `i32`.
const WHOLE: f32 = 32_000.0;

pub struct Attention {
    /// Values for each token.
    pub width: usize,
    pub heads: usize,
    /// What the scores are multiplied by before the softmax.
    pub scale: f32,
    pub positions: Option<RelativePositions>,
}

/// For each head, the keys and queries that stand for a distance between two tokens. They do not depend on the
/// input, so they are laid out once: column `MAX_TOKENS + other - own` is what the token at `own` is multiplied
/// with, for the token at `other`.
pub struct RelativePositions {
    keys: Vec<Fixed>,
    queries: Vec<Fixed>,
}

/// One head's share of a matrix.
struct Fixed {
    integers: Vec<i16>,
    step: f32,
}

impl RelativePositions {
    /// `keys` and `queries` have a row for each bucket of distances. `buckets[MAX_TOKENS + query - key]` is the
    /// row for a query and a key at those positions, from 0 to `2 * MAX_TOKENS`.
    pub fn new(keys: &[f32], queries: &[f32], buckets: &[usize], width: usize, heads: usize) -> Self {
        assert_eq!(buckets.len(), 2 * MAX_TOKENS + 1);
        let depth = width / heads;
        let lay_out = |table: &[f32], buckets: &[usize]| -> Vec<Fixed> {
            let of_head = |head| {
                let Fixed { integers, step } = Fixed::of_head(table, width, head * depth, depth);
                let columns: Vec<&[i16]> =
                    buckets.iter().map(|row| &integers[row * depth..][..depth]).collect();
                Fixed { integers: pack(&columns.concat(), depth), step }
            };
            (0..heads).map(of_head).collect()
        };
        let reversed: Vec<usize> = buckets.iter().rev().copied().collect();
        Self { keys: lay_out(keys, &reversed), queries: lay_out(queries, buckets) }
    }
}

impl Fixed {
    /// Columns `start..start + depth`, small enough to be multiplied with another such matrix.
    #[inline(always)]
    fn of_head(matrix: &[f32], width: usize, start: usize, depth: usize) -> Self {
        let mut values = Vec::with_capacity(matrix.len() / width * depth);
        for row in matrix.chunks_exact(width) {
            values.extend_from_slice(&row[start..start + depth]);
        }
        let step = step_for(largest_magnitude(&values), headroom(depth, 8000.0).min(8000.0));
        let mut integers = vec![0; values.len()];
        round_into(&mut integers, &values, step);
        Self { integers, step }
    }
}

impl Attention {
    /// There may be fewer queries than keys: they are those of the first tokens.
    pub fn apply(&self, queries: &[f32], keys: &[f32], values: &[f32], output: &mut [f32]) {
        assert!((self.width / self.heads).is_multiple_of(PANEL) && keys.len() <= MAX_TOKENS * self.width);
        assert!(queries.len() <= keys.len() && keys.len() == values.len() && output.len() == queries.len());
        for head in 0..self.heads {
            attend(self, head, [queries, keys, values], output);
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn attend(attention: &Attention, head: usize, inputs: [&[f32]; 3], output: &mut [f32]) {
    let &Attention { width, heads, scale, .. } = attention;
    let depth = width / heads;
    let queries = Fixed::of_head(inputs[0], width, head * depth, depth);
    let keys = Fixed::of_head(inputs[1], width, head * depth, depth);
    let values = Fixed::of_head(inputs[2], width, head * depth, depth);
    let (query_count, key_count) = (inputs[0].len() / width, inputs[1].len() / width);
    let stride = key_count.next_multiple_of(PANEL);

    let mut scores = vec![0.0; query_count * stride];
    let factor = queries.step * keys.step * scale;
    multiply(&queries.integers, &pack(&keys.integers, depth), depth, factor, &mut scores, stride);

    if let Some(positions) = &attention.positions {
        let by_query = by_distance(&queries, &positions.keys[head], depth, stride, scale);
        for (score, extra) in scores.iter_mut().zip(by_query) {
            *score += extra;
        }
        let query_stride = query_count.next_multiple_of(PANEL);
        let by_key = by_distance(&keys, &positions.queries[head], depth, query_stride, scale);
        for (query, row) in scores.chunks_exact_mut(stride).enumerate() {
            for (score, extras) in row.iter_mut().zip(by_key.chunks_exact(query_stride)) {
                *score += extras[query];
            }
        }
    }

    let mut weights = vec![0; scores.len()];
    for (scores, weights) in scores.chunks_exact_mut(stride).zip(weights.chunks_exact_mut(stride)) {
        scores[key_count..].fill(f32::MIN);
        let total = exponentiate(scores);
        round_into(weights, scores, total / WHOLE);
    }
    let panels = pack_rows(&values.integers, depth, stride);
    multiply(&weights, &panels, stride, values.step / WHOLE, &mut output[head * depth..], width);
}

/// For each token, its score with the distance to each of the first `others` tokens. A block of tokens is
/// multiplied only with the band of distances that it needs.
#[inline(always)]
fn by_distance(tokens: &Fixed, distances: &Fixed, depth: usize, others: usize, scale: f32) -> Vec<f32> {
    let band = others + PANEL;
    let factor = tokens.step * distances.step * scale;
    let mut block = vec![0.0; PANEL * band];
    let mut scores = Vec::with_capacity(tokens.integers.len() / depth * others);
    for (index, rows) in tokens.integers.chunks(PANEL * depth).enumerate() {
        let panels = &distances.integers[(MAX_TOKENS - (index + 1) * PANEL) * depth..][..band * depth];
        multiply(rows, panels, depth, factor, &mut block, band);
        for (offset, row) in block.chunks_exact(band).take(rows.len() / depth).enumerate() {
            scores.extend_from_slice(&row[PANEL - offset..][..others]);
        }
    }
    scores
}

/// Writes `rows * panels * factor` to the start of each row of `output`, which are `stride` apart.
#[inline(always)]
fn multiply(rows: &[i16], panels: &[i16], depth: usize, factor: f32, output: &mut [f32], stride: usize) {
    let mut sums: Vec<Sums> = vec![[0; PANEL]; rows.len() / depth];
    for (index, panel) in panels.chunks_exact(PANEL * depth).enumerate() {
        dot_panel(rows, panel, &mut sums);
        for (row, sums) in output.chunks_mut(stride).zip(&sums) {
            let mut values = [factor; PANEL];
            for lane in 0..PANEL {
                values[lane] *= sums[lane] as f32;
            }
            row.as_chunks_mut().0[index] = values;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_close, dot, noise};

    const WIDTH: usize = 32;
    const DEPTH: usize = 16;

    #[test]
    fn it_agrees_with_the_definition_at_every_kind_of_length() {
        let buckets: Vec<usize> = (0..=2 * MAX_TOKENS).map(|distance| distance % 37).collect();
        let (distance_keys, distance_queries) = (noise(1, 37 * WIDTH), noise(2, 37 * WIDTH));
        for (query_count, key_count, relative) in
            [(1, 1, true), (19, 19, false), (35, 35, true), (1, 48, true), (2, MAX_TOKENS, true)]
        {
            let queries = noise(3, query_count * WIDTH);
            let (keys, values) = (noise(4, key_count * WIDTH), noise(5, key_count * WIDTH));
            let positions = relative
                .then(|| RelativePositions::new(&distance_keys, &distance_queries, &buckets, WIDTH, 2));
            let mut output = vec![0.0; queries.len()];
            Attention { width: WIDTH, heads: 2, scale: 0.7, positions }.apply(
                &queries,
                &keys,
                &values,
                &mut output,
            );

            let mut expected = Vec::new();
            for (query, head) in (0..query_count).flat_map(|query| [(query, 0), (query, 1)]) {
                let part =
                    |matrix: &[f32], row: usize| matrix[row * WIDTH + head * DEPTH..][..DEPTH].to_vec();
                let weight = |key: usize| {
                    let (q, k, bucket) =
                        (part(&queries, query), part(&keys, key), buckets[MAX_TOKENS + query - key]);
                    let extra =
                        dot(&q, &part(&distance_keys, bucket)) + dot(&k, &part(&distance_queries, bucket));
                    (0.7 * (dot(&q, &k) + if relative { extra } else { 0.0 })).exp()
                };
                let weights: Vec<f32> = (0..key_count).map(weight).collect();
                expected.extend((0..DEPTH).map(|at| {
                    let column: Vec<f32> = (0..key_count).map(|key| part(&values, key)[at]).collect();
                    dot(&weights, &column) / weights.iter().sum::<f32>()
                }));
            }
            assert_close(&output, &expected, 0.002);
        }
    }
}
