// Colours sentences with the CSS Custom Highlight API, which leaves the site's DOM as it is.

import { PageText, type Span } from "./anchor";
import type { Quote } from "./match";

const TINTS = ["found", "reported", "good", "mixed", "bad", "unknown"] as const;

export interface Mark {
  quote: Quote;
  tint: (typeof TINTS)[number];
}

/** Replaces the highlights, and scrolls to the mark at `focus`. Tells for each mark whether it is on the page. */
export function paint(marks: Mark[], focus: number | null): boolean[] {
  const page = new PageText();
  const anchored = marks.map(({ quote, tint }) => ({ tint, spans: page.anchor(quote) }));
  for (const tint of TINTS) {
    show(
      tint,
      anchored.flatMap((mark) => (mark.tint === tint ? mark.spans : [])),
    );
  }
  const focused = (focus === null ? undefined : anchored[focus]?.spans) ?? [];
  show("focus", focused);
  if (focused[0]) scrollTo(focused[0]);
  return anchored.map(({ spans }) => spans.length > 0);
}

export function clear(): void {
  for (const name of [...TINTS, "focus"]) show(name, []);
}

function show(name: string, spans: Span[]): void {
  const key = `sourcebound-${name}`;
  CSS.highlights.delete(key);
  if (spans.length === 0) return;
  const highlight = new Highlight();
  for (const span of spans) highlight.add(rangeOf(span));
  CSS.highlights.set(key, highlight);
}

function rangeOf({ piece, from, to }: Span): Range {
  const range = new Range();
  range.setStart(piece.node, from);
  range.setEnd(piece.node, to);
  return range;
}

function scrollTo(span: Span): void {
  // The first step moves any inner scrolling box. The second finds the sentence in an element taller than the window.
  span.piece.node.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  scrollBy({ top: rangeOf(span).getBoundingClientRect().top - innerHeight / 3, behavior: "instant" });
}
