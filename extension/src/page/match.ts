// Finds a quote in text. Only spacing may differ: a sentence whose figure was changed is no longer that sentence.

export interface Quote {
  exact: string;
  /** The words on each side, which tell a sentence from its copy in a caption or a teaser. */
  before: string;
  after: string;
}

export interface Match {
  start: number;
  end: number;
  /** How many characters of the quote's surroundings agree, on each side. */
  before: number;
  after: number;
}

const CONTEXT_CHARS = 64;
/** Keeps the work bounded on a page that repeats one phrase without end. */
const MAX_COPIES = 200;

/** Drops spaces and invisible marks, which extractors and browsers each treat in their own way. */
export function squeeze(text: string): string {
  // The article extractor writes 10<sup>6</sup> as 10⁶, and any dash before the 6 as ⁻.
  const lowered = (raised: string) => raised.normalize("NFKC");
  return text.replace(/[\s\p{Cf}\p{Cc}]+/gu, "").replace(/[⁰¹²³⁴-⁻]/g, lowered).replace(/[−–]/g, "-");
}

/** Where `quote` stands in squeezed `text`, best surroundings first. */
export function matches(text: string, quote: Quote): Match[] {
  const exact = squeeze(quote.exact);
  const before = squeeze(quote.before).slice(-CONTEXT_CHARS);
  const after = squeeze(quote.after).slice(0, CONTEXT_CHARS);
  const found: Match[] = [];
  let start = exact === "" ? -1 : text.indexOf(exact);
  while (start >= 0 && found.length < MAX_COPIES) {
    const match = { start, end: start + exact.length, before: 0, after: 0 };
    while (match.before < before.length && text[start - match.before - 1] === before.at(-match.before - 1)) {
      match.before += 1;
    }
    while (match.after < after.length && text[match.end + match.after] === after[match.after]) match.after += 1;
    found.push(match);
    start = text.indexOf(exact, match.end);
  }
  return found.sort((a, b) => b.before + b.after - a.before - a.after);
}
