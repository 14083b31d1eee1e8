//! A hub model's tensors, with an adapter merged in.
//!
//! In the adapter, `NAME.lora_b` times `NAME.lora_a` is added to the tensor `NAME`. Any other tensor replaces
//! the hub's.

use anyhow::{Context, bail, ensure};
use half::f16;
use safetensors::{Dtype, SafeTensors};

/// A vector is a matrix of one row.
#[derive(Debug)]
pub struct Matrix {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Matrix {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }
}

pub struct Weights<'a> {
    base: SafeTensors<'a>,
    adapter: Option<SafeTensors<'a>>,
}

impl<'a> Weights<'a> {
    pub fn new(base: &'a [u8], adapter: Option<&'a [u8]>) -> anyhow::Result<Self> {
        let parse = |bytes| SafeTensors::deserialize(bytes).map_err(anyhow::Error::msg);
        let weights = Self { base: parse(base)?, adapter: adapter.map(parse).transpose()? };
        for name in weights.adapter.iter().flat_map(SafeTensors::names) {
            let target = name.trim_end_matches(".lora_a").trim_end_matches(".lora_b");
            ensure!(weights.has(target), "the adapter's {name} belongs to no tensor of the model");
        }
        Ok(weights)
    }

    pub fn has(&self, name: &str) -> bool {
        self.base.tensor(name).is_ok()
    }

    pub fn is_replaced(&self, name: &str) -> bool {
        self.adapter_with(name).is_some()
    }

    pub fn get(&self, name: &str) -> anyhow::Result<Matrix> {
        let mut matrix = read(self.adapter_with(name).unwrap_or(&self.base), name)?;
        let (down, up) = (format!("{name}.lora_a"), format!("{name}.lora_b"));
        if let Some(adapter) = self.adapter_with(&down).or(self.adapter_with(&up)) {
            let (down, up) = (read(adapter, &down)?, read(adapter, &up)?);
            let shape = (up.rows().len(), up.width, down.width);
            ensure!(
                shape == (matrix.rows().len(), down.rows().len(), matrix.width),
                "the adapter does not fit {name}"
            );
            for (row, factors) in matrix.values.chunks_exact_mut(matrix.width).zip(up.rows()) {
                for (factor, changes) in factors.iter().zip(down.rows()) {
                    row.iter_mut().zip(changes).for_each(|(value, change)| *value += factor * change);
                }
            }
        }
        Ok(matrix)
    }

    fn adapter_with(&self, name: &str) -> Option<&SafeTensors<'a>> {
        self.adapter.as_ref().filter(|adapter| adapter.tensor(name).is_ok())
    }
}

fn read(file: &SafeTensors, name: &str) -> anyhow::Result<Matrix> {
    let tensor = file.tensor(name).map_err(anyhow::Error::msg)?;
    let values = match tensor.dtype() {
        Dtype::F32 => tensor.data().as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect(),
        Dtype::F16 => {
            tensor.data().as_chunks().0.iter().map(|bytes| f16::from_le_bytes(*bytes).to_f32()).collect()
        }
        other => bail!("{name} is {other:?}, not F32 or F16"),
    };
    Ok(Matrix { width: *tensor.shape().last().with_context(|| format!("{name} is a scalar"))?, values })
}

#[cfg(test)]
mod tests {
    use safetensors::tensor::TensorView;

    use super::*;

    fn file(tensors: &[(&str, [usize; 2], &[f32])]) -> Vec<u8> {
        let bytes: Vec<Vec<u8>> = tensors
            .iter()
            .map(|(_, _, values)| {
                values.iter().flat_map(|value| f16::from_f32(*value).to_le_bytes()).collect()
            })
            .collect();
        let views = tensors.iter().zip(&bytes).map(|((name, shape, _), bytes)| {
            (*name, TensorView::new(Dtype::F16, shape.to_vec(), bytes).unwrap())
        });
        safetensors::serialize(views, None).unwrap()
    }

    fn base() -> Vec<u8> {
        file(&[("dense", [2, 2], &[1.0, 2.0, 3.0, 4.0]), ("head", [1, 2], &[1.0, 1.0])])
    }

    #[test]
    fn an_adapter_adds_its_low_rank_product_and_replaces_whole_tensors() {
        let adapter = file(&[
            ("dense.lora_a", [1, 2], &[1.0, -1.0]),
            ("dense.lora_b", [2, 1], &[0.5, 2.0]),
            ("head", [2, 2], &[5.0, 6.0, 7.0, 8.0]),
        ]);
        let base = base();
        let weights = Weights::new(&base, Some(&adapter)).unwrap();
        assert_eq!(weights.get("dense").unwrap().values, [1.5, 1.5, 5.0, 2.0]);
        assert_eq!(weights.get("head").unwrap().values, [5.0, 6.0, 7.0, 8.0]);
    }

    #[test]
    fn an_adapter_for_another_model_is_refused() {
        let error = |adapter: Vec<u8>| {
            Weights::new(&base(), Some(&adapter))
                .and_then(|weights| weights.get("dense"))
                .unwrap_err()
                .to_string()
        };
        assert!(error(file(&[("other.lora_a", [1, 1], &[1.0])])).contains("belongs to no tensor"));
        assert!(error(file(&[("dense.lora_b", [2, 1], &[1.0, 1.0])])).contains("dense.lora_a"));
        let narrow = file(&[("dense.lora_a", [1, 1], &[1.0]), ("dense.lora_b", [2, 1], &[1.0, 1.0])]);
        assert!(error(narrow).contains("does not fit"));
    }
}
