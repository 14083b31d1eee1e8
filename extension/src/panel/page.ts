import type { Operations, Reply } from "../page";

/** Runs one operation of the page script in a tab, provided that it still shows `address`. */
export async function callPage(
  tabId: number,
  address: string,
  name: keyof Operations,
  args: unknown[],
): Promise<Reply> {
  const target = { tabId };
  const call = async () => {
    const [frame] = await chrome.scripting.executeScript({
      target,
      // As JSON, because Chrome drops `null` from arguments.
      func: (json: string) =>
        globalThis.sourceboundPage?.(...(JSON.parse(json) as [string, keyof Operations, unknown[]])),
      args: [JSON.stringify([address, name, args])],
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
