"""Near misses: the model-written scenes in scenes/, and public sentences altered by code.

In a scene, "=" starts a passage. The sentences after it are supported (+), contradicted (-) or neither (?).
{P}, {Q} and {R} are people ({p} is a surname), {A}, {B} and {C} firms, and {T}, {U} and {V} places.
"""

import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from rows import Label, Row, calibrates

SCENES = Path(__file__).parent / "scenes"
LABELS: dict[str, Label] = {"+": "supported", "-": "contradicted", "?": "unsupported"}
STARTS = "Al Bar Bel Cor Dal Dor El Fen Gar Hal Is Jor Kel Lan Mar Nor Ok Pel Ros Sal Tam Ul Ver Wen Yar Zan"
MIDDLES = "a e i o an en er il in or ar"
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+")


def invented_names(rng: random.Random) -> dict[str, str]:
    """New names on every pass, so that the model cannot learn who did what."""
    starts = rng.sample(STARTS.split(), 12)

    def word(endings: str) -> str:
        return starts.pop() + rng.choice(["", *MIDDLES.split()]) + rng.choice(endings.split())

    names: dict[str, str] = {}
    for key in "PQR":
        given, family = word("na ra el us ko ia n"), word("son ez ley ov ani sen ard u")
        names |= {key: f"{given} {family}", key.lower(): family}
    for key, trade in zip(
        "ABC", rng.sample(["Group", "Holdings", "Industries", "Partners", ""], 3), strict=True
    ):
        names[key] = f"{word('tex co ton wick line gate')} {trade}".strip()
    return names | {key: word("ford by mouth ia holm ton stad") for key in "TUV"}


def scene_rows(rng: random.Random) -> list[Row]:
    rows = []
    for path in sorted(SCENES.glob("*.txt")):
        passage, names = "", {}
        for line in path.read_text(encoding="utf-8").splitlines():
            mark, text = line[0], line[2:]
            if mark == "=":
                passage, names = text, invented_names(rng)
            else:
                sentence, evidence = text.format(**names), passage.format(**names)
                rows.append(Row(path.stem, sentence, evidence, LABELS[mark], calibrates(passage)))
    return rows


def other_name(row: Row, rng: random.Random) -> str | None:
    ours = [name for name in NAME.findall(f"so {row.sentence}") if name in row.evidence]
    theirs = [name for name in NAME.findall(row.evidence) if not any(w in row.sentence for w in name.split())]
    return row.sentence.replace(rng.choice(ours), rng.choice(theirs)) if ours and theirs else None


def other_number(row: Row, rng: random.Random) -> str | None:
    ours = [number for number in re.findall(r"\b\d+\b", row.sentence) if number in row.evidence]
    if not ours:
        return None
    number = rng.choice(ours)
    others = [other for other in re.findall(rf"\b\d{{{len(number)}}}\b", row.evidence) if other not in ours]
    replacement = rng.choice(others) if others else str(int(number) + rng.randint(1, 9))
    return re.sub(rf"\b{number}\b", replacement, row.sentence, count=1)


def negated(row: Row, _: random.Random) -> str | None:
    if re.search(r"\b(not|no|never)\b|n't", row.sentence):
        return None
    changed, count = re.subn(r"\b(is|are|was|were|can|will)\b", r"\1 not", row.sentence, count=1)
    return changed if count else None


def altered_rows(public: Sequence[Row], rng: random.Random) -> list[Row]:
    """For some supported rows, a wrong sentence for the same evidence, or the wrong evidence."""
    supported = [row for row in public if row.label == "supported"]
    clauses = [
        found[0]
        for row in public
        if (found := re.search(r", (and|which|while) [^,]{20,70}\.$", row.sentence))
    ]

    def extended(row: Row, rng: random.Random) -> str | None:
        return row.sentence.rstrip(".") + rng.choice(clauses) if len(row.sentence) < 140 else None

    changes: list[tuple[Callable[[Row, random.Random], str | None], Label, float]] = [
        (other_name, "fails", 0.5),
        (other_number, "contradicted", 0.6),
        (negated, "contradicted", 0.1),
        (extended, "unsupported", 0.12),
    ]
    rows = []
    for row in supported:
        for change, label, share in changes:
            if rng.random() < share and (sentence := change(row, rng)):
                rows.append(Row("altered", sentence, row.evidence, label, row.calibrates))
        if row.source == "expertqa" and rng.random() < 0.3:
            rows.append(
                Row(
                    "altered", row.sentence, nearest_other(row, supported, rng), "unsupported", row.calibrates
                )
            )
    return rows


def nearest_other(row: Row, rows: Sequence[Row], rng: random.Random) -> str:
    """Evidence for another sentence that shares some words with this one, though not its subject."""
    words = set(row.sentence.lower().split())
    others = [other.evidence for other in rng.sample(rows, 8) if other.evidence[:80] not in row.evidence]
    return max(others, key=lambda evidence: len(words & set(evidence.lower().split()[:200])))
