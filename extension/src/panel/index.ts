// What the app may ask of the browser when it runs as the extension's panel. The other side is src/browser/extension/.

import { allowOwnServers, blockPrivateAddresses } from "../network-rules";
import type { Operations } from "../page";
import { callPage } from "./page";
import { forgetClosedTabs, keepResults, keptResults } from "./results";
import { askForSites, watchSiteAccess } from "./site-access";
import { watchTabs } from "./tabs";

/** Cutting text can halve a surrogate pair, which Rust would refuse. */
const toJson = (value: unknown) =>
  JSON.stringify(value, (_key, field: unknown) => (typeof field === "string" ? field.toWellFormed() : field));

let guarded = blockPrivateAddresses();

const sourcebound = {
  askForSites,
  watchSiteAccess,
  keepResults,
  keptResults,
  /** Calls take effect in order, so the latest settings win. */
  guardNetwork(ownServers: string[]): Promise<void> {
    guarded = guarded.catch(blockPrivateAddresses).then(() => allowOwnServers(ownServers));
    return guarded;
  },
  watchTabs(report: (json: string) => void): void {
    void watchTabs((news) => {
      report(toJson(news));
    });
  },
  async callPage(tabId: number, address: string, name: keyof Operations, args: string): Promise<string> {
    return toJson(await callPage(tabId, address, name, JSON.parse(args) as unknown[]));
  },
};

Object.assign(globalThis, { sourcebound });
void forgetClosedTabs();
chrome.tabs.onRemoved.addListener(() => void forgetClosedTabs());
