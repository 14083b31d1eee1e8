import { addressOf } from "../address";
import { type UserRequest, takeRequest } from "../requests";

export interface Tab {
  id: number;
  /** Empty, like the title, until the user lets the extension see the tab. */
  address: string;
  title: string;
}

export interface TabNews {
  tab: Tab | null;
  request: UserRequest | null;
}

/** The tab beside the panel. Where the app itself fills a tab, it is the one that the user came from. */
async function currentTab(windowId: number): Promise<Tab | null> {
  const [own, tabs] = await Promise.all([chrome.tabs.getCurrent(), chrome.tabs.query({ windowId })]);
  const others = tabs.filter((tab) => tab.id !== own?.id);
  const tab = others.find((tab) => tab.active) ?? others.sort((a, b) => lastUsed(b) - lastUsed(a))[0];
  return tab?.id === undefined ? null : { id: tab.id, address: addressOf(tab.url ?? ""), title: tab.title ?? "" };
}

const lastUsed = (tab: { lastAccessed?: number | undefined }) => tab.lastAccessed ?? 0;

/** Reports now, and whenever the tab changes, finishes loading or is the subject of a request. */
export async function watchTabs(report: (news: TabNews) => void): Promise<void> {
  const { id: windowId = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
  // One at a time, so that a request is taken once and news arrives in order.
  let queue = Promise.resolve();
  const look = () => {
    queue = queue
      .then(async () => {
        const request = (await takeRequest(windowId)) ?? null;
        report({ tab: await currentTab(windowId), request });
      })
      .catch(reportError);
  };
  chrome.tabs.onActivated.addListener(look);
  chrome.tabs.onUpdated.addListener((_id, change, tab) => {
    if (tab.active && (change.status ?? change.url ?? change.title)) look();
  });
  chrome.permissions.onAdded.addListener(look);
  chrome.storage.session.onChanged.addListener((changes) => {
    if (Object.entries(changes).some(([key, change]) => key.startsWith("request:") && change.newValue)) look();
  });
  look();
}
