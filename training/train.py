"""Fits the auditor's adapter: python training/train.py SUPPORT_FOLDER"""

import argparse
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from model import ADAPTER, Model
from near_misses import altered_rows, scene_rows
from rows import PUBLIC_SETS, Label, Row, model_inputs, public_rows

SEED = 2
PASSES = 3
BATCH = 12
LEARNING_RATE = 5e-4
# The public labels are noisy, so no row is taken as certain.
SMOOTHING = 0.04
# The classes that each label allows: entailment, neutral, contradiction.
ALLOWED: dict[Label, list[bool]] = {
    "supported": [True, False, False],
    "unsupported": [False, True, False],
    "contradicted": [False, False, True],
    "fails": [False, True, True],
}
# The share of rows that a pass takes, which brings each set nearer to a balance.
SHARES = {
    ("factcheck_bench", "unsupported"): 0.45,
    ("expertqa", "supported"): 0.6,
    ("wice", "unsupported"): 0.8,
}

# These kinds turn on word order alone, and take longer to learn.
TWICE = ("coreference", "role_swap", "entity", "number")


class Example(NamedTuple):
    ids: list[int]
    prior: float
    label: Label


def rows_of_pass(public: Sequence[Row], rng: random.Random) -> list[Row]:
    sampled = [row for row in public if rng.random() < SHARES.get((row.source, row.label), 1)]
    again = [row for row in scene_rows(rng) if row.source in TWICE]
    return sampled + altered_rows(public, rng) + scene_rows(rng) + again


def batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, to waste little on padding."""
    examples = sorted(examples, key=lambda example: len(example.ids) + rng.uniform(0, 8))
    found = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    rng.shuffle(found)
    return found


def loss_of(model: Model, batch: Sequence[Example]) -> torch.Tensor:
    priors = torch.tensor([[example.prior, 0, 0] for example in batch])
    log_probabilities = (model.logits([example.ids for example in batch]) + priors).log_softmax(-1)
    allowed = torch.tensor([ALLOWED[example.label] for example in batch])
    fit = log_probabilities.masked_fill(~allowed, -torch.inf).logsumexp(-1)
    return -((1 - SMOOTHING) * fit + SMOOTHING * log_probabilities.mean(-1)).mean()


def train(model: Model, steps: Sequence[Sequence[Example]], output: Path) -> None:
    parameters = [tensor.requires_grad_() for tensor in model.adapter.values()]
    optimiser = torch.optim.AdamW(parameters, LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1 - step / len(steps))
    )
    recent = 0.0
    for step, batch in enumerate(steps, 1):
        loss = loss_of(model, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent += loss.item()
        if step % 50 == 0:
            print(f"step {step} of {len(steps)}: loss {recent / 50:.3f}", file=sys.stderr)
            recent = 0.0
            model.save(output)
    model.save(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("support", type=Path, help="the folder of wice, factcheck_bench and expertqa.jsonl")
    parser.add_argument("--output", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    model = Model()
    public = public_rows(arguments.support)
    passes = [[row for row in rows_of_pass(public, rng) if not row.calibrates] for _ in range(PASSES)]
    distinct = list(dict.fromkeys(row for rows in passes for row in rows))
    inputs = model_inputs(distinct)
    encoded = model.encode([(given["premise"], given["hypothesis"]) for given in inputs])
    examples = {
        row: Example(ids, given["prior"], row.label)
        for row, given, ids in zip(distinct, inputs, encoded, strict=True)
        # Public rows that a rule decides would only teach the model to distrust their style.
        if not (given["is_ruled_out"] and row.source in PUBLIC_SETS and row.label != "contradicted")
    }
    steps = [
        batch for rows in passes for batch in batches([examples[row] for row in rows if row in examples], rng)
    ]
    train(model, steps, arguments.output)


if __name__ == "__main__":
    main()
