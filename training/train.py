"""Fits the auditor's adapter: python training/train.py DATA_FOLDER

It goes on from the adapter of the first release, which it reads from the repository's history.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from mix import STAGES
from model import ADAPTER, Model
from premises import model_input
from rows import ROOT, WEB_SETS, Label, Row

FIRST_ADAPTER = "ca42794:weights/auditor-adapter.safetensors"
SEED = 2
BATCH = 16
LEARNING_RATE = 6e-4
# No label is taken as certain, and those of web passages are noisy.
SMOOTHING = 0.03
WEB_SMOOTHING = 0.15
# The classes that each label allows: entailment, neutral, contradiction.
ALLOWED: dict[Label, list[bool]] = {
    "supported": [True, False, False],
    "unsupported": [False, True, False],
    "contradicted": [False, False, True],
    "fails": [False, True, True],
    "compatible": [True, True, False],
}
DOUBTFUL_CONTRADICTS = 0.75


class Example(NamedTuple):
    ids: list[int]
    allowed: list[bool]
    smoothing: float


def batches(model: Model, rows: Sequence[Row], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, to waste little on padding."""
    examples = []
    for row, ids in zip(rows, model.encode([model_input(row, rng) for row in rows]), strict=True):
        label = row.label
        if label == "doubtful":
            label = "contradicted" if rng.random() < DOUBTFUL_CONTRADICTS else "unsupported"
        examples.append(Example(ids, ALLOWED[label], WEB_SMOOTHING if row.source in WEB_SETS else SMOOTHING))
    examples.sort(key=lambda example: (-(-len(example.ids) // 8), rng.random()))
    found = [examples[start : start + BATCH] for start in range(0, len(examples), BATCH)]
    rng.shuffle(found)
    return found


def loss_of(model: Model, batch: Sequence[Example]) -> torch.Tensor:
    log_probabilities = model.logits([example.ids for example in batch]).log_softmax(-1)
    allowed = torch.tensor([example.allowed for example in batch])
    smoothing = torch.tensor([example.smoothing for example in batch])
    fit = log_probabilities.masked_fill(~allowed, -torch.inf).logsumexp(-1)
    return -((1 - smoothing) * fit + smoothing * log_probabilities.mean(-1)).mean()


def train(model: Model, steps: Sequence[Sequence[Example]], rates: tuple[float, float], output: Path) -> None:
    parameters = [tensor.requires_grad_() for tensor in model.adapter.values()]
    optimiser = torch.optim.AdamW(parameters, LEARNING_RATE, fused=True)
    first, last = rates
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, first + (last - first) * step / len(steps))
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
            progress = f"step {step} of {len(steps)}, {time.process_time():.0f} s of CPU"
            print(f"{progress}: loss {recent / 50:.3f}", file=sys.stderr)
            recent = 0.0
            model.save(output)
    model.save(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds support/ and web/")
    parser.add_argument("--output", type=Path, default=ADAPTER)
    parser.add_argument("--stage", type=int, help="run this stage alone, going on from what --output holds")
    arguments = parser.parse_args()
    torch.manual_seed(SEED)
    model = Model()
    for number, stage in enumerate(STAGES, 1):
        if arguments.stage in (None, number):
            if number == 1:
                arguments.output.write_bytes(
                    subprocess.check_output(["git", "show", FIRST_ADAPTER], cwd=ROOT)
                )
            model.load(arguments.output)
            rng = random.Random(SEED + number)
            rows = [row for row in stage.rows(arguments.data, rng) if not row.calibrates]
            train(model, batches(model, rows, rng), stage.rates, arguments.output)


if __name__ == "__main__":
    main()
