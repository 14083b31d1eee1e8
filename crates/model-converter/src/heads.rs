//! What each kind of model does with its encoder's rows.

use anyhow::{Result, ensure};
use sourcebound_model_protocol::ModelKind;

use crate::config::{Architecture, Config};
use crate::encoder::Encoder;
use crate::onnx::{Graph, axes, int};
use crate::weights::Weights;

/// The whole model, as an ONNX file.
pub fn graph(kind: ModelKind, config: &Config, weights: &Weights) -> Result<Vec<u8>> {
    let mut graph = Graph::default();
    match kind {
        ModelKind::Embedder => {
            let rows = Encoder::new(&mut graph, config, weights).encode(false)?;
            let mean = graph.standard("ReduceMean", &[&rows], vec![axes(0)]);
            let length = graph.standard("ReduceL2", &[&mean], vec![axes(1)]);
            let unit = graph.standard("Div", &[&mean, &length], vec![]);
            Ok(graph.finish(&unit, config.hidden_size))
        }
        ModelKind::Reranker => {
            let logit = classify(&mut graph, config, weights, &[0])?;
            Ok(graph.finish(&logit, 1))
        }
        ModelKind::Nli => {
            // An adapter's classifier is already in our order.
            let labels =
                if weights.is_replaced("classifier.weight") { vec![0, 1, 2] } else { config.label_rows()? };
            let logits = classify(&mut graph, config, weights, &labels)?;
            let probabilities = graph.standard("Softmax", &[&logits], vec![int("axis", 1)]);
            Ok(graph.finish(&probabilities, labels.len()))
        }
    }
}

/// Gives the logits of `labels`, which are rows of the classifier.
fn classify(graph: &mut Graph, config: &Config, weights: &Weights, labels: &[usize]) -> Result<String> {
    let (pooler, classifier, gelu) = match config.model_type {
        Architecture::Bert => ("bert.pooler.dense", "classifier", false),
        Architecture::Roberta => ("classifier.dense", "classifier.out_proj", false),
        Architecture::DebertaV2 => ("pooler.dense", "classifier", true),
    };
    let mut encoder = Encoder::new(graph, config, weights);
    let first = encoder.encode(true)?;
    let pooler = encoder.dense(pooler)?;
    let pooled = encoder.apply(&pooler, &first, gelu);
    let pooled = if gelu { pooled } else { graph.standard("Tanh", &[&pooled], vec![]) };

    let (matrix, bias) =
        (weights.get(&format!("{classifier}.weight"))?, weights.get(&format!("{classifier}.bias"))?);
    let rows: Vec<&[f32]> = matrix.rows().collect();
    ensure!(
        rows.len() == labels.len() && bias.width == labels.len(),
        "the classifier needs {} rows",
        labels.len()
    );
    let (rows, bias): (Vec<&[f32]>, Vec<f32>) =
        labels.iter().map(|&label| (rows[label], bias.values[label])).unzip();
    let matrix = graph.constant("classifier.weight", &[labels.len(), matrix.width], &rows.concat());
    let bias = graph.constant("classifier.bias", &[labels.len()], &bias);
    Ok(graph.standard("Gemm", &[&pooled, &matrix, &bias], vec![int("transB", 1)]))
}
