"""Fits the auditor's adapter: python training/train.py SUPPORT_FOLDER"""

import argparse
import random
import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from model import ADAPTER, Model
from near_misses import altered_rows, scene_rows
from rows import Label, Row, model_inputs, public_rows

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
SHARES = {("factcheck_bench", "unsupported"): 0.45, ("expertqa", "supported"): 0.7}

Example = tuple[list[int], Label]


def rows_of_pass(public: Sequence[Row], rng: random.Random) -> list[Row]:
    sampled = [row for row in public if rng.random() < SHARES.get((row.source, row.label), 1)]
    rows = sampled + altered_rows(public, rng) + scene_rows(rng) + scene_rows(rng)
    return [row for row in rows if not row.calibrates]


def batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, to waste little on padding."""
    examples = sorted(examples, key=lambda example: len(example[0]) + rng.uniform(0, 8))
    found = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    rng.shuffle(found)
    return found


def loss_of(model: Model, batch: Sequence[Example]) -> torch.Tensor:
    log_probabilities = model.logits([ids for ids, _ in batch]).log_softmax(-1)
    allowed = torch.tensor([ALLOWED[label] for _, label in batch])
    fit = log_probabilities.masked_fill(~allowed, -torch.inf).logsumexp(-1)
    return -((1 - SMOOTHING) * fit + SMOOTHING * log_probabilities.mean(-1)).mean()


def train(model: Model, steps: Sequence[Sequence[Example]], output: Path) -> None:
    parameters = [tensor.requires_grad_() for tensor in model.adapter.values()]
    optimiser = torch.optim.AdamW(parameters, LEARNING_RATE, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 30, 1 - step / len(steps)))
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
    torch.manual_seed(1)
    rng = random.Random(1)
    model = Model()
    public = public_rows(arguments.support)
    passes = [rows_of_pass(public, rng) for _ in range(PASSES)]
    distinct = list(dict.fromkeys(row for rows in passes for row in rows))
    pairs = [(given["premise"], given["hypothesis"]) for given in model_inputs(distinct)]
    encoded = dict(zip(distinct, model.encode(pairs), strict=True))
    steps = [batch for rows in passes for batch in batches([(encoded[row], row.label) for row in rows], rng)]
    train(model, steps, arguments.output)


if __name__ == "__main__":
    main()
