import { readFileSync } from "node:fs";
import { join } from "node:path";

import { type Browser, expect, type Locator, type Page } from "@playwright/test";

import { claimBox, finished, region } from "./app.ts";
import { ROOT, type Site } from "./site.ts";

/** IndexedDB as the app keeps it: each store's keys and values. */
export type StoredHistory = Record<string, Record<string, string>>;

export const FORMAT_1 = join(ROOT, "e2e/fixtures/format-1");

/** "history.json" holds five reports, and "full-history.json" one of every kind. */
export function historyFixture(name = "history.json"): StoredHistory {
  return JSON.parse(readFileSync(join(FORMAT_1, name), "utf8")) as StoredHistory;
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

/** How many events and batches are still in format 1. */
export async function unmigrated(page: Page): Promise<number> {
  const history = await storedHistory(page);
  const old = "texts" in history ? [history.format_1_events, history.format_1_batch_bodies] : Object.values(history);
  return old.flatMap(Object.keys).length;
}

/** Opens History, and waits until it has moved everything to format 2. */
export async function migrated(page: Page): Promise<void> {
  await page.goto("./#/history");
  await expect.poll(() => unmigrated(page), { timeout: 180_000 }).toBe(0);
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
    const subject = `${entry.subject} (${number})`;
    history.entries[copy] = JSON.stringify({ ...entry, id: copy, subject });
    history.words[copy] = `${fixture.words[id]} (${number})`;
    for (const [key, event] of events) history.events[key.replace(id, copy)] = event;
    history.events[`${copy}/00000000`] = events[0][1].replace(entry.subject, subject);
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

export async function openReport(page: Page, name: RegExp): Promise<void> {
  await reportRows(page).getByRole("link", { name }).first().click();
  await region(page, "Verdict").waitFor();
}

export async function overrule(page: Page, rating: string, note: string): Promise<void> {
  await page.getByText("Overrule the verdict").click();
  await page.getByLabel("Your rating").selectOption(rating);
  await page.getByLabel("Your note for readers").fill(note);
  await button(page, "Overrule").click();
  await expect(region(page, "Verdict")).toContainText(note);
  await finished(page);
}

export async function backUp(page: Page, folder: string): Promise<string> {
  await page.getByRole("link", { name: "History" }).click();
  return download(button(page, "Back up everything"), folder);
}

/** Restores a backup, and waits for History to say `outcome`. */
export async function restore(page: Page, file: string, outcome: string | RegExp = "Restored"): Promise<void> {
  // Leaving the screen clears what an earlier restore said.
  await page.getByRole("link", { name: "Settings" }).first().click();
  await page.getByRole("link", { name: "History" }).click();
  await page.getByLabel("Restore a backup").setInputFiles(file);
  await expect(page.getByRole("status").filter({ hasText: /^Restored/ })).toContainText(outcome, { timeout: 60_000 });
}

/** The first screen, in a browser that has never seen the app. */
export async function cleanProfile(browser: Browser, site: Site): Promise<Page> {
  const page = await browser.newPage({ baseURL: site.url, serviceWorkers: "block" });
  await page.goto("./");
  await claimBox(page).waitFor();
  return page;
}
