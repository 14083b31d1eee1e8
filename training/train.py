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
from rows import PUBLIC_SETS, Label, ModelInput, Row, model_inputs, public_rows
from topics import TOPIC, topic_rows

SEED = 2
PASSES = 2
BATCH = 12
LEARNING_RATE = 5e-4
# No label is taken as certain, and the public ones are noisy.
SMOOTHING = 0.04
PUBLIC_SMOOTHING = 0.15
# The classes that each label allows: entailment, neutral, contradiction.
ALLOWED: dict[Label, list[bool]] = {
    "supported": [True, False, False],
    "unsupported": [False, True, False],
    "contradicted": [False, False, True],
    "fails": [False, True, True],
}
# The share of rows that a pass takes, which brings the set nearer to a balance.
SHARES = {("factcheck_bench", "unsupported"): 0.5}
# These kinds turn on word order alone, and take longer to learn.
TWICE = ("role_swap", "coreference", "entity", "number", "date")


class Example(NamedTuple):
    ids: list[int]
    label: Label
    smoothing: float


def share_of(row: Row, given: ModelInput) -> float:
    """The chance that a pass takes the row."""
    if row.source in PUBLIC_SETS:
        # Those that a rule decides would only teach the model to distrust their style.
        is_decided = given["is_ruled_out"] and row.label != "contradicted"
        return 0 if is_decided else SHARES.get((row.source, row.label), 1)
    if row.source == TOPIC and row.label == "unsupported":
        # Most of a topic's pairs share few words, and teach little.
        overlap = 0.9 if given["prior"] > -1 else 0.35 if given["prior"] > -2 else 0.08
        return overlap * (0.35 if given["is_ruled_out"] else 1)
    # Those need sums or outside knowledge, which the model would only learn to guess at.
    return 0 if row.source == TOPIC and row.label == "supported" and given["is_ruled_out"] else 1


def examples_of_pass(model: Model, public: list[Row], rng: random.Random) -> list[Example]:
    again = [row for row in scene_rows(rng) if row.source in TWICE]
    rows = public + altered_rows(public, rng) + scene_rows(rng) + again + topic_rows(rng)
    rows = [row for row in rows if not row.calibrates]
    return [
        Example(
            model.encode([(given["premise"], given["hypothesis"])])[0],
            row.label,
            PUBLIC_SMOOTHING if row.source in PUBLIC_SETS else SMOOTHING,
        )
        for row, given in zip(rows, model_inputs(rows), strict=True)
        if rng.random() < share_of(row, given)
    ]


def batches(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, to waste little on padding."""
    examples = sorted(examples, key=lambda example: len(example.ids) + rng.uniform(0, 8))
    found = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    rng.shuffle(found)
    return found


def loss_of(model: Model, batch: Sequence[Example]) -> torch.Tensor:
    log_probabilities = model.logits([example.ids for example in batch]).log_softmax(-1)
    allowed = torch.tensor([ALLOWED[example.label] for example in batch])
    smoothing = torch.tensor([example.smoothing for example in batch])
    fit = log_probabilities.masked_fill(~allowed, -torch.inf).logsumexp(-1)
    return -((1 - smoothing) * fit + smoothing * log_probabilities.mean(-1)).mean()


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
    steps = [batch for _ in range(PASSES) for batch in batches(examples_of_pass(model, public, rng), rng)]
    train(model, steps, arguments.output)


if __name__ == "__main__":
    main()
