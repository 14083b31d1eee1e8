"""The model-written topics in topics/: several sentences, each labelled against several passages.

A topic is numbered sentences, then passages, which start with "=". After a passage, "+" lists the sentences
that it supports and "-" those that it contradicts. Since one sentence has different labels under different
passages, its style cannot give its label away. Names are filled in as for the scenes.
"""

import random
from collections.abc import Iterator
from pathlib import Path

from near_misses import LABELS, invented_names
from rows import Row, calibrates

TOPICS = Path(__file__).parent / "topics"
TOPIC = "topic"


def rows_of(topic: str, rng: random.Random) -> Iterator[Row]:
    numbered, *passages = topic.format(**invented_names(rng)).split("\n= ")
    sentences = dict(line.split(" ", 1) for line in numbered.splitlines())
    for passage in passages:
        evidence, *lists = passage.splitlines()
        marks = {number: line[0] for line in lists for number in line[2:].split()}
        for number, sentence in sentences.items():
            yield Row(TOPIC, sentence, evidence, LABELS[marks.get(number, "?")], calibrates(topic))


def topic_rows(rng: random.Random) -> list[Row]:
    return [
        row
        for path in sorted(TOPICS.glob("*.txt"))
        for topic in path.read_text(encoding="utf-8").strip().split("\n\n")
        for row in rows_of(topic, rng)
    ]
