"""Labelled rows, their split, and what the auditor makes of each."""

import hashlib
import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypedDict

ROOT = Path(__file__).resolve().parent.parent
PUBLIC_SETS = ("wice", "factcheck_bench", "expertqa")

# "fails" allows either a contradiction or a lack of support.
Label = Literal["supported", "unsupported", "contradicted", "fails"]


@dataclass(frozen=True)
class Row:
    source: str
    sentence: str
    evidence: str
    label: Label
    calibrates: bool


class ModelInput(TypedDict):
    premise: str
    hypothesis: str
    prior: float
    is_ruled_out: bool


def digest(text: str) -> bytes:
    return hashlib.sha256("".join(c for c in text.lower() if c.isalnum()).encode()).digest()


def is_held_out(text: str) -> bool:
    return digest(text)[0] % 2 == 1


def calibrates(text: str) -> bool:
    """A quarter of the rows that may be fitted on are kept from the adapter, to fit the score."""
    return digest(text)[1] % 4 == 0


def public_rows(folder: Path) -> list[Row]:
    """The half of each public set that may be fitted on."""
    rows = []
    for name in PUBLIC_SETS:
        with (folder / f"{name}.jsonl").open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                sentence, label = row["sentence"], row["label"]
                if not is_held_out(sentence):
                    rows.append(Row(name, sentence, row["evidence"], label, calibrates(sentence)))
    return rows


def model_inputs(rows: Sequence[Row]) -> list[ModelInput]:
    """Asks the auditor's own code, so that the model is trained on the premises that it will be given."""
    lines = "".join(json.dumps({"sentence": row.sentence, "evidence": row.evidence}) + "\n" for row in rows)
    command = ["cargo", "run", "--quiet", "--package", "sourcebound-audit", "--example", "model_inputs"]
    output = subprocess.run(command, cwd=ROOT, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]
