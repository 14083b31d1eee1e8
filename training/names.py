"""Names and numbers for the blanks in written rows. They are new on every pass, so none can be learnt.

{P}, {Q} and {R} are people ({p} is a surname), {A}, {B} and {C} firms, {T}, {U} and {V} places, and
{F} and {G} works. {n}, {m} and {o} are countries, and {N}, {M} and {O} their adjectives. {y1} to {y4} are
years in order, and {k} and {j} two numbers.
"""

import random
import re

STARTS = "Al Bar Bel Cor Dal Dor El Fen Gar Hal Is Jor Kel Lan Mar Nor Ok Pel Ros Sal Tam Ul Ver Wen Yar Zan"
MIDDLES = "a e i o an en er il in or ar"
GIVEN = (
    "Alex Sam Robin Chris Jamie Morgan Lee Pat Kim Jordan Taylor Francis Jean Andrea Sasha Dana Jesse Noor"
)
FAMILY = (
    "Walker Novak Tanaka Okafor Schmidt Rossi Dubois Garcia Murphy Patel Larsen Kowalski Bennett Hughes Chen "
    "Silva Ivanov Haddad Foster Reed Brooks Meyer Costa Nguyen Campbell Ward"
)
CITIES = (
    "Lyon Porto Leeds Denver Osaka Turin Bergen Perth Krakow Seville Boston Glasgow Mumbai Hamburg Lagos "
    "Austin Dublin Vienna Lima Cairo Geneva Ottawa Naples Bristol Seattle Prague"
)
COUNTRIES = (
    "France:French Spain:Spanish Italy:Italian Germany:German Poland:Polish Greece:Greek Japan:Japanese "
    "China:Chinese Brazil:Brazilian Mexico:Mexican Canada:Canadian Russia:Russian Turkey:Turkish "
    "Denmark:Danish Portugal:Portuguese Hungary:Hungarian Kenya:Kenyan Peru:Peruvian Finland:Finnish "
    "Britain:British Scotland:Scottish Ireland:Irish Austria:Austrian Australia:Australian India:Indian "
    "Egypt:Egyptian Belgium:Belgian Switzerland:Swiss America:American England:English Holland:Dutch"
)
WORK_STARTS = "Silent Broken Golden Northern Midnight Paper Iron Hollow Crimson Distant Wild Glass Winter"
WORK_ENDS = "Harbour Kingdom Hearts Road Garden Echo Rivers Crown Shadows Summer Tide Machine Letters"


def invented_names(rng: random.Random) -> dict[str, str]:
    starts = rng.sample(STARTS.split(), 12)

    def word(endings: str) -> str:
        return starts.pop() + rng.choice(["", *MIDDLES.split()]) + rng.choice(endings.split())

    def three(words: str) -> list[str]:
        return rng.sample(words.split(), 3)

    names: dict[str, str] = {}
    is_familiar = rng.random() < 0.5
    for key, given, family in zip("PQR", three(GIVEN), three(FAMILY), strict=True):
        if not is_familiar:
            given, family = word("na ra el us ko ia n"), word("son ez ley ov ani sen ard u")
        names |= {key: f"{given} {family}", key.lower(): family}
    trades = rng.sample(["Group", "Holdings", "Industries", "Partners", ""], 3)
    for key, trade in zip("ABC", trades, strict=True):
        names[key] = f"{word('tex co ton wick line gate')} {trade}".strip()
    for key, city in zip("TUV", three(CITIES), strict=True):
        names[key] = city if rng.random() < 0.3 else word("ford by mouth ia holm ton stad")
    for key, country in zip("nmo", three(COUNTRIES), strict=True):
        names[key], names[key.upper()] = country.split(":")
    for key, start, end in zip("FG", three(WORK_STARTS), three(WORK_ENDS), strict=False):
        names[key] = f"{start} {end}"
    year = rng.randint(1880, 1975)
    for key in ("y1", "y2", "y3", "y4"):
        names[key] = str(year)
        year += rng.randint(2, 17)
    return names | dict(zip("kj", map(str, rng.sample(range(13, 98), 2)), strict=True))


def filled(text: str, names: dict[str, str]) -> str:
    return re.sub(r"\b([Aa]) (?=[AEIO][a-z])", r"\1n ", text.format(**names))
