//! The layers of BERT, RoBERTa and DeBERTa-v3, for one text without padding.

use anyhow::Result;
use sourcebound_model_kernels::{MAX_TOKENS, PANEL, pack};

use crate::config::{Architecture, Config, distance_buckets};
use crate::onnx::{Element, Graph, float, int};
use crate::quantise::quantise;
use crate::weights::Weights;

pub struct Encoder<'a> {
    graph: &'a mut Graph,
    config: &'a Config,
    weights: &'a Weights<'a>,
    /// What the hub's tensor names start with.
    prefix: &'static str,
}

/// The constants of a dense layer.
pub struct Dense {
    constants: [String; 3],
    width: usize,
}

/// DeBERTa's position embeddings, and the row of each distance.
struct Relative {
    embeddings: String,
    buckets: String,
}

impl<'a> Encoder<'a> {
    pub fn new(graph: &'a mut Graph, config: &'a Config, weights: &'a Weights<'a>) -> Self {
        let holds_model = |prefix: &&str| weights.has(&format!("{prefix}embeddings.word_embeddings.weight"));
        let prefix = ["bert.", "roberta.", "deberta."].into_iter().find(holds_model).unwrap_or_default();
        Self { graph, config, weights, prefix }
    }

    /// Gives a row for each token. A classifier reads only the first, so the last layer can skip the others.
    pub fn encode(&mut self, only_first_token: bool) -> Result<String> {
        let mut rows = self.embed()?;
        let relative = self.is_relative().then(|| self.relative()).transpose()?;
        for layer in 0..self.config.num_hidden_layers {
            let wanted = if only_first_token && layer + 1 == self.config.num_hidden_layers {
                let first = self.graph.constant("first_token", &[1], &[0_i64]);
                self.gather(&rows, &first)
            } else {
                rows.clone()
            };
            rows = self.layer(
                &format!("{}encoder.layer.{layer}", self.prefix),
                &rows,
                &wanted,
                relative.as_ref(),
            )?;
        }
        Ok(rows)
    }

    fn is_relative(&self) -> bool {
        self.config.model_type == Architecture::DebertaV2
    }

    fn embed(&mut self) -> Result<String> {
        let name = format!("{}embeddings", self.prefix);
        let width = self.config.hidden_size;
        let ids = self.graph.input("input_ids");
        let (integers, steps) = quantise(&self.weights.get(&format!("{name}.word_embeddings.weight"))?);
        let table = self.graph.constant("words", &[steps.len(), width], &integers);
        let steps = self.graph.constant("words.steps", &[steps.len(), 1], &steps);
        let (integers, steps) = (self.gather(&table, &ids), self.gather(&steps, &ids));
        let floats = self.graph.standard("Cast", &[&integers], vec![int("to", f32::TYPE as usize)]);
        let mut rows = self.graph.standard("Mul", &[&floats, &steps], vec![]);
        if !self.is_relative() {
            // RoBERTa counts positions from 2.
            let first_position = if self.config.model_type == Architecture::Roberta { 2 } else { 0 };
            for (kind, skipped) in [("position", first_position), ("token_type", 0)] {
                let table = self.table(&format!("{name}.{kind}_embeddings.weight"), skipped)?;
                let ids = self.graph.input(&format!("{kind}_ids"));
                let extra = self.gather(&table, &ids);
                rows = self.graph.standard("Add", &[&rows, &extra], vec![]);
            }
        }
        self.normalise(&name, &rows, None)
    }

    fn relative(&mut self) -> Result<Relative> {
        let name = format!("{}encoder", self.prefix);
        let table = self.table(&format!("{name}.rel_embeddings.weight"), 0)?;
        let buckets = distance_buckets(self.config.position_buckets);
        Ok(Relative {
            embeddings: self.normalise(&name, &table, None)?,
            buckets: self.graph.constant("distance_buckets", &[2 * MAX_TOKENS + 1], &buckets),
        })
    }

    /// Gives the next rows for the `wanted` ones, which attend to all `rows`.
    fn layer(&mut self, name: &str, rows: &str, wanted: &str, relative: Option<&Relative>) -> Result<String> {
        let suffix = if relative.is_some() { "_proj" } else { "" };
        let mut projection = |role: &str| self.dense(&format!("{name}.attention.self.{role}{suffix}"));
        let (query, key, value) = (projection("query")?, projection("key")?, projection("value")?);
        let mut inputs = vec![
            self.apply(&query, wanted, false),
            self.apply(&key, rows, false),
            self.apply(&value, rows, false),
        ];
        if let Some(Relative { embeddings, buckets }) = relative {
            // tract folds these two as it loads the graph, so their results need no download.
            inputs.extend([self.apply(&key, embeddings, false), self.apply(&query, embeddings, false)]);
            inputs.push(buckets.clone());
        }
        let (width, heads) = (self.config.hidden_size, self.config.num_attention_heads);
        let scores_added = if relative.is_some() { 3 } else { 1 };
        let scale = ((width / heads * scores_added) as f32).sqrt().recip();
        let attended = self.graph.custom(
            "SelfAttention",
            &inputs.iter().map(String::as_str).collect::<Vec<_>>(),
            vec![int("width", width), int("heads", heads), float("scale", scale)],
        );
        let mixed = self.project_back(&format!("{name}.attention.output"), &attended, wanted)?;
        let widen = self.dense(&format!("{name}.intermediate.dense"))?;
        let wide = self.apply(&widen, &mixed, true);
        self.project_back(&format!("{name}.output"), &wide, &mixed)
    }

    fn project_back(&mut self, name: &str, rows: &str, skipped: &str) -> Result<String> {
        let dense = self.dense(&format!("{name}.dense"))?;
        let rows = self.apply(&dense, rows, false);
        self.normalise(name, &rows, Some(skipped))
    }

    fn normalise(&mut self, name: &str, rows: &str, skipped: Option<&str>) -> Result<String> {
        let gain = self.vector(&format!("{name}.LayerNorm.weight"))?;
        let bias = self.vector(&format!("{name}.LayerNorm.bias"))?;
        let inputs: Vec<&str> = [rows, &gain, &bias].into_iter().chain(skipped).collect();
        let attributes =
            vec![int("width", self.config.hidden_size), float("epsilon", self.config.layer_norm_eps)];
        Ok(self.graph.custom("SkipLayerNorm", &inputs, attributes))
    }

    pub fn dense(&mut self, name: &str) -> Result<Dense> {
        let matrix = self.weights.get(&format!("{name}.weight"))?;
        let (integers, steps) = quantise(&matrix);
        let shape = [steps.len() / PANEL, matrix.width / 2, PANEL, 2];
        let constants = [
            self.graph.constant(&format!("{name}.weight"), &shape, &pack(&integers, matrix.width)),
            self.graph.constant(&format!("{name}.steps"), &[steps.len()], &steps),
            self.vector(&format!("{name}.bias"))?,
        ];
        Ok(Dense { constants, width: steps.len() })
    }

    pub fn apply(&mut self, dense: &Dense, rows: &str, gelu: bool) -> String {
        let [weights, steps, bias] = &dense.constants;
        let attributes = vec![int("width", dense.width), int("gelu", gelu.into())];
        self.graph.custom("Int8Linear", &[rows, weights, steps, bias], attributes)
    }

    fn vector(&mut self, name: &str) -> Result<String> {
        let vector = self.weights.get(name)?;
        Ok(self.graph.constant(name, &[vector.width], &vector.values))
    }

    fn table(&mut self, name: &str, skipped_rows: usize) -> Result<String> {
        let table = self.weights.get(name)?;
        let shape = [table.rows().len() - skipped_rows, table.width];
        Ok(self.graph.constant(name, &shape, &table.values[skipped_rows * table.width..]))
    }

    fn gather(&mut self, table: &str, rows: &str) -> String {
        self.graph.standard("Gather", &[table, rows], vec![])
    }
}
