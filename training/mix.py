"""Which rows each stage of the training takes."""

import random
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import patterns
from altered import BOUND, ended, extracts, joined, negated, other_figure, other_name, other_thing
from premises import terms
from rows import WEB_SETS, Row, public_rows
from stance import Framer, corrections, is_plain
from wikipedia import open_rows, retrieved_rows, vitaminc_rows
from written import scene_rows, topic_rows


class Stage(NamedTuple):
    rows: Callable[[Path, random.Random], list[Row]]
    # The learning rate at its start and end, as shares of the highest.
    rates: tuple[float, float]


def some(rows: Iterable[Row], share: float, rng: random.Random) -> list[Row]:
    return [row for row in rows if rng.random() < share]


def public_stage(data: Path, rng: random.Random) -> list[Row]:
    vitaminc = public_rows(data, "vitaminc_real") + public_rows(data, "vitaminc_synthetic")
    fool_me_twice = public_rows(data, "fool_me_twice")
    return [
        *vitaminc_rows(vitaminc),
        *some(open_rows(vitaminc, rng), 0.4, rng),
        *fool_me_twice,
        *retrieved_rows(fool_me_twice, data, rng),
        *some(public_rows(data, "infotabs"), 0.5, rng),
    ]


def at_most(count: int, rows: Iterable[Row | None], rng: random.Random) -> list[Row]:
    found = [row for row in rows if row]
    return rng.sample(found, min(count, len(found)))


def telling(rows: Iterable[Row], rng: random.Random) -> list[Row]:
    """Most of a topic's pairs share few words, and teach little."""

    def chance(row: Row) -> float:
        wanted = terms(row.sentence) - terms(row.title)
        share = len(wanted & terms(row.evidence)) / max(1, len(wanted))
        return 1 if row.label != "unsupported" else max(0.3 if row.title else 0.05, min(share, 0.7) ** 2 * 2)

    return [row for row in rows if rng.random() < chance(row)]


def written_rows(rng: random.Random) -> list[Row]:
    """The first adapter has seen all but those that are taken several times."""
    rows = some(scene_rows(rng), 0.8, rng) + some(telling(topic_rows(rng), rng), 0.5, rng)
    for _ in range(2):
        rows += [
            *scene_rows(rng, "newsroom"),
            *scene_rows(rng, "past"),
            *telling(topic_rows(rng, "articles"), rng),
        ]
    return rows


def made_rows(wikipedia: list[Row], web: list[Row], rng: random.Random) -> list[Row]:
    written = [*scene_rows(rng), *topic_rows(rng)]
    good = [row for row in wikipedia + written if row.label == "supported"]
    facts = at_most(2500, (row for row in good if is_plain(row.evidence) and is_plain(row.sentence)), rng)
    own_words = (replace(row, evidence=row.sentence, title="") for row in written if is_plain(row.sentence))
    facts += [replace(row, label="supported") for row in at_most(2000, own_words, rng)]
    framer = Framer(facts, rng)
    plain = [row for row in written if is_plain(row.sentence)]
    credited = at_most(500, (row for row in plain if row.label == "supported"), rng) + at_most(
        250, plain, rng
    )
    left_open = [*open_rows(wikipedia, rng), *(r for r in written if r.title and r.label == "unsupported")]
    good += [row for row in web if row.label == "supported"]
    return [
        *map(framer.framed, at_most(2800, facts, rng)),
        *map(framer.quoted, at_most(500, facts, rng)),
        *map(framer.credited, credited),
        *at_most(300, corrections(wikipedia, framer), rng),
        *at_most(500, (other_name(row, rng) for row in good), rng),
        *at_most(450, (other_thing(row, rng) for row in good), rng),
        *at_most(300, (ended(row, rng) for row in facts), rng),
        *at_most(1000, (other_figure(row, rng) for row in good), rng),
        *at_most(500, (negated(row, rng) for row in good), rng),
        *at_most(500, (negated(row, rng) for row in left_open), rng),
        *at_most(500, joined(wikipedia, rng), rng),
        *at_most(600, extracts(web, rng), rng),
        *(patterns.counts_row(rng) for _ in range(600)),
        *(patterns.accounts_row(rng) for _ in range(250)),
        *(patterns.limit_row(rng) for _ in range(200)),
        *(patterns.corrected_row(rng) for _ in range(300)),
    ]


def full_stage(data: Path, rng: random.Random) -> list[Row]:
    wikipedia = public_rows(data, "vitaminc_real") + public_rows(data, "vitaminc_synthetic")
    web = [row for name in WEB_SETS for row in public_rows(data, name)]
    return [
        *(row for row in public_stage(data, rng) if row.source == "fool_me_twice" or rng.random() < 0.6),
        *(
            row
            for row in web
            if row.label != "unsupported" or row.source != "factcheck_bench" or rng.random() < 0.5
        ),
        *written_rows(rng),
        *made_rows(wikipedia, web, rng),
    ]


def last_stage(data: Path, rng: random.Random) -> list[Row]:
    """Less of the arithmetic that code does, and more of what a short claim meets in an article."""
    shares = {"infotabs": 0.4, "table": 0.7, "stance": 0.85, "direction": 0.6, "binding": 0.6, "open": 0.85}

    def chance(row: Row) -> float:
        is_sum = (
            row.source == "vitaminc_real" and BOUND.search(row.sentence) and re.search(r"\d", row.sentence)
        )
        return 0.2 if is_sum else shares.get(row.source, 0.8 if row.source.startswith("vitaminc") else 0.9)

    again = [row for name in ("scope", "scope", "scope", "past", "hedge") for row in scene_rows(rng, name)]
    again += [patterns.finding_row(rng) for _ in range(300)] + [patterns.office_row(rng) for _ in range(100)]
    again += some(public_rows(data, "fool_me_twice"), 0.5, rng)
    return [row for row in full_stage(data, rng) if rng.random() < chance(row)] + again


STAGES = [Stage(public_stage, (1, 1)), Stage(full_stage, (1, 0.6)), Stage(last_stage, (0.6, 0))]
