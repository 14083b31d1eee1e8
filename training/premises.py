"""What the model reads for a row. It follows crates/audit/src/premise.rs, with some variety."""

import random
import re

from rows import Row

BUDGET_WORDS = 90
TABLE_BUDGET_WORDS = 35
LOWER_CASE = 0.12
STOP_WORDS = re.compile(
    "a|an|the|of|in|on|at|to|for|by|with|from|as|and|or|is|are|was|were|be|been|has|have|had|it|its|he|she|"
    "his|her|they|their|that|this|which|who|s"
)


def terms(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w+", text.lower()) if not STOP_WORDS.fullmatch(word)}


def sentences(text: str) -> list[str]:
    found = re.split(r"\n+|(?<=[a-z0-9)\"”]{2}[.?!])(?<!Mr\.)(?<!Dr\.)(?<!St\.) +(?=[A-Z\"“])", text)
    return [" ".join(words[:70]) for line in found if (words := line.split())]


def run_together(lines: list[str]) -> str:
    """A heading or a table's row gets a full stop, since the model cannot see the end of a line."""
    lines = [" ".join(words) for line in lines if (words := line.split())]
    return " ".join(f"{line}." if line[-1].isalnum() or line[-1] in ")%" else line for line in lines)


def closest_lines(sentence: str, evidence: str, budget: int) -> str:
    """The lines that cover the sentence's terms, in their order. A short passage is read whole."""
    if len(evidence.split()) <= budget:
        return run_together(evidence.splitlines())
    lines, wanted = sentences(evidence), terms(sentence)
    shared = [terms(line) & wanted for line in lines]
    chosen: list[int] = []
    while True:
        room = budget - sum(len(lines[index].split()) for index in chosen)
        worth = {
            index: len(shared[index] & wanted) + 0.2 * len(shared[index]) + 0.3 * (index - 1 in chosen)
            for index, line in enumerate(lines)
            if index not in chosen and (not chosen or len(line.split()) <= room)
        }
        best = max(worth, key=worth.__getitem__, default=None)
        if best is None or (chosen and (worth[best] == 0 or (not wanted and len(chosen) > 1))):
            return run_together([lines[index] for index in sorted(chosen)])
        chosen.append(best)
        wanted -= shared[best]


def model_input(row: Row, rng: random.Random) -> tuple[str, str]:
    budget = TABLE_BUDGET_WORDS if row.source == "infotabs" else BUDGET_WORDS
    premise = closest_lines(row.sentence, row.evidence, budget)
    names_subject = (terms(row.title) & terms(row.sentence)) - terms(premise)
    if row.title and (names_subject or row.source == "newsroom" or rng.random() < 0.5):
        premise = f"{row.title}: {premise}"
    return premise, row.sentence.lower().rstrip(".") if rng.random() < LOWER_CASE else row.sentence
