"""Plain facts, put inside words that deny, report, suppose, correct or vouch for them.

In a frame, {S} is the fact as a sentence and {s} as a clause, {X} and {x} are another fact, {H} and {h} are
the sentence to be judged, and [a|b] is a choice.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rows import Label, Row

PARTS = {
    "post": "[A viral post|A Facebook post|A widely shared video|A chain email|A tweet|A blog|"
    "A leaflet|A meme|"
    "An anonymous message|One website|A TikTok clip|A WhatsApp message]",
    "party": "[Critics|Campaigners|Prosecutors|Opponents|Some people|Activists|The plaintiffs|"
    "Rivals|Sceptics|"
    "Conspiracy theorists|Social media users|Lawyers for the family|Former staff|Protesters|Bloggers]",
    "false": "[false|untrue|not true|wrong|a myth|a hoax|baseless|unfounded|nonsense|incorrect|fabricated|"
    "inaccurate|not the case|made up|bogus|mistaken]",
    "aside": "[|||It has been shared thousands of times. |Readers asked us about it. |We looked into it. |"
    "The story spread quickly. |{X} ]",
    "denial": "[This is {false}.|That is {false}.|The claim is {false}.|It's {false}.|False.|Not so.|"
    "None of this is true.|No such thing happened.|We rate this claim False.|Our ruling: False.|"
    "Verdict: False.|Rating: Pants on Fire.|Experts call that {false}.|The records show otherwise.|"
    "That has been debunked.|In fact, the opposite is true.|There is no truth in it.|It never happened.]",
    "note": "[Correction|Correction|Editor's note|Update|Clarification|Erratum]:",
    "story": "[this article|this story|an earlier version of this report|the text above|our report]",
}
DENIED = (
    "It is [not true|false|a myth|untrue|not the case|wrong to say|a common misconception] that {s}.",
    "{S} {denial}",
    "{post} [claims|says|alleges|suggests] [that |]{s}. {aside}{denial}",
    '{post} [reads|says|states]: "{S}" {aside}{denial}',
    "{party} [say|claim|believe|insist] [that |]{s}. {aside}{denial}",
    "{party} [falsely|wrongly|incorrectly|mistakenly] [claim|claimed|said|believe|reported] that {s}.",
    "The [claim|rumour|idea|belief|story|notion|report] that {s} [is|was|turned out to be] {false}.",
    "[It is often said|You may have heard|Many people think|"
    "It was widely reported] that {s}, but that is {false}.",
    "[Myth|False claim|Misconception|Hoax|FALSE|Myth 3]: {S}",
    "[Claim|The claim|What was claimed]: {S} {aside}{denial}",
    "{S} {aside}{note} {story} [wrongly|incorrectly|mistakenly] [says|said|stated|reported] that {s}.",
    "{S} {note} [That statement was {false}|We got this wrong|"
    "The first sentence is {false}], and we apologise.",
    "[Despite rumours|Contrary to reports|Contrary to the popular belief] that {s}, [it is not so|"
    "the reverse is true].",
)
DOUBTED = (
    "There is no [evidence|proof|sign|record|credible evidence|reason to think] that {s}.",
    "[Investigators|The review|Scientists|The court|We] [found no evidence|did not find|"
    "could not confirm] that {s}.",
    "[Officials|The company|A spokesman|The ministry|She] [denied|denies|rejected claims|"
    "dismissed reports] that {s}.",
    "[Nobody has shown|It has never been proved|Few experts believe|It is unlikely|"
    "I do not believe] that {s}.",
)
REPORTED = (
    "{party} [allege|claim|contend|insist|have alleged|have long claimed|speculate|suspect|assert] that {s}.",
    "{post} [claims|says|alleges|purports to show] that {s}. {aside}",
    '{post} [reads|says]: "[|Wake up. |Share this now! ]{S}"',
    "{s}, [according to a lawsuit|a lawsuit claims|critics claim|the indictment alleges|"
    "according to rumour].",
    "[Allegedly|Supposedly|According to legend|According to unconfirmed reports|Rumour has it], {s}.",
    "[It is rumoured|It has been alleged|Legend has it|It was once believed|There is speculation] that {s}.",
    "{S} [Or so {party} would have you believe|So says a video|That, at least, is the rumour|"
    "Or so we were told].",
    "[A witness|One resident|The opposition] said {s}. [This could not be verified|"
    "The firm denies it|No proof was given].",
    "[Claim|The claim|Rumour|Allegation]: {S}",
    "[Suppose|Imagine|Let us assume|Assume for a moment|Pretend] that {s}.",
    "If {s}, [much will change|we would expect to see records of it|that would be a surprise|then {x}].",
    "[It is unclear|Nobody knows|It is not known|Historians dispute|An inquiry will ask|"
    "We asked] whether {s}.",
    "[Is it true|Could it be|Can it really be] that {s}? {aside}",
    "[It is possible|Some fear|One theory is|There is a chance|It may be|Supporters hope] that {s}.",
    "[Perhaps|Maybe|In this made-up example,|In the satirical piece,|In a dream,] {s}.",
)
AFFIRMED = (
    "[Records show|It is true|Officials confirmed|The inquiry found|Research has shown|"
    "It is a fact] that {s}.",
    "[There is no doubt|Nobody disputes|It is no secret|There is clear evidence|Few people know] that {s}.",
    "{s}, [officials said|police said|the agency said on Monday|according to official figures|"
    "the report found].",
    "{post} [claims|says] that {s}. [This is true|That is correct|We rate this True|The records confirm it].",
    "{post} [claims|says] that {x}. {denial} [In fact,|In reality,|The truth is that] {s}.",
    "{S} {post} [claims|says] that {x}. {denial}",
    "{S} [Separately, |Meanwhile, |]{party} [allege|claim|falsely claim] that {x}.",
    "{S} {note} {story} [misspelled a name|credited the wrong photographer|wrongly said that {x}].",
    "{X} {note} {story} was [wrong|incorrect|mistaken]. {S}",
    "[Myth|Claim]: {X} [Fact|Reality|The truth]: {S}",
    "{S} [There is no evidence|It is unclear whether|It is not true|Some fear] that {x}.",
    "[Although|While] {party} [deny it|say otherwise|claim that {x}], {s}.",
    "{S} [A false alarm followed|Nothing went wrong|This is not a myth|It was no hoax|"
    "Insurance claims rose].",
)
# What a reporter adds for the source at hand.
CREDITS = (
    "{h}, [officials said|authorities said|according to officials|the report said|according to the report|"
    "records show|according to the article|a statement said|it was announced|figures show].",
    "[According to the source,|The report says|Officials said|The document states that|Reports say] {h}.",
)
OTHER_CREDITS = (
    "{h}, [according to|said] [the central bank|a union leader|the Red Cross|a neighbour|the prime minister|"
    "the United Nations|an opposition MP|Harvard economists|the FBI|his lawyer].",
)
SPEAKERS = (
    "[The minister|The council|The company|The board|A spokeswoman|The governor|The regulator|The coach]"
)
QUOTED: tuple[tuple[str, Label], ...] = (
    (
        '{who} said: "[It is not true|I do not believe|Nobody should think|It is nonsense to say] that {s}."',
        "contradicted",
    ),
    ("{who} [denied|rejected the suggestion|dismissed claims|said it was false] that {s}.", "contradicted"),
    ("{who} said there was no [evidence|sign|suggestion] that {s}.", "contradicted"),
    (
        '{who} said: "[If|We will check whether|Some people say] {s}, [we shall see|and we will respond]."',
        "unsupported",
    ),
    ('{who} [said|told reporters|wrote]: "[|Let me be clear. |I can confirm that ]{S}"', "supported"),
    ('"{s}," {who} [said|said on Friday|told the meeting].', "supported"),
    ("{who} [confirmed|announced|said in a statement|acknowledged] that {s}.", "supported"),
)


class Framer:
    def __init__(self, facts: Sequence[Row], rng: random.Random) -> None:
        self.facts, self.rng = facts, rng
        words = Counter(word for row in facts for word in re.findall(r" ([A-Za-z]+)", row.evidence))
        self.common = {word for word in words if word.islower() and words[word] > words[word.capitalize()]}

    def clause(self, sentence: str) -> str:
        first = re.split(r"\W", sentence)[0].lower()
        return (sentence[0].lower() + sentence[1:] if first in self.common else sentence).rstrip(".")

    def chosen(self, frame: str) -> str:
        for _ in range(3):
            frame = re.sub(r"\{(\w{4,})\}", lambda part: PARTS[part[1]], frame)
            frame = re.sub(r"\[([^][]*)\]", lambda choice: self.rng.choice(choice[1].split("|")), frame)
        return frame

    def text(self, frames: Sequence[str], row: Row, who: str = "") -> str:
        parts = {"S": row.evidence, "H": row.sentence, "X": self.rng.choice(self.facts).evidence}
        parts |= {key.lower(): self.clause(sentence) for key, sentence in parts.items()}
        text = self.chosen(self.rng.choice(frames)).format(**parts, who=who).strip()
        return text[0].upper() + text[1:]

    def framed(self, row: Row) -> Row:
        kinds: list[tuple[Sequence[str], Label]] = [
            (DENIED, "contradicted"),
            (DOUBTED, "doubtful"),
            (REPORTED, "unsupported"),
            (AFFIRMED, "supported"),
        ]
        frames, label = self.rng.choices(kinds, [25, 7, 28, 40])[0]
        row = replace(row, source="stance", evidence=self.text(frames, row), label=label)
        if self.rng.random() < 0.85:
            return row
        # The sentence may itself report or deny the claim.
        if "claim" in row.evidence and label != "supported" and self.rng.random() < 0.6:
            reports = ["[It has been claimed|There are claims|A claim was made] that {h}."]
            return replace(row, sentence=self.text(reports, row), label="supported")
        turned: dict[Label, Label] = {"contradicted": "supported", "supported": "contradicted"}
        denies = ["[It is false that {h}|It is not true that {h}|The claim that {h} is {false}]."]
        return replace(row, sentence=self.text(denies, row), label=turned.get(label, "unsupported"))

    def quoted(self, row: Row) -> Row:
        who = self.chosen(SPEAKERS)
        frame, label = self.rng.choice(QUOTED)
        said = ['{who} said "{s}".', '{who} said that "{s}".', "{who} said {h}.", "{h}, {who} said."]
        evidence, sentence = self.text([frame], row, who), self.text(said, row, who.lower())
        return replace(row, source="stance", evidence=evidence, sentence=sentence, label=label)

    def credited(self, row: Row) -> Row:
        if row.label == "supported" and self.rng.random() < 0.25:
            return replace(row, sentence=self.text(OTHER_CREDITS, row), label="unsupported")
        return replace(row, sentence=self.text(CREDITS, row))


def is_plain(sentence: str) -> bool:
    """One short statement, which can stand inside another."""
    is_whole = re.fullmatch(r"[A-Z][^.\"“:;?{}\[\]|]{15,170}\.", sentence)
    return bool(is_whole) and not re.search(r"said|say|claim|alleg|deni|false|accord|^However|^But", sentence)


def corrections(rows: Sequence[Row], framer: Framer) -> Iterator[Row]:
    """One claim against a sentence before and after an edit, where the second is given as a correction."""
    for first, second in zip(rows, rows[1:], strict=False):
        is_edit = first.sentence == second.sentence and {first.label, second.label} == {
            "supported",
            "contradicted",
        }
        if is_edit and is_plain(first.evidence) and is_plain(second.evidence):
            wrong, right = framer.rng.sample([first, second], 2)
            note = (
                "{aside}{note} [{story} contained an error|The sentence above was wrong|We misstated this]. "
            )
            evidence = framer.text([f"{{S}} {note}[It should have said: |In fact: |]"], wrong)
            yield replace(right, source="stance", evidence=f"{evidence} {right.evidence}")
