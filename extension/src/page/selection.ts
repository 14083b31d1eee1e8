import type { Quote } from "./match";
import { visiblePieces } from "./visible";

const CONTEXT_CHARS = 500;

/** The selected words as the page has them, before any `text-transform`, and the words around them. */
export function selection(): Quote | null {
  const selected = getSelection();
  if (!selected || selected.isCollapsed) return null;
  const range = selected.getRangeAt(0);
  let [before, exact, after] = ["", "", ""];
  for (const { node, startsLine } of visiblePieces()) {
    const gap = startsLine ? " " : "";
    if (range.intersectsNode(node)) {
      const from = node === range.startContainer ? range.startOffset : 0;
      const to = node === range.endContainer ? range.endOffset : node.length;
      if (exact === "") before += gap + node.data.slice(0, from);
      else exact += gap;
      exact += node.data.slice(from, to);
      after = node.data.slice(to);
    } else if (exact === "") {
      before += gap + node.data;
    } else {
      after += gap + node.data;
    }
  }
  const tidy = (text: string) => text.replace(/\s+/g, " ");
  if (tidy(exact).trim() === "") return null;
  return {
    exact: tidy(exact),
    before: tidy(before).slice(-CONTEXT_CHARS),
    after: tidy(after).slice(0, CONTEXT_CHARS),
  };
}
