// Each page's results, kept until its tab or the browser closes, so that they outlast the panel.

const keyOf = (tabId: number, address: string) => `results:${String(tabId)}:${address}`;

export async function keepResults(tabId: number, address: string, json: string): Promise<void> {
  await chrome.storage.session.set({ [keyOf(tabId, address)]: json });
}

export async function keptResults(tabId: number, address: string): Promise<string | undefined> {
  const key = keyOf(tabId, address);
  return (await chrome.storage.session.get<Partial<Record<string, string>>>(key))[key];
}

export async function forgetClosedTabs(): Promise<void> {
  const keys = Object.keys(await chrome.storage.session.get(null)).filter((key) => key.startsWith("results:"));
  const open = new Set((await chrome.tabs.query({})).map((tab) => String(tab.id)));
  await chrome.storage.session.remove(keys.filter((key) => !open.has(key.split(":")[1] ?? "")));
}
