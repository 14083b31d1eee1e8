//! The layout of a product's right-hand matrix: `[columns / PANEL][depth / 2][PANEL][2]`.
//!
//! One SIMD instruction multiplies two neighbouring values of a row with the same two of several columns.

/// Columns that are multiplied together.
pub const PANEL: usize = 16;

/// Lays out columns that are each `depth` values long, one after another. Zeros fill the last panel.
pub fn pack<T: Copy + Default>(columns: &[T], depth: usize) -> Vec<T> {
    assert!(depth.is_multiple_of(2) && columns.len().is_multiple_of(depth));
    let mut panels = vec![T::default(); columns.len().next_multiple_of(PANEL * depth)];
    for (panel, columns) in panels.chunks_exact_mut(PANEL * depth).zip(columns.chunks(PANEL * depth)) {
        let steps = panel.as_chunks_mut::<2>().0.as_chunks_mut::<PANEL>().0;
        for (lane, column) in columns.chunks_exact(depth).enumerate() {
            for (step, pair) in steps.iter_mut().zip(column.as_chunks::<2>().0) {
                step[lane] = *pair;
            }
        }
    }
    panels
}

/// Lays out a matrix given row by row, whose width is a multiple of `PANEL`. Zeros fill it to `depth` rows.
pub(crate) fn pack_rows(rows: &[i16], width: usize, depth: usize) -> Vec<i16> {
    let mut panels = vec![0; width * depth];
    for (index, panel) in panels.chunks_exact_mut(PANEL * depth).enumerate() {
        let steps = panel.as_chunks_mut::<2>().0.as_chunks_mut::<PANEL>().0;
        for (at, row) in rows.chunks_exact(width).enumerate() {
            for (pair, value) in steps[at / 2].iter_mut().zip(row.as_chunks::<PANEL>().0[index]) {
                pair[at % 2] = value;
            }
        }
    }
    panels
}
