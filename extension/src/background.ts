// Opens the panel and tells it what was asked. The work happens there, since a browser stops an idle background script.

import { blockPrivateAddresses } from "./network-rules";
import { type Action, leaveRequest } from "./requests";

declare const browser: { sidebarAction: { open(): Promise<void> } };

const WEB_PAGES = ["http://*/*", "https://*/*"];
const MENU: [Action, string, "selection" | "page"][] = [
  ["check-claim", "Check this claim", "selection"],
  ["check-page", "Check this page", "page"],
  ["audit-links", "Audit this page's links", "page"],
  ["use-as-evidence", "Use this tab as evidence", "page"],
];

function ask(name: string | number, tab: chrome.tabs.Tab | undefined, selection = ""): void {
  if (!tab) return;
  // A panel opens only during the user's gesture, which the first `await` would end.
  void ("sidePanel" in chrome ? chrome.sidePanel.open({ windowId: tab.windowId }) : browser.sidebarAction.open());
  const action = MENU.find(([id]) => id === name)?.[0] ?? "open";
  void leaveRequest(tab.windowId, { action, selection });
}

async function makeMenu(): Promise<void> {
  await chrome.contextMenus.removeAll();
  for (const [id, title, context] of MENU) {
    chrome.contextMenus.create({ id, title, contexts: [context], documentUrlPatterns: WEB_PAGES });
  }
}

chrome.runtime.onInstalled.addListener(() => void Promise.all([makeMenu(), blockPrivateAddresses()]));
// Letting the browser open the panel by itself would not grant `activeTab`.
chrome.action.onClicked.addListener((tab) => {
  ask("open", tab);
});
chrome.commands.onCommand.addListener((name, tab) => {
  ask(name, tab);
});
chrome.contextMenus.onClicked.addListener((click, tab) => {
  ask(click.menuItemId, tab, click.selectionText);
});
