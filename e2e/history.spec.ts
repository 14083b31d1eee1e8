import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import {
  button,
  cleanProfile,
  download,
  exportAs,
  FORMAT_1,
  historyFixture,
  manyReports,
  reportRows,
  storedHistory,
  storeHistory,
} from "./harness/history.ts";
import { citations, claimBox, expect, finished, region, seedSettings, startCheck, test } from "./harness/index.ts";

/** It is answered at once, with no search and no model. */
const OPINION = "I think Samplewick is the most beautiful town.";
const FIXTURE_REPORTS = Object.keys(historyFixture().entries).length;

async function openHistory(page: Page, history = historyFixture(), version = 1) {
  await storeHistory(page, history, version);
  await page.goto("./#/history");
}

async function openReport(page: Page, name: RegExp) {
  await reportRows(page).getByRole("link", { name }).click();
  await region(page, "Verdict").waitFor();
}

async function overrule(page: Page, rating: string, note: string) {
  await page.getByText("Overrule the verdict").click();
  await page.getByLabel("Your rating").selectOption(rating);
  await page.getByLabel("Your note for readers").fill(note);
  await button(page, "Overrule").click();
  await expect(region(page, "Verdict")).toContainText(note);
  await finished(page);
}

test("history of format version 1 opens, is searched and is deleted, with the sites gone", async ({ page, outside }) => {
  await openHistory(page);
  await expect(reportRows(page)).toHaveCount(FIXTURE_REPORTS);
  await page.getByLabel("Search history").fill("ENTHUSIASTS footpath");
  await expect(reportRows(page)).toHaveText([/Harbour Bridge.*A person.s/]);
  await openReport(page, /Harbour Bridge/);
  await expect(region(page, "Verdict")).toContainText("Only the footpath opened that year.");
  await citations(page).first().click();
  await expect(page.getByRole("group", { name: "Passage" })).toContainText("opened to traffic in 1931");

  await page.goBack();
  await page.getByRole("link", { name: /^Sample: a speech/ }).click();
  await expect(page.getByText("3 of 3 answered")).toBeVisible();
  expect(await storedHistory(page)).toEqual(historyFixture());
  expect(outside.requests).toEqual([]);

  await page.goBack();
  const row = reportRows(page).filter({ hasText: "ferry" });
  await button(row, "Delete").click();
  await button(row, "Delete it for good").click();
  await expect(reportRows(page)).toHaveCount(FIXTURE_REPORTS - 1);
  await button(page, "Delete all history").click();
  await button(page, "Delete all of it for good").click();
  await expect(page.getByText("No reports yet")).toBeVisible();
  expect(Object.values(await storedHistory(page)).flatMap(Object.keys)).toEqual([]);
});

test("paging and search reach every report", async ({ page }) => {
  await openHistory(page, manyReports(210));
  await expect(reportRows(page)).toHaveCount(25);
  await button(page, "Older").click();
  await expect(reportRows(page).first()).toContainText("(26)");
  await button(page, "Newer").click();
  await expect(reportRows(page).last()).toContainText("(25)");
  await page.getByLabel("Search history").fill("(207)");
  await expect(reportRows(page)).toHaveText([/\(207\)/]);
});

test("a report is copied, linked to, printed and downloaded in each format", async ({ page, context, outside }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openHistory(page);
  await openReport(page, /lighthouse/);
  const copy = async (name: string, type = "text/plain") => {
    await button(page, name).click();
    await page.getByText("Copied.").waitFor();
    return page.evaluate(async (type) => (await (await navigator.clipboard.read())[0].getType(type)).text(), type);
  };
  expect(await copy("Copy short answer")).toMatch(/\nFalse\. .*\nhttps:\/\/en\.wikipedia\.org\/.*Drafted by a machine/s);
  await button(page, "Export").click();
  expect(await copy("Copy as rich text", "text/html")).toContain('href="https://web.archive.org/web/');
  for (const [format, words] of [
    ["Markdown", "*(supported)*"],
    ["ClaimReview (JSON-LD)", '"alternateName": "False"'],
    ["CheckThat! (JSON Lines)", "(source: https://en.wikipedia.org/"],
  ]) {
    expect(readFileSync(await exportAs(page, format, test.info().outputDir), "utf8")).toContain(words);
  }
  await button(page, "Export").click();
  const link = await copy("Copy link to the claim");

  await page.emulateMedia({ media: "print" });
  await expect(button(page, "Export")).toBeHidden();
  await expect(region(page, "Article")).toBeVisible();
  await expect(page.locator('[data-note*="web.archive.org"]').first()).toBeVisible();

  const reader = await context.newPage();
  await reader.goto(`${link}&start=1&llm=https://elsewhere.test`);
  await expect(claimBox(reader)).toHaveValue("The Samplewick lighthouse is 31 metres tall.");
  expect(await storedHistory(reader)).toEqual(historyFixture());
  expect(await reader.evaluate(() => JSON.stringify(localStorage))).not.toContain("elsewhere");
  expect(outside.requests).toEqual([]);
});

test("two tabs follow each other, and neither overwrites the other", async ({ page, context }) => {
  await openHistory(page);
  await openReport(page, /ferry/);
  const other = await context.newPage();
  await other.goto(page.url());
  await overrule(page, "Mixed", "From the first tab.");
  await expect(region(other, "Verdict")).toContainText("From the first tab.");
  await overrule(other, "False", "From the second tab.");
  await page.reload();
  await expect(page.locator(".decisions")).toContainText(/second tab.*first tab/);
});

test("a check that one tab is running is not run or deleted by another", async ({ page, context, outside }) => {
  const searches: string[] = [];
  outside.host("en.wikipedia.org", ({ url }) => void searches.push(url.search));
  await page.goto("./");
  await startCheck(page, "The Samplewick tunnel is 400 metres long.");
  await expect.poll(() => searches.length).toBeGreaterThan(0);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByRole("alert")).toContainText("Another tab is working on this check");
  await other.getByRole("link", { name: "History" }).click();
  await button(other, "Delete").click();
  await button(other, "Delete it for good").click();
  await expect(other.getByRole("alert")).toContainText("still running");
  expect(searches).toEqual([...new Set(searches)]);

  await page.close();
  const before = searches.length;
  await reportRows(other).getByRole("link").click();
  await button(other, "Go on").click();
  await expect.poll(() => searches.length).toBeGreaterThan(before);
});

test("a full store says so, offers the export, and saves once there is room", async ({ page, context, site }) => {
  await page.goto("./");
  const devTools = await context.newCDPSession(page);
  const { origin } = new URL(site.url);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await startCheck(page, OPINION);
  await finished(page);
  await expect(page.getByRole("alert")).toContainText("storage is full");
  const exported = await download(button(page, "Export this report"), test.info().outputDir);
  expect(readFileSync(exported, "utf8")).toContain(OPINION);

  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await button(page, "Try saving again").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(region(page, "Verdict")).toContainText("Not a checkable claim");
});

test("a blocked store says so, and its backup holds the unsaved work", async ({ page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("The user denied permission to access the database.", "SecurityError");
    };
  });
  await page.goto("./");
  await startCheck(page, OPINION);
  await finished(page);
  await expect(page.getByRole("alert")).toContainText("blocked");
  await page.getByRole("link", { name: "History" }).click();
  await expect(reportRows(page)).toHaveText([new RegExp(OPINION)]);
  const backup = await download(button(page, "Download a backup"), test.info().outputDir);
  expect(readFileSync(backup, "utf8")).toContain(OPINION);
});

test("history and files from a newer release are refused and left untouched", async ({ page }) => {
  await openHistory(page, historyFixture(), 2);
  await expect(page.getByRole("alert")).toContainText("saved by a newer release");
  for (const [label, name] of [
    ["Import a report", "report.json"],
    ["Restore a backup", "backup.jsonl"],
  ]) {
    const newer = readFileSync(join(FORMAT_1, name), "utf8").replace('"version":1', '"version":2');
    await page.getByLabel(label).setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(newer) });
    await expect(page.getByRole("alert").filter({ hasText: name })).toContainText("format version 2");
  }
  await button(page, "Delete all history").click();
  await button(page, "Delete all of it for good").click();
  await page.goto("./#/");
  await startCheck(page, OPINION);
  await finished(page);
  expect(await storedHistory(page)).toEqual(historyFixture());
});

test("a backup restores history and settings, holds no key, and replaces nothing", async ({ page, browser, site }) => {
  const restore = async (to: Page, file: string, outcome: string) => {
    await to.getByRole("link", { name: "History" }).click();
    await to.getByLabel("Restore a backup").setInputFiles(file);
    await expect(to.getByRole("status").filter({ hasText: outcome })).toBeVisible();
  };
  await page.goto("./");
  await restore(page, join(FORMAT_1, "backup.jsonl"), `Restored ${FIXTURE_REPORTS} reports. Your settings are now`);
  expect((await storedHistory(page)).events).toEqual(historyFixture().events);

  const keys = { tavily: { address: "https://api.tavily.com", key: "sample-key" } };
  await seedSettings(page, { connections: { services: { tavily: {} }, keys }, preferences: { queries: 7 } });
  await openReport(page, /ferry/);
  await overrule(page, "Mixed", "In the backup.");
  await page.goBack();
  const backup = await download(button(page, "Back up everything"), test.info().outputDir);
  const whole = readFileSync(backup, "utf8");
  expect(whole).not.toContain("sample-key");

  const other = await cleanProfile(browser, site);
  await restore(other, join(FORMAT_1, "backup.jsonl"), "Restored");
  await openReport(other, /ferry/);
  await overrule(other, "False", "Only here.");
  await restore(other, backup, `Restored 1 report. Already here: ${FIXTURE_REPORTS - 1}.`);
  await expect(reportRows(other).filter({ hasText: /In the backup|Only here/ })).toHaveCount(2);
  expect(await other.evaluate(() => localStorage.getItem("sourcebound.settings"))).toContain('"queries":7');

  writeFileSync(backup, whole.slice(0, -100));
  await restore(other, backup, `Restored 0 reports. Already here: ${FIXTURE_REPORTS - 1}.`);
  await expect(other.getByRole("alert")).toContainText("cut short");
  await other.close();
});
