import { readFileSync } from "node:fs";

export interface Pair {
  sentence: string;
  evidence: string;
}

type Random = (below: number) => number;

/** The minimal standard generator of Park and Miller. */
function seeded(seed: number): Random {
  let state = (seed * 1_000_003) % 2_147_483_647 || 1;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

function shuffled<T>(items: T[], random: Random): T[] {
  const keyed = items.map((item) => ({ item, key: random(2 ** 30) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** The `{sentence, evidence}` rows of a JSON Lines file, in seeded random order. */
export function readPairs(file: string, seed: number): Pair[] {
  const lines = readFileSync(file, "utf8").split("\n");
  const pairs = lines.flatMap((line, index): Pair[] => {
    if (!line.trim()) return [];
    const { sentence, evidence } = JSON.parse(line.trim());
    if (typeof sentence === "string" && typeof evidence === "string") return [{ sentence, evidence }];
    throw new Error(`Line ${index + 1} of ${file} needs the texts "sentence" and "evidence".`);
  });
  return shuffled(pairs, seeded(seed));
}

/** What a source says about a made-up town, and how an article might put it. */
const FACTS: ((town: string, n: number) => [string, string])[] = [
  (town, n) => [
    `After three winters of flooding, the council of ${town} raised the river wall along ${n} metres of the old quay.`,
    `${town} responded to repeated floods by building up ${n} metres of its riverside wall.`,
  ],
  (town, n) => [
    `The public library in ${town} now opens on Sundays, and its staff counted ${n} new members in the first month.`,
    `Sunday opening was followed by ${n} people joining the library of ${town} within a month.`,
  ],
  (town, n) => [
    `A survey of ${n} households in ${town} found that most would give up a second car if buses ran after dark.`,
    `Most of the ${n} households surveyed in ${town} said that evening buses could replace their second car.`,
  ],
  (town, n) => [
    `Nurses at the clinic in ${town} gave ${n} vaccinations last autumn, although deliveries were often late.`,
    `Despite late deliveries, the clinic of ${town} managed ${n} vaccinations last autumn.`,
  ],
  (town, n) => [
    `The orchards around ${town} lost ${n} trees to a blight that growers had not seen in the valley before.`,
    `A disease that was new to the valley killed ${n} fruit trees near ${town}.`,
  ],
  (town, n) => [
    `When the paper mill in ${town} closed, ${n} people lost their jobs, and many of them later moved to the coast.`,
    `The closure of the paper mill put ${n} people in ${town} out of work, and many left for the coast.`,
  ],
  (town, n) => [
    `Pupils at the primary school of ${town} planted ${n} oaks on a field that had been used as a rubbish tip.`,
    `A former rubbish tip in ${town} is now home to ${n} oaks that were planted by schoolchildren.`,
  ],
  (town, n) => [
    `Inspectors tested ${n} private wells near ${town} and reported that nitrate levels had fallen since the last visit.`,
    `Tests of ${n} wells close to ${town} showed less nitrate than before.`,
  ],
];

/** The benchmark's own sample: passages of about 170 words about made-up towns. */
export function samplePairs(seed: number): Pair[] {
  const random = seeded(seed);
  const starts = ["Ash", "Bram", "Cold", "Dun", "Elm", "Fen", "Gold", "Hart", "Ivy", "Kest", "Lark", "Mar"];
  const ends = ["brook", "bury", "dale", "field", "ford", "gate", "haven", "mere", "stead", "wick"];
  const towns = ["East", "West", "North"].flatMap((side) =>
    starts.flatMap((start) => ends.map((end) => `${side} ${start}${end}`)),
  );
  return shuffled(towns, random).map((town) => {
    const facts = shuffled(FACTS, random).map((fact) => fact(town, 100 + random(900)));
    return { sentence: facts[random(facts.length)][1], evidence: facts.map(([source]) => source).join(" ") };
  });
}
