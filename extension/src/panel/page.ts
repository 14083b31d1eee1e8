import type { Operations, Reply } from "../page";

type Call = [address: string, name: keyof Operations, args: unknown[]];

const lastCalls = new Map<number, Promise<Reply>>();

/**
 * Runs one operation of the page script in a tab, provided that it still shows the address. A tab's calls take
 * turns, so that older highlights never land on newer ones.
 */
export function callPage(tabId: number, ...request: Call): Promise<Reply> {
  const reply = Promise.resolve(lastCalls.get(tabId)).then(() => injectAndCall(tabId, request));
  lastCalls.set(tabId, reply);
  return reply;
}

async function injectAndCall(tabId: number, request: Call): Promise<Reply> {
  const target = { tabId };
  const call = async () => {
    const [frame] = await chrome.scripting.executeScript({
      target,
      // As JSON, because Chrome drops `null` from arguments.
      func: (json: string) => globalThis.sourceboundPage?.(...(JSON.parse(json) as Call)),
      args: [JSON.stringify(request)],
    });
    return frame?.result;
  };
  try {
    const reply = await call();
    if (reply) return reply;
    await chrome.scripting.insertCSS({ target, files: ["highlights.css"] });
    await chrome.scripting.executeScript({ target, files: ["page.js"] });
    return (await call()) ?? { Err: "forbidden" };
  } catch {
    // A browser shows a tab's address only to an extension that the user has let in.
    const tab = await chrome.tabs.get(tabId).catch(() => undefined);
    return { Err: tab?.url ? "forbidden" : "no_access" };
  }
}
