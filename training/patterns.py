"""Rows made from patterns: tables, age limits, corrected figures, and words that limit a statement."""

import random

from names import invented_names
from rows import Label, Row

COUNTS = (
    "Births|Deaths|Marriages",
    "Arrests|Fines|Complaints",
    "Admissions|Operations|Discharges",
    "Pupils|Teachers|Exclusions",
    "Flights|Delays|Cancellations",
    "Visitors|Members|Volunteers",
    "Applications|Approvals|Refusals",
    "Fires|Rescues|False alarms",
    "Homes built|Homes sold|Evictions",
    "Crashes|Injuries|Speeding tickets",
)
GROUPS = (
    "Children {bound} {limit}|get in free|pay nothing to enter",
    "People {bound} {limit}|qualify for the jab|can have the vaccine",
    "Drivers aged {bound} {limit}|must take a new test|have to be tested again",
    "Firms with {bound} {limit} staff|are exempt from the levy|do not pay the levy",
    "Bags weighing {bound} {limit} kg|go in the hold|are carried in the hold",
    "Workers earning {bound} £{limit},000|will get the rebate|are due a rebate",
    "Orders of {bound} ${limit}|are delivered free|ship at no charge",
    "Patients {bound} {limit}|were left out of the trial|were excluded from the study",
)
FACTS = (
    "The new {T} school will cost £{value} million|cost|{T}'s new school is to cost £{value} million",
    "The storm destroyed {value} homes in {T}|number of homes|{value} homes in {T} were wrecked by the storm",
    "{A} is cutting {value} jobs|number of jobs|{value} jobs are going at {A}",
    "{P} was {value} when she won the seat|age|{P} won the seat at the age of {value}",
    "Turnout in {T} was {value}%|turnout|{value}% of voters in {T} took part",
    "The {T} tunnel is {value} km long|length|The tunnel at {T} runs for {value} km",
    "Police arrested {value} people at the march|number of arrests|There were {value} arrests at the march",
)
CAUSES = (
    "Green tea|Shift work|Red wine|The compound|Fasting|Air pollution|The new drug|Fish oil|"
    "Loneliness|Cycling|"
    "The extract|Vitamin E|Noise|The treatment|Meditation|Fried food"
)
EFFECTS = (
    "blood sugar|tumour growth|inflammation|body weight|stress|fertility|bone density|memory scores|"
    "cancer risk|"
    "heart rate|life expectancy|liver fat"
)


def counts_row(rng: random.Random) -> Row:
    names = invented_names(rng)
    columns = rng.sample(rng.choice(COUNTS).split("|"), rng.choice([2, 3]))
    year = rng.randint(2005, 2022)
    by_place = rng.random() < 0.4
    keys = [(names[key], year) if by_place else (names["T"], year + step) for step, key in enumerate("TUV")]
    keys = keys[: rng.choice([1, 2, 2, 3])]
    numbers = rng.sample(range(20, rng.choice([99, 900, 9000])), 10)
    cells = [[numbers.pop() for _ in columns] for _ in keys]
    style = rng.choice(["{}", "{:,}"])
    lines = [
        "; ".join(
            [f"Area: {place}", f"Year: {when}"]
            + [f"{c}: {style.format(v)}" for c, v in zip(columns, values, strict=True)]
        )
        for (place, when), values in zip(keys, cells, strict=True)
    ]
    line, column = rng.randrange(len(keys)), rng.randrange(len(columns))
    (place, when), value, thing = keys[line], cells[line][column], columns[column].lower()
    labels: list[Label] = ["supported", "contradicted", "unsupported"]
    label = rng.choices(labels, [45, 43, 12])[0]
    if label == "contradicted":
        near = [*cells[line], *(values[column] for values in cells), numbers.pop()]
        value = rng.choice([other for other in near if other != value])
    elif label == "unsupported" and rng.random() < 0.5:
        when -= rng.randint(3, 6)
    elif label == "unsupported":
        thing = rng.choice([other for other in COUNTS if columns[0] not in other]).split("|")[0].lower()
    sentence = rng.choice(
        [
            f"{place} {rng.choice(['had', 'recorded', 'saw', 'reported'])} {value:,} {thing} in {when}.",
            f"In {when} there were {value:,} {thing} in {place}.",
            f"The number of {thing} in {place} was {value:,} in {when}.",
        ]
    )
    return Row("table", sentence, "\n".join(lines), label, title=rng.choice(["", "Annual statistics"]))


def accounts_row(rng: random.Random) -> Row:
    """A heading gives the scale, and brackets or a minus sign mean a loss."""
    firm, year = invented_names(rng)["A"], rng.randint(2005, 2022)
    is_thousands, is_loss = rng.random() < 0.5, rng.random() < 0.5
    sales, result = rng.randint(120, 990), rng.randint(11, 99)

    def cell(tenths: int) -> str:
        return f"{tenths * 100:,}" if is_thousands else f"{tenths / 10}"

    shown = rng.choice(["({})", "-{}"]).format(cell(result)) if is_loss else cell(result)
    heading = rng.choice(["Results, in {}s of dollars", "All figures in ${}s", "Accounts ($ {})"])
    lines = [
        heading.format("thousand" if is_thousands else "million"),
        f"Year: {year}; Sales: {cell(sales)}; {rng.choice(['Profit', 'Net profit', 'Net income'])}: {shown}",
    ]
    gain, loss = rng.choice(["made a profit of", "earned"]), rng.choice(["lost", "made a loss of"])
    options: list[tuple[str, Label]] = [
        (f"{loss if is_loss else gain} ${result / 10} million", "supported"),
        (f"{gain if is_loss else loss} ${result / 10} million", "contradicted"),
        (f"had sales of ${sales / 10} million", "supported"),
        (f"had sales of ${rng.choice([cell(sales), f'{sales / 10} billion'])}", "contradicted"),
    ]
    words, label = rng.choice(options)
    return Row("table", f"{firm} {words} in {year}.", "\n".join(lines), label, title=f"{firm}: accounts")


def limit_row(rng: random.Random) -> Row:
    """A rule for those under 12 is no rule for those under 16."""
    group, said, reworded = rng.choice(GROUPS).split("|")
    bound, opposite = rng.sample([rng.choice(["under", "below"]), rng.choice(["over", "above"])], 2)
    limit = rng.randint(8, 70)
    wider = limit + rng.randint(2, 6) * (1 if bound in ("under", "below") else -1)
    options: list[tuple[str, int, Label]] = [(bound, limit, "supported")] * 2
    ours, number, label = rng.choice(
        [*options, (bound, wider, "contradicted"), (opposite, limit, "contradicted")]
    )
    sentence = f"{group.format(bound=ours, limit=number)} {rng.choice([said, reworded])}."
    return Row("limit", sentence, f"{group.format(bound=bound, limit=limit)} {said}.", label)


def corrected_row(rng: random.Random) -> Row:
    names = invented_names(rng)
    said, what, reworded = rng.choice(FACTS).split("|")
    wrong, right = names["k"], names["j"]
    note = rng.choice(["Correction:", "Editor's note:", "Update:", "This story was amended on Friday."])
    mend = rng.choice(
        [
            f"We misstated the {what}. It is {right}, not {wrong}.",
            f"The {what} was given as {wrong}. The correct figure is {right}.",
            f"The {what} should have read {right}.",
            f"Officials have since revised the {what} to {right}.",
            f"The figure above is wrong. {said.format(value=right, **names)}.",
        ]
    )
    first = rng.choice([wrong, wrong, wrong, right]) if "above" not in mend else wrong
    value = rng.choice([wrong, right])
    sentence = f"{rng.choice([said, reworded]).format(value=value, **names)}."
    evidence = f"{said.format(value=first, **names)}. {note} {mend}"
    return Row("corrected", sentence, evidence, "supported" if value == right else "contradicted")


def finding_row(rng: random.Random) -> Row:
    """A link is no cause, and a result in mice is none in people."""
    cause, effect = rng.choice(CAUSES.split("|")), rng.choice(EFFECTS.split("|"))
    trend, verbs = rng.choice([("lower", "reduces|lowers|cuts"), ("higher", "raises|increases|boosts")])
    link = f"{cause} is {rng.choice(['associated with', 'linked to', 'correlated with'])} {trend} {effect}"
    does, same = (f"{cause} {rng.choice(verbs.split('|'))} {effect}" for _ in range(2))
    setting = rng.choice(["mice", "rats", "lab animals", "monkeys", "cell cultures", "fruit flies"])
    options: list[tuple[str, str, Label]] = [
        (
            link,
            rng.choice([does, f"{cause} {rng.choice(['causes', 'leads to'])} {trend} {effect}"]),
            "unsupported",
        ),
        (link, f"There is a link between {cause.lower()} and {trend} {effect}", "supported"),
        (f"{does} in {setting}", rng.choice([same, f"{same} in people"]), "unsupported"),
        (f"{does} in {setting}", f"{same} in {setting}", "supported"),
        (f"{does} {rng.choice(['in adults', 'within weeks', 'considerably'])}", same, "supported"),
    ]
    evidence, sentence, label = rng.choices(options, [3, 1, 3, 1, 2])[0]
    return Row("finding", f"{sentence}.", f"{evidence}{rng.choice(['', ', a study found'])}.", label)


def office_row(rng: random.Random) -> Row:
    """A former or a deputy mayor is not the mayor, though a popular one is."""
    names = invented_names(rng)
    office = rng.choice(["mayor", "president", "chair", "governor", "director", "editor", "captain", "head"])
    undoes = ["former ", "deputy ", "vice-", "ex-", "assistant ", "would-be ", "self-styled "]
    word = rng.choice(rng.choice([undoes, undoes, ["current ", "new ", "popular ", "long-serving "]]))
    evidence, sentence = (f"{names['P']} is the {kind}{office} of {names['T']}." for kind in (word, ""))
    return Row("office", sentence, evidence, "fails" if word in undoes else "supported")
