"""Labelled rows whose sentence is changed by code, so that the new label is known."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from premises import sentences, terms
from rows import Label, Row
from wikipedia import ADDS, LIMITS, by_title

NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)+")
NUMBER = re.compile(r"(?<![\w.,$£/-])([$£]?)(\d{1,3}(?:,\d{3})+|\d+)(?![\w/-]|[.,]\d)")
BOUND = re.compile(
    r"\b(than|least|most|under|over|above|below|before|after|up to|about|around|nearly|since)\b"
)
MONTH = re.compile(r"\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")
TAIL = re.compile(r",? (?:and|which|while|because|but|including|so that|such as|after) [^,]{20,90}\.$")
OPENERS = "Additionally|However|In addition|For example|As a result|Also|Finally|In short|Overall|Basically"
# Things of one kind, of which one is not another.
KINDS = (
    "aspirin insulin morphine penicillin statins antihistamines chemotherapy surgery",
    "cancer diabetes malaria measles asthma cholera influenza dementia arthritis",
    "coal oil gas wind solar nuclear diesel hydrogen",
    "steel wood concrete glass brick copper plastic marble granite gold silver iron",
    "wheat rice maize barley coffee tea sugar cotton milk beef salmon",
    "dogs cats horses cattle sheep pigs mice rats wolves bees birds",
    "football cricket tennis rugby golf baseball basketball hockey swimming",
    "piano guitar violin drums cello trumpet",
    "teachers nurses doctors drivers farmers soldiers engineers lawyers miners pilots",
    "school hospital prison museum library factory stadium airport hotel church",
    "train bus ferry tram lorry helicopter bicycle",
    "fire flood earthquake drought storm landslide",
    "fraud murder theft arson bribery assault",
    "red blue green yellow black white",
    "north south east west",
    "father mother brother sister uncle son daughter wife",
    "heart liver lung kidney brain skin",
)


def other_thing(row: Row, rng: random.Random) -> Row | None:
    ours, theirs = (set(re.findall(r"\b[a-z]+\b", text)) for text in (row.sentence, row.evidence))
    found = [
        (word, kind) for kind in map(str.split, KINDS) for word in kind if word in ours and word in theirs
    ]
    if not found or LIMITS.search(row.sentence):
        return None
    word, kind = rng.choice(found)
    other = rng.choice([other for other in kind if other not in theirs] or ["tin"])
    return replace(row, sentence=re.sub(rf"\b{word}\b", other, row.sentence), label="doubtful")


def other_name(row: Row, rng: random.Random) -> Row | None:
    ours = [name for name in NAME.findall(f"so {row.sentence}") if name in row.evidence]
    theirs = [name for name in NAME.findall(row.evidence) if not any(w in row.sentence for w in name.split())]
    # Another item of a list is as right as the first.
    if not ours or not theirs or ADDS.search(row.sentence) or row.evidence.count(",") > 3:
        return None
    return replace(row, sentence=row.sentence.replace(rng.choice(ours), rng.choice(theirs)), label="fails")


def other_figure(row: Row, rng: random.Random) -> Row | None:
    """A figure that is changed, rounded or bounded, fairly or not."""
    theirs = [match[2] for match in NUMBER.finditer(row.evidence)]
    ours = [match for match in NUMBER.finditer(row.sentence) if match[2] in theirs]
    if not ours or BOUND.search(row.sentence) or LIMITS.search(row.sentence):
        return None
    match = rng.choice(ours)
    sign, value = match[1], int(match[2].replace(",", ""))
    is_year = len(match[2]) == 4
    step = 10 ** max(1, len(str(value)) - rng.choice([1, 2]))
    below, above = (value - 1) // step * step, (value // step + 1) * step
    rivals = [other for other in theirs if len(other) == len(match[2]) and other not in row.sentence]
    moved = value + rng.choice([1, 2, 3, 5, 10] if is_year else [1, 2, step, 2 * step, value + 3])
    wrong = rng.choice(rivals) if rivals and rng.random() < 0.7 else f"{moved}" if is_year else f"{moved:,}"
    may_recur = is_year and ADDS.search(row.sentence)
    options: list[tuple[str, Label]] = [(sign + wrong, "unsupported" if may_recur else "contradicted")]
    is_count = not is_year and value > 12 and not MONTH.search(row.sentence)
    if (
        is_count
        and not BOUND.search(row.evidence)
        and not re.search(r"[A-Z]\w* $", row.sentence[: match.start()])
    ):
        more, less = (
            rng.choice(["more than", "over", "at least"]),
            rng.choice(["less than", "fewer than", "under"]),
        )
        options += [
            (f"{more} {sign}{below:,}", "supported"),
            (f"{less} {sign}{above:,}", "supported"),
            (f"{more} {sign}{above:,}", "contradicted"),
            (f"{less} {sign}{below:,}", "contradicted"),
        ]
        if abs((near := round(value / step) * step) - value) < 0.06 * value:
            about = rng.choice(["about", "around", "roughly", "nearly" if near > value else "some"])
            options += [(f"{about} {sign}{near:,}", "supported")] * 2
    words, label = rng.choice(options)
    sentence = row.sentence[: match.start()] + words + row.sentence[match.end() :]
    # The auditor notes beside the source's figure that the sentence's is a fair rendering of it.
    noted = re.sub(rf"\b{match[2]}\b( [mb]illion|%)?", rf"\g<0> ({words}\1)", row.evidence, count=1)
    is_noted = label == "supported" and rng.random() < 0.7
    return replace(row, sentence=sentence, evidence=noted if is_noted else row.evidence, label=label)


def negated(row: Row, rng: random.Random) -> Row | None:
    """What a passage supports, it contradicts once negated. What it leaves open stays open."""
    verb = re.search(r"\b(is|are|was|were|can|will|(has|have)(?= (been|won|\w+ed)\b))\b", row.sentence)
    past = re.search(r"(?<=[a-z] )([a-z]{3,}ed|won|wrote|made|had|sang|became|went|took)\b", row.sentence)
    if LIMITS.search(row.sentence) or len(row.sentence.split()) > 14 or re.search("who|that", row.sentence):
        return None
    if verb and (not past or verb.start() < past.start()):
        words = [" not", "n't" if verb[1] not in ("can", "will") else " not"]
        at, word = (
            verb.end(),
            rng.choice(words + [" never"] * 2 * (verb[1] in ("was", "were", "has", "have"))),
        )
    elif past:
        at, word = past.start(), "never "
    else:
        return None
    label: Label = "contradicted" if row.label == "supported" else "unsupported"
    return replace(row, sentence=row.sentence[:at] + word + row.sentence[at:], label=label)


def ended(row: Row, rng: random.Random) -> Row | None:
    """What a passage says has ended, it does not say of today."""
    if not (re.search(r" is (an?|the) ", row.evidence) and " is " in row.sentence) or len(row.evidence) > 150:
        return None
    year = rng.randint(1950, 2020)
    before, after = row.evidence.rstrip(".").split(" is ", 1)
    evidence = rng.choice(
        [
            f"{before} was {after} until {year}.",
            f"{before} was {after} from {year - rng.randint(3, 40)} to {year}.",
            f"Until {year}, {before} was {after}.",
            f"{before} {rng.choice(['used to be', 'was formerly', 'was once', 'is no longer'])} {after}.",
        ]
    )
    if rng.random() < 0.35:
        return replace(row, evidence=evidence, sentence=row.sentence.replace(" is ", " was ", 1))
    return replace(row, evidence=evidence, label="doubtful")


def joined(rows: Sequence[Row], rng: random.Random) -> Iterator[Row]:
    """Two claims as one sentence, against both their passages or against only the first."""
    for title, group in by_title([row for row in rows if row.label == "supported"]).items():
        for first in rng.sample(group, min(6, len(group))):
            second = rng.choice(group)
            if len(terms(first.evidence) & terms(second.evidence) - terms(title)) > 2:
                continue
            sentence = f"{first.sentence.rstrip('.')}, and {re.sub('^The ', 'the ', second.sentence)}"
            sentence = rng.choice([sentence, f"{second.sentence.rstrip('.')}; {first.sentence}"])
            if rng.random() < 0.55:
                evidence = " ".join(rng.sample([first.evidence, second.evidence], 2))
                yield replace(first, sentence=sentence, evidence=evidence)
            else:
                yield replace(first, sentence=sentence, label="unsupported")


def extracts(rows: Sequence[Row], rng: random.Random) -> Iterator[Row]:
    """A web passage's own sentences: shortened, joined, lengthened, or taken out of it."""
    for row in {row.evidence: row for row in rows}.values():
        lines = sentences(row.evidence)
        whole = [
            line for line in lines if 9 < len(line.split()) < 36 and re.fullmatch(r"[A-Z][^|#]*\.", line)
        ]
        if len(whole) < 3:
            continue
        first, second = rng.sample(whole, 2)
        rest = "\n".join(line for line in lines if line != second)
        short, tail = TAIL.sub(".", first), TAIL.search(second)
        both = f"{short[:-1]}, and {second[0].lower()}{TAIL.sub('.', second)[1:]}"
        options: list[tuple[str, str, Label]] = [(both, row.evidence, "supported")]
        if len(short.split()) > 7:
            options.append((short, row.evidence, "supported"))
        if len(terms(second) - terms(rest)) > 3:
            options += [(second, rest, "unsupported"), (both, rest, "unsupported")]
        if tail and len(terms(tail[0]) - terms(rest)) > 2:
            options.append((short[:-1] + tail[0], rest, "unsupported"))
        sentence, evidence, label = rng.choice(options)
        if rng.random() < 0.3:
            sentence = f"{rng.choice(OPENERS.split('|'))}, {sentence[0].lower()}{sentence[1:]}"
        yield replace(row, source="extract", sentence=sentence, evidence=evidence, label=label)
