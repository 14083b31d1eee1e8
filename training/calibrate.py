"""Prints the constants of crates/audit/src/score.rs: python training/calibrate.py DATA_FOLDER

They are a logistic fit on rows that the adapter was not trained on, as the auditor's own code reads them.
Each group of rows, and each side of it, counts equally.
"""

import argparse
import json
import random
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import numpy as np
from model import ADAPTER, Model
from rows import ROOT, WEB_SETS, Row, public_rows
from sklearn.linear_model import LogisticRegression
from written import scene_rows

WIKIPEDIA_SETS = ("vitaminc_real", "vitaminc_synthetic", "fool_me_twice")
MOST_ROWS_OF_A_GROUP = 250


class ModelInput(TypedDict):
    premise: str
    hypothesis: str
    priors: dict[str, float]
    is_ruled_out: bool


def model_inputs(rows: Sequence[Row]) -> list[ModelInput]:
    lines = "".join(json.dumps(vars(row)) + "\n" for row in rows)
    command = ["cargo", "run", "--quiet", "--package", "sourcebound-audit", "--example", "model_inputs"]
    output = subprocess.run(command, cwd=ROOT, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def calibration_rows(data: Path) -> list[tuple[str, Row]]:
    rng = random.Random(2)
    groups = {name: public_rows(data, name) for name in WEB_SETS + WIKIPEDIA_SETS}
    groups["scenes"] = list(scene_rows(rng))
    kept = {name: [row for row in rows if row.calibrates] for name, rows in groups.items()}
    return [
        (name, row)
        for name, rows in kept.items()
        for row in rng.sample(rows, min(len(rows), MOST_ROWS_OF_A_GROUP))
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds support/")
    parser.add_argument("--adapter", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    rows = calibration_rows(arguments.data)
    inputs = model_inputs([row for _, row in rows])
    model = Model()
    model.load(arguments.adapter)
    probabilities = model.probabilities([(given["premise"], given["hypothesis"]) for given in inputs])
    log_odds = probabilities[:, 0].logit(1e-5).numpy()
    priors = {name: np.array([given["priors"][name] for given in inputs]) for name in inputs[0]["priors"]}
    columns = {
        "MODEL": log_odds,
        "MODEL_BY_LENGTH": log_odds * priors["length"],
        "MISSING_TERMS": priors["missing_terms"],
        "MISSING_NAMES": priors["missing_names"],
    }
    features = np.column_stack(list(columns.values()))
    is_open = np.array([not given["is_ruled_out"] for given in inputs])
    is_good = np.array([row.label == "supported" for _, row in rows])

    sides = [(name, row.label == "supported") for name, row in rows]
    sizes = Counter(sides)
    weights = np.array([len(rows) / len(sizes) / sizes[side] for side in sides])
    fit = LogisticRegression().fit(features[is_open], is_good[is_open], weights[is_open])
    for name, value in zip(["BIAS", *columns], [*fit.intercept_, *fit.coef_[0]], strict=True):
        print(f"const {name}: f32 = {value:.2f};")


if __name__ == "__main__":
    main()
