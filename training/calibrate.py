"""Prints the constants of crates/audit/src/score.rs: python training/calibrate.py SUPPORT_FOLDER

They are fitted on rows that the adapter was not trained on. The blend is a logistic fit on the public rows,
in which each set and each side of it counts about equally. The ceiling is the most lenient that stops
near misses.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np
from model import ADAPTER, Model
from near_misses import scene_rows
from rows import PUBLIC_SETS, model_inputs, public_rows
from sklearn.linear_model import LogisticRegression

# Balanced accuracy hardly changes around its best threshold, so the fit leans to keeping good citations.
LENIENCY = 1.1
MOST_NEAR_MISSES_PASSED = 0.14
# As in crates/audit/src/weighing.rs: a sentence that is this likely to be contradicted fails.
DOUBTFUL = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("support", type=Path, help="the folder of wice, factcheck_bench and expertqa.jsonl")
    parser.add_argument("--adapter", type=Path, default=ADAPTER)
    arguments = parser.parse_args()
    rows = [row for row in public_rows(arguments.support) + scene_rows(random.Random(2)) if row.calibrates]
    inputs = model_inputs(rows)
    model = Model()
    model.load(arguments.adapter)
    probabilities = model.probabilities([(given["premise"], given["hypothesis"]) for given in inputs])
    log_odds = probabilities[:, 0].logit().numpy()
    features = np.column_stack([log_odds, [given["prior"] for given in inputs]])
    is_open = np.array([not given["is_ruled_out"] for given in inputs])
    is_good = np.array([row.label == "supported" for row in rows])
    is_public = np.array([row.source in PUBLIC_SETS for row in rows])

    groups = [(row.source, row.label == "supported") for row in rows]
    sizes = Counter(groups)
    weights = np.array([len(rows) / sizes[group] for group in groups]) * np.where(is_good, LENIENCY, 1)
    fitted = is_public & is_open
    blend = LogisticRegression().fit(features[fitted], is_good[fitted], weights[fitted])

    passes = is_open & blend.predict(features) & (probabilities[:, 2].numpy() < DOUBTFUL)
    is_bad_scene = ~is_public & ~is_good
    least = next(
        least
        for least in np.arange(-4, 4, 0.25)
        if (passes & (log_odds > least))[is_bad_scene].mean() <= MOST_NEAR_MISSES_PASSED
    )
    names = ("BIAS", "MODEL", "PRIOR", "LEAST_LOG_ODDS")
    for name, value in zip(names, [*blend.intercept_, *blend.coef_[0], least], strict=True):
        print(f"const {name}: f32 = {value:.2f};")


if __name__ == "__main__":
    main()
