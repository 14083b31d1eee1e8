"""Prints the constants of crates/audit/src/score.rs: python training/calibrate.py SUPPORT_FOLDER

They are the best of a coarse grid, by balanced accuracy on rows that the adapter was not trained on. The
three public sets together count as much as the near misses.
"""

import argparse
import itertools
import random
from pathlib import Path

import torch
from model import ADAPTER, Model
from near_misses import scene_rows
from rows import PUBLIC_SETS, model_inputs, public_rows

GRID = {
    "BIAS": (0.5, 0.65, 0.8),
    "MODEL": (0.2, 0.25, 0.3, 0.35),
    "PRIOR": (0.6,),
    "LEAST_LOG_ODDS": (-2.75, -2.25, -1.5),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("support", type=Path, help="the folder of wice, factcheck_bench and expertqa.jsonl")
    parser.add_argument("--adapter", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    rows = [row for row in public_rows(arguments.support) + scene_rows(random.Random(2)) if row.calibrates]
    inputs = model_inputs(rows)
    model = Model()
    model.load(arguments.adapter)
    log_odds = model.probabilities([(given["premise"], given["hypothesis"]) for given in inputs])[
        :, 0
    ].logit()
    priors = torch.tensor([given["prior"] for given in inputs])
    is_open = torch.tensor([not given["is_ruled_out"] for given in inputs])
    is_good = torch.tensor([row.label == "supported" for row in rows])
    public = [torch.tensor([row.source == name for row in rows]) for name in PUBLIC_SETS]
    near_misses = torch.tensor([row.source not in PUBLIC_SETS for row in rows])

    def accuracy(constants: tuple[float, ...]) -> float:
        bias, of_model, of_prior, least = constants
        passes = is_open & (log_odds > least) & (bias + of_model * log_odds + of_prior * priors > 0)
        is_right = (passes == is_good).float()
        groups = public + [near_misses] * len(public)
        return sum(is_right[group & side].mean().item() for group in groups for side in (is_good, ~is_good))

    best: tuple[float, ...] = max(itertools.product(*GRID.values()), key=accuracy)
    for name, value in zip(GRID, best, strict=True):
        print(f"const {name}: f32 = {value};")


if __name__ == "__main__":
    main()
