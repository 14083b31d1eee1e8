"""Prints the constants of crates/audit/src/score.rs: python training/calibrate.py SUPPORT_FOLDER

They are a logistic fit on rows that the adapter was not trained on. Each set counts the same, and within a
set so do supported sentences and the rest.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import torch
from model import ADAPTER, Model
from near_misses import scene_rows
from rows import PUBLIC_SETS, Row, model_inputs, public_rows
from sklearn.linear_model import LogisticRegression


def group(row: Row) -> tuple[str, bool]:
    return row.source if row.source in PUBLIC_SETS else "near misses", row.label == "supported"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("support", type=Path, help="the folder of wice, factcheck_bench and expertqa.jsonl")
    parser.add_argument("--adapter", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    rng = random.Random(2)
    public = public_rows(arguments.support)
    rows = [row for row in public + scene_rows(rng) if row.calibrates]
    sizes = Counter(map(group, rows))
    left = [
        (row, given) for row, given in zip(rows, model_inputs(rows), strict=True) if not given["is_ruled_out"]
    ]
    model = Model()
    model.load(arguments.adapter)
    entailment = model.probabilities([(given["premise"], given["hypothesis"]) for _, given in left])[:, 0]
    priors = torch.tensor([given["prior"] for _, given in left])
    fit = LogisticRegression().fit(
        torch.column_stack([entailment.logit(1e-5), priors]).numpy(),
        [row.label == "supported" for row, _ in left],
        [len(rows) / len(sizes) / sizes[group(row)] for row, _ in left],
    )
    for name, value in zip(["BIAS", "MODEL", "PRIOR"], [*fit.intercept_, *fit.coef_[0]], strict=True):
        print(f"const {name}: f32 = {value:.2f};")


if __name__ == "__main__":
    main()
