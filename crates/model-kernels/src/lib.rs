//! The arithmetic of a transformer encoder, for the operators that `sourcebound-model-inference` adds to tract.
//!
//! Every matrix product runs on 16-bit integers. SIMD multiplies those twice as fast as floats, and unlike
//! 8-bit activations they keep the model's answers. Sums are exact and floats are never reordered or fused,
//! so each processor and browser gives the same result.
//!
//! Matrices are row-major slices. Sizes that do not fit together are a caller's bug, and panic.

mod attention;
mod dot;
mod fixed;
mod functions;
mod linear;
mod norm;
mod panels;
#[cfg(test)]
mod testing;

pub use attention::{Attention, MAX_TOKENS, RelativePositions};
pub use functions::gelu;
pub use linear::Linear;
pub use norm::layer_norm;
pub use panels::{PANEL, pack};
