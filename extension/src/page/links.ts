import { addressOf } from "../address";
import { PageText, type Span } from "./anchor";
import type { Quote } from "./match";

/** For each quote, the other web pages that its words link to. */
export function links(quotes: Quote[]): string[][] {
  const page = new PageText();
  return quotes.map((quote) => [...new Set(page.anchor(quote).flatMap(linkOf))]);
}

function linkOf({ piece: { link } }: Span): string[] {
  if (!link || !/^https?:$/.test(link.protocol)) return [];
  const address = addressOf(link.href);
  // A page is no source for itself.
  return address === addressOf(location.href) ? [] : [address];
}
