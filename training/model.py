"""The NLI model with a low-rank adapter.

The forward pass is written out, because that of Transformers projects all 512 relative positions for every
row of a batch, which on a CPU costs as much as the rest of the layer.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from rows import ROOT
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

ADAPTER = ROOT / "weights" / "auditor-adapter.safetensors"
PINS = ROOT / "crates" / "model-converter" / "pins.txt"
LAYERS, HEADS, WIDTH, BUCKETS, MAX_TOKENS = 12, 6, 384, 256, 512
RANK = 32
# Lower layers stay as they are, which saves their backward pass.
FIRST_ADAPTED_LAYER = 3
ADAPTED = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
# The hub's order is contradiction, entailment, neutral. Ours is entailment, neutral, contradiction.
LABEL_ORDER = [1, 2, 0]

Pair = tuple[str, str]


def hub_file(name: str) -> str:
    pin = next(line for line in PINS.read_text().splitlines() if line.startswith("nli "))
    _, repository, revision, *_ = pin.split()
    return hf_hub_download(repository, name, revision=revision)


def by_offset(scores: Tensor) -> Tensor:
    """Turns scores for each of the 2n - 1 offsets into scores for each of the n positions."""
    length = scores.shape[-2]
    flat = scores.flatten(-2)[..., length - 1 : length - 1 + length * (2 * length - 2)]
    return flat.unflatten(-1, (length, 2 * length - 2))[..., :length]


class Model:
    def __init__(self) -> None:
        weights = load_file(hub_file("model.safetensors"))
        self.tokenizer = Tokenizer.from_file(hub_file("tokenizer.json"))
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.tokenizer.no_padding()
        self.base = {name: tensor.bfloat16() for name, tensor in weights.items()}
        self.adapter = {name: weights[name][LABEL_ORDER] for name in ("classifier.weight", "classifier.bias")}
        for layer in range(FIRST_ADAPTED_LAYER, LAYERS):
            for part in ADAPTED:
                name = f"deberta.encoder.layer.{layer}.{part}.weight"
                outputs, inputs = weights[name].shape
                self.adapter[f"{name}.lora_a"] = torch.randn(RANK, inputs) / inputs**0.5
                self.adapter[f"{name}.lora_b"] = torch.zeros(outputs, RANK)

    def load(self, path: Path) -> None:
        """An adapter of a lower rank fills the first rows and columns, and the rest add nothing as yet."""
        for name, tensor in load_file(path).items():
            self.adapter[name].detach()[tuple(map(slice, tensor.shape))] = tensor

    def save(self, path: Path) -> None:
        save_file({name: tensor.detach().half() for name, tensor in self.adapter.items()}, path)

    def encode(self, pairs: Sequence[Pair]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokenizer.encode_batch(list(pairs))]

    def linear(self, name: str, x: Tensor) -> Tensor:
        y = functional.linear(x, self.base[f"{name}.weight"], self.base[f"{name}.bias"])
        if (down := self.adapter.get(f"{name}.weight.lora_a")) is None:
            return y
        up = self.adapter[f"{name}.weight.lora_b"]
        low = functional.linear(x.flatten(0, -2), down.bfloat16())
        return torch.addmm(y.flatten(0, -2), low, up.bfloat16().T).view(y.shape)

    def norm(self, name: str, x: Tensor) -> Tensor:
        weight, bias = self.base[f"{name}.LayerNorm.weight"], self.base[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(x, (WIDTH,), weight, bias, 1e-7)

    def attention(self, name: str, x: Tensor, offsets: Tensor, padding: Tensor, kept: int) -> Tensor:
        """Gives the first `kept` positions only."""

        def heads(part: str, inputs: Tensor) -> Tensor:
            return self.linear(f"{name}.self.{part}_proj", inputs).unflatten(-1, (HEADS, -1)).transpose(1, 2)

        query, key, value = heads("query", x), heads("key", x), heads("value", x)
        scores = (
            query @ key.mT
            + by_offset(query @ heads("key", offsets.flip(1)).mT)
            + by_offset(key @ heads("query", offsets).mT).mT
        )
        weights = torch.add(padding, scores[:, :, :kept], alpha=(3 * WIDTH / HEADS) ** -0.5).softmax(-1)
        mixed = self.linear(f"{name}.output.dense", (weights @ value).transpose(1, 2).flatten(2))
        return self.norm(f"{name}.output", x[:, :kept] + mixed)

    def logits(self, batch: Sequence[list[int]]) -> Tensor:
        # Few distinct lengths let the matrix library reuse its plans.
        length = -(-max(map(len, batch)) // 8) * 8
        ids = torch.tensor([row + [0] * (length - len(row)) for row in batch])
        padding = ((ids == 0) * -1e4).bfloat16()[:, None, None, :]
        buckets = make_log_bucket_position(torch.arange(1 - length, length), BUCKETS, MAX_TOKENS).long()
        table = self.base["deberta.encoder.rel_embeddings.weight"]
        offsets = self.norm("deberta.encoder", table[(buckets + BUCKETS).clamp(0, 2 * BUCKETS - 1)])[None]
        x = self.norm("deberta.embeddings", self.base["deberta.embeddings.word_embeddings.weight"][ids])
        for layer in range(LAYERS):
            name = f"deberta.encoder.layer.{layer}"
            x = self.attention(f"{name}.attention", x, offsets, padding, length if layer < LAYERS - 1 else 1)
            wide = functional.gelu(self.linear(f"{name}.intermediate.dense", x))
            x = self.norm(f"{name}.output", x + self.linear(f"{name}.output.dense", wide))
        pooled = functional.gelu(self.linear("pooler.dense", x[:, 0])).float()
        return functional.linear(pooled, self.adapter["classifier.weight"], self.adapter["classifier.bias"])

    @torch.no_grad()
    def probabilities(self, pairs: Sequence[Pair]) -> Tensor:
        encoded = self.encode(pairs)
        order = torch.tensor([len(ids) for ids in encoded]).argsort()
        found = torch.empty(len(pairs), 3)
        for batch in order.split(8):
            found[batch] = self.logits([encoded[index] for index in batch]).softmax(-1)
        return found
