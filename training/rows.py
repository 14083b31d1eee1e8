"""Labelled rows, and their split into those that train, those that calibrate and those that measure."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parent.parent
# Web passages, whose labels are noisy.
WEB_SETS = ("wice", "factcheck_bench", "expertqa")

# "fails" allows a contradiction or a lack of support, and "compatible" allows all but a contradiction.
# "doubtful" is more likely a contradiction than not, though both could be true.
Label = Literal["supported", "unsupported", "contradicted", "fails", "compatible", "doubtful"]


@dataclass(frozen=True)
class Row:
    source: str
    sentence: str
    evidence: str
    label: Label
    calibrates: bool = False
    title: str = ""


def digest(text: str) -> bytes:
    return hashlib.sha256("".join(c for c in text.lower() if c.isalnum()).encode()).digest()


def is_held_out(text: str) -> bool:
    """As in crates/cli/src/eval/split.rs."""
    return digest(text)[0] % 2 == 1


def calibrates(text: str, one_in: int = 8) -> bool:
    """Some of the rows that may be fitted on are kept from the adapter, to fit the score."""
    return digest(text)[1] % one_in == 0


def read_lines(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def public_rows(data: Path, name: str) -> list[Row]:
    """The half of a public set that may be fitted on: by title where it has one, or else by sentence."""
    rows = []
    with (data / "support" / f"{name}.jsonl").open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            title = row.get("title", "")
            if not is_held_out(key := title or row["sentence"]):
                is_kept = calibrates(key, 4 if name in WEB_SETS else 8)
                rows.append(Row(name, row["sentence"], row["evidence"], row["label"], is_kept, title))
    return rows
