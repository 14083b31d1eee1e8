"""The model-written rows in scenes/ and topics/. Their blanks are explained in names.py.

In a scene, "=" starts a passage, with any title before "||". The sentences after it are supported (+),
contradicted (-) or neither (?).

A topic is any title after "#", numbered sentences, and then passages, which start with "=". After a passage,
"+" lists the sentences that it supports and "-" those that it contradicts. Since one sentence has different
labels under different passages, its style cannot give its label away.
"""

import random
from collections.abc import Iterator
from pathlib import Path

from names import filled, invented_names
from rows import Label, Row, calibrates

FOLDER = Path(__file__).parent
LABELS: dict[str, Label] = {"+": "supported", "-": "contradicted", "?": "unsupported"}


def scene_rows(rng: random.Random, pattern: str = "*") -> Iterator[Row]:
    for path in sorted(FOLDER.glob(f"scenes/{pattern}.txt")):
        passage, names = "", {}
        for line in path.read_text(encoding="utf-8").splitlines():
            mark, text = line[0], line[2:]
            if mark == "=":
                passage, names = text, invented_names(rng)
            else:
                title, _, evidence = filled(passage, names).rpartition(" || ")
                yield Row(path.stem, filled(text, names), evidence, LABELS[mark], calibrates(passage), title)


def rows_of(source: str, topic: str, rng: random.Random) -> Iterator[Row]:
    numbered, *passages = filled(topic, invented_names(rng)).split("\n= ")
    sentences = dict(line.split(" ", 1) for line in numbered.splitlines())
    title = sentences.pop("#", "")
    for passage in passages:
        evidence, *lists = passage.splitlines()
        marks = {number: line[0] for line in lists for number in line[2:].split()}
        for number, sentence in sentences.items():
            yield Row(source, sentence, evidence, LABELS[marks.get(number, "?")], calibrates(topic), title)


def topic_rows(rng: random.Random, pattern: str = "*") -> Iterator[Row]:
    for path in sorted(FOLDER.glob(f"topics/{pattern}.txt")):
        for topic in path.read_text(encoding="utf-8").strip().split("\n\n"):
            yield from rows_of(path.stem, topic, rng)
