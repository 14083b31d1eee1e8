"""Exports a hub classifier the stock way: PyTorch's ONNX exporter, then ONNX Runtime's dynamic int8."""

import sys
import tempfile
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModelForSequenceClassification


def export(weights: str, out: Path) -> None:
    model = AutoModelForSequenceClassification.from_pretrained(weights, dtype=torch.float32)
    inputs = ["input_ids", "attention_mask"]
    ones = torch.ones(1, 16, dtype=torch.int64)
    with tempfile.TemporaryDirectory(dir=out.parent) as folder:
        full, quantised = Path(folder, "f32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(
            model,
            (ones, ones.clone()),
            full,
            input_names=inputs,
            output_names=["logits"],
            dynamic_axes={name: {1: "tokens"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(full, quantised, weight_type=QuantType.QInt8)
        quantised.rename(out)


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]))
