// The page as it is displayed: open shadow trees in, hidden and struck elements out.

const NO_PROSE = new Set("script style noscript template svg iframe textarea select rt del s strike".split(" "));

export interface Piece {
  node: Text;
  /** A block or a line break stands between this and the piece before it. */
  startsLine: boolean;
  link: HTMLAnchorElement | undefined;
}

export function displayedChildren(element: Element): Iterable<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
}

/** The element's CSS `display`, or "none" if it holds no prose. */
export function displayOf(element: Element): string {
  if (NO_PROSE.has(element.localName)) return "none";
  const { display, textDecorationLine } = getComputedStyle(element);
  return textDecorationLine.includes("line-through") ? "none" : display;
}

export function visiblePieces(): Piece[] {
  const pieces: Piece[] = [];
  let startsLine = true;
  const visit = (parent: Element, link: HTMLAnchorElement | undefined) => {
    for (const node of displayedChildren(parent)) {
      if (node instanceof Text) {
        pieces.push({ node, startsLine, link });
        startsLine = false;
      } else if (node instanceof Element) {
        const display = displayOf(node);
        if (display === "none") continue;
        const breaksLine = node.localName === "br" || !/^(inline|contents|ruby)/.test(display);
        startsLine ||= breaksLine;
        visit(node, node instanceof HTMLAnchorElement ? node : link);
        startsLine ||= breaksLine;
      }
    }
  };
  visit(document.body, undefined);
  return pieces;
}
