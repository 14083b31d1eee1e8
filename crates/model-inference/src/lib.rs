//! Tokenizers and tract: entailment, embedding and reranking, natively and in wasm.

mod operators;

use std::fmt::Display;
use std::hint::black_box;

use prost::Message;
use prost::bytes::Bytes;
use sourcebound_model_kernels::MAX_TOKENS;
use sourcebound_model_protocol::{Inference, ModelError, ModelKind, Output};
use tokenizers::{Encoding, Tokenizer, TruncationParams};
use tract_onnx::pb::ModelProto;
use tract_onnx::prelude::*;

/// Where the embedder and the reranker stop reading.
const RETRIEVAL_TOKENS: usize = 256;

/// A little less than what the NLI tokenizer takes.
const TOKENIZER_BYTES_PER_FILE_BYTE: usize = 16;

/// A loaded model. Many threads can run it at once.
pub struct Model {
    plan: Arc<TypedRunnableModel>,
    tokenizer: Tokenizer,
}

impl Model {
    /// Takes the two files that `sourcebound-model-converter` writes.
    pub fn load(kind: ModelKind, graph: Vec<u8>, tokenizer: &[u8]) -> Result<Self, ModelError> {
        // The graph comes first: the tokenizer then fits in the memory that its copies leave free.
        let plan = load_plan(graph).map_err(fault)?;
        let tokenizer = load_tokenizer(kind, tokenizer).map_err(fault)?;
        Ok(Self { plan, tokenizer })
    }

    pub fn run(&self, inference: &Inference) -> Result<Output, ModelError> {
        let encoding = match &inference.second {
            Some(second) => self.tokenizer.encode_fast((inference.first.as_str(), second.as_str()), true),
            None => self.tokenizer.encode_fast(inference.first.as_str(), true),
        }
        .map_err(fault)?;
        if encoding.len() > MAX_TOKENS {
            return Err(ModelError::TooLong { tokens: encoding.len(), limit: MAX_TOKENS });
        }
        let values = self.infer(&encoding).map_err(fault)?;
        Ok(Output { tokens: encoding.get_ids().to_vec(), values })
    }

    fn infer(&self, encoding: &Encoding) -> TractResult<Vec<f32>> {
        // A graph takes the token ids, then positions and segments unless its attention is relative.
        let positions: Vec<u32> = (0..encoding.len() as u32).collect();
        let inputs = [encoding.get_ids(), &positions, encoding.get_type_ids()]
            .into_iter()
            .take(self.plan.model().inputs.len())
            .map(|ids| tensor1(&ids.iter().map(|&id| i64::from(id)).collect::<Vec<_>>()).into_tvalue());
        let outputs = self.plan.run(inputs.collect())?;
        Ok(operators::values(&outputs[0])?.to_vec())
    }
}

/// The weights are tens of megabytes, so each form of them is dropped as soon as the next exists.
fn load_plan(graph: Vec<u8>) -> TractResult<Arc<TypedRunnableModel>> {
    let proto = ModelProto::decode(Bytes::from(graph))?;
    let mut onnx = tract_onnx::onnx();
    operators::register(&mut onnx.op_register);
    let model = onnx.model_for_proto_model(&proto)?;
    drop(proto);
    model.into_optimized()?.into_runnable()
}

fn load_tokenizer(kind: ModelKind, json: &[u8]) -> tokenizers::Result<Tokenizer> {
    make_room(json.len() * TOKENIZER_BYTES_PER_FILE_BYTE);
    let mut tokenizer = Tokenizer::from_bytes(json)?;
    let truncation = TruncationParams { max_length: RETRIEVAL_TOKENS, ..TruncationParams::default() };
    tokenizer.with_padding(None).with_truncation((kind != ModelKind::Nli).then_some(truncation))?;
    // A page that says "[SEP]" must not be able to end the premise.
    tokenizer.set_encode_special_tokens(true);
    Ok(tokenizer)
}

/// A tokenizer is a great many small allocations. Wasm memory would grow for them in steps of 64 kB, and the
/// browser collects garbage after most steps. These pieces use what is free, and grow it in few steps.
fn make_room(bytes: usize) {
    const PIECE: usize = 2 << 20;
    black_box((0..bytes / PIECE).map(|_| Vec::<u8>::with_capacity(PIECE)).collect::<Vec<_>>());
}

fn fault(error: impl Display) -> ModelError {
    ModelError::Fault(format!("{error:#}"))
}
