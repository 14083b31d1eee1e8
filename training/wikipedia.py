"""Rows from the sets that are about Wikipedia, with related sentences that leave their claims open.

VitaminC calls any other value a refutation, and seldom shows a sentence on the claim's subject that does not
settle it. A search brings mostly those. Trained on the set as it is, the model contradicts them.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from premises import sentences, terms
from rows import Label, Row, read_lines

# A few films have hundreds of edits to their takings and reviews.
MOST_ROWS_OF_A_TITLE = 70
# With these, a claim has one right value.
EXCLUDES = re.compile(
    r"\d|n't|\b(not|no|never|only|solely|exclusively|zero|none|refused|failed|yet to|incapable|unable|"
    r"born|died|dead|first|last|capital|located|founded|premiered|released|largest|smallest|most|least|"
    r"(directed|written|created|composed|developed|owned|ruled) by|is in|one|two|three|four|five|"
    r"six|seven)\b",
    re.IGNORECASE,
)
# With these, it may have many.
ADDS = re.compile(
    r"\b(star(s|red|ring)?|appear\w*|featur\w+|act(s|ed)|work(s|ed)|includ\w+|nominat\w+|won|cast|role|"
    r"member|perform\w+|was in|collaborat\w+|contains|visited|toured|an? (singer|actor|actress|producer|"
    r"writer|director|model|musician|author|songwriter|comedian))\b"
)
LIMITS = re.compile(r"n't|\b(not|no|never|only|none|refused|instead|replaced|except)\b", re.IGNORECASE)


def by_title(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.title].append(row)
    return groups


def relabelled(row: Row) -> Row:
    """An actor who starred in one film may have starred in another."""
    if row.label != "contradicted" or LIMITS.search(f"{row.sentence} {row.evidence}"):
        return row
    if ADDS.search(row.sentence) and not re.search(r"\b(than|least|under|over|before|after)\b", row.sentence):
        return replace(row, label="fails" if EXCLUDES.search(row.sentence) else "unsupported")
    return row if EXCLUDES.search(row.sentence) else replace(row, label="doubtful")


def vitaminc_rows(rows: Sequence[Row]) -> list[Row]:
    """Neighbouring rows are one claim before and after an edit, so they stay together."""
    return [relabelled(row) for group in by_title(rows).values() for row in group[:MOST_ROWS_OF_A_TITLE]]


def likeness(first: str, second: str) -> float:
    ours, theirs = terms(first), terms(second)
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))


def ranked(row: Row, others: Sequence[str], rng: random.Random) -> list[tuple[float, str]]:
    """Sentences other than the row's own, with the share of the claim that each has, closest first."""
    wanted = terms(row.sentence) - terms(row.title)
    found = [
        (len(wanted & terms(other)) / max(1, len(wanted)), other)
        for other in others
        if likeness(other, row.evidence) < 0.5 and 4 < len(other.split()) < 60
    ]
    return sorted(found, key=lambda pair: -pair[0] - rng.uniform(0, 0.15))


def open_rows(rows: Sequence[Row], rng: random.Random) -> Iterator[Row]:
    """VitaminC's claims against a sentence of the same article that was edited for another reason."""
    for group in by_title(rows).values():
        evidence = sorted({row.evidence for row in group})
        claims = {row.sentence: row for row in group[:MOST_ROWS_OF_A_TITLE] if row.label == "supported"}
        for row in claims.values():
            found = ranked(row, evidence, rng)
            other = next((other for share, other in found if share <= 0.5), None)
            if other and not LIMITS.search(row.sentence):
                yield replace(row, source="open", evidence=other, label="unsupported")


def retrieved_rows(rows: Sequence[Row], data: Path, rng: random.Random) -> Iterator[Row]:
    """FoolMeTwice's claims against the other sentences that a search of their article brings."""
    articles = {page["title"]: page["text"] for page in read_lines(data / "web" / "fool_me_twice.jsonl")}
    lines = {title: sentences(articles.get(title, "")) for title in {row.title for row in rows}}
    for row in rows:
        for share, other in rng.sample(close := ranked(row, lines[row.title], rng)[:3], min(2, len(close))):
            # One that has most of the claim may settle it too, but only the way that the right one does.
            label: Label = "compatible" if row.label == "supported" else "fails"
            yield replace(row, source="open", evidence=other, label=label if share > 0.5 else "unsupported")
