// The page script. The panel injects it when the user asks, into the extension's own world, where the site's
// scripts cannot reach it. It listens for no message and makes no request.

import { addressOf } from "../address";
import { clear, paint } from "./highlights";
import { links } from "./links";
import { selection } from "./selection";
import { prose, snapshot } from "./snapshot";

const operations = { prose, snapshot, selection, links, paint };

export type Operations = typeof operations;
export type Problem = "no_access" | "forbidden" | "moved" | "not_html";
export type Reply = { Ok: unknown } | { Err: Problem };

declare global {
  var sourceboundPage: typeof perform | undefined;
}

let shownAt = addressOf(location.href);

function perform(address: string, name: keyof Operations, args: unknown[]): Reply {
  shownAt = addressOf(location.href);
  if (address !== shownAt) return { Err: "moved" };
  if (!/html|text\/plain/.test(document.contentType)) return { Err: "not_html" };
  return { Ok: Reflect.apply(operations[name], undefined, args) };
}

globalThis.sourceboundPage = perform;

// A site may show another article without loading a new page.
(window as { navigation?: EventTarget }).navigation?.addEventListener("currententrychange", () => {
  if (addressOf(location.href) !== shownAt) clear();
});
