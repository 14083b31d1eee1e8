import { displayOf, displayedChildren } from "./visible";

const METADATA = 'head > title, meta, script[type="application/ld+json"]';
/** What the article extractor goes by. Others may hold pictures, or what the user typed. */
const ATTRIBUTES = ["id", "class", "role", "href", "rel", "itemprop", "content", "datetime", "colspan", "rowspan"];
const BESIDE_PROSE = 'figcaption, [class*="caption" i], a:has(h1, h2, h3, h4, h5, h6)';
/** A longer element with "caption" in its class wraps more than a caption. */
const MAX_CAPTION_CHARS = 1000;

export function prose(): string {
  return snapshot((element) => element.matches(BESIDE_PROSE) && element.textContent.length < MAX_CAPTION_CHARS);
}

/** The displayed page as HTML, for the app's own article extractor. The copy is inert, so it loads nothing. */
export function snapshot(isLeftOut?: (element: Element) => boolean): string {
  const copy = document.implementation.createHTMLDocument();
  const fill = (target: Element, original: Element) => {
    for (const name of ATTRIBUTES) {
      const value = original.getAttribute(name);
      if (value !== null) target.setAttribute(name, value);
    }
    for (const node of displayedChildren(original)) {
      if (node instanceof Text) {
        target.append(node.data);
      } else if (node instanceof Element && displayOf(node) !== "none" && !isLeftOut?.(node)) {
        // A parser accepts tag names that `createElement` refuses.
        const name = /^[a-z][a-z\d-]*$/.test(node.localName) ? node.localName : "span";
        fill(target.appendChild(copy.createElement(name)), node);
      }
    }
  };
  fill(copy.body, document.body);
  for (const element of document.querySelectorAll(METADATA)) copy.head.append(copy.importNode(element, true));
  copy.documentElement.lang = document.documentElement.lang;
  return `<!doctype html>${copy.documentElement.outerHTML}`;
}
