import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Browser, Locator, Page } from "@playwright/test";

import { claimBox } from "./app.ts";
import { ROOT, type Site } from "./site.ts";

/** IndexedDB as the app keeps it: each store's keys and values. */
export type StoredHistory = Record<string, Record<string, string>>;

export const FORMAT_1 = join(ROOT, "e2e/fixtures/format-1");

export function historyFixture(): StoredHistory {
  return JSON.parse(readFileSync(join(FORMAT_1, "history.json"), "utf8")) as StoredHistory;
}

/** Writes to IndexedDB from a page of the site that is not the app, as an earlier or later release would have. */
export async function storeHistory(page: Page, history: StoredHistory, version = 1): Promise<void> {
  await page.goto("./icons/icon.svg");
  await page.evaluate(
    ([json, version]) =>
      new Promise((resolve, reject) => {
        const request = indexedDB.open("sourcebound", version);
        request.onupgradeneeded = () => {
          for (const [name, values] of Object.entries(JSON.parse(json) as StoredHistory)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of Object.entries(values)) store.put(value, key);
          }
        };
        request.onsuccess = () => resolve(request.result.close());
        request.onerror = () => reject(request.error);
      }),
    [JSON.stringify(history), version] as const,
  );
}

export function storedHistory(page: Page): Promise<StoredHistory> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("sourcebound"));
    const history: StoredHistory = {};
    for (const name of database.objectStoreNames) {
      const store = database.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
      history[name] = Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    }
    database.close();
    return history;
  });
}

/** A history of `count` copies of the fixture's newest report, each with a number after its claim. */
export function manyReports(count: number): StoredHistory {
  const fixture = historyFixture();
  const [id] = Object.keys(fixture.entries).sort();
  const entry = JSON.parse(fixture.entries[id]) as { subject: string };
  const events = Object.entries(fixture.events).filter(([key]) => key.startsWith(`${id}/`));
  const history: StoredHistory = Object.fromEntries(Object.keys(fixture).map((name) => [name, {}]));
  for (let number = 1; number <= count; number++) {
    const copy = id.slice(0, -8) + number.toString(16).padStart(8, "0");
    history.entries[copy] = JSON.stringify({ ...entry, id: copy, subject: `${entry.subject} (${number})` });
    history.words[copy] = `${fixture.words[id]} (${number})`;
    for (const [key, event] of events) history.events[key.replace(id, copy)] = event;
  }
  return history;
}

export function reportRows(page: Page): Locator {
  return page.getByRole("region", { name: "Reports", exact: true }).getByRole("listitem");
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

/** Presses a button, and saves what it downloads in `folder`. */
export async function download(from: Locator, folder: string): Promise<string> {
  const [file] = await Promise.all([from.page().waitForEvent("download"), from.click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export async function exportAs(page: Page, format: string, folder: string): Promise<string> {
  await button(page, "Export").click();
  return download(button(page, format), folder);
}

/** The first screen, in a browser that has never seen the app. */
export async function cleanProfile(browser: Browser, site: Site): Promise<Page> {
  const page = await browser.newPage({ baseURL: site.url, serviceWorkers: "block" });
  await page.goto("./");
  await claimBox(page).waitFor();
  return page;
}
