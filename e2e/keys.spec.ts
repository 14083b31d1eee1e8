import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import { button, download, exportAs, storedHistory } from "./harness/history.ts";
import {
  agreeable,
  BRIDGE,
  expect,
  finished,
  type Handler,
  MODEL_WORK,
  region,
  sendJson,
  settingsSection,
  startCheck,
  test,
  withCors,
} from "./harness/index.ts";

/** Each key, by the only host that may see it. */
const KEYS = {
  "api.openai.com": "sk-model-1f3a5c7e9b2d4f60",
  "api.tavily.com": "tvly-search-8a6c4e2b0d9f7531",
  "google.serper.dev": "serper-0b1d2f3a4c5e6789",
  "factchecktools.googleapis.com": "AIza-ratings-97531eca8642fdb0",
  "r.jina.ai": "jina_reader_2468ace013579bdf",
};

/** A careless service, which repeats in its error all that it was sent. */
const echo: Handler = ({ url, headers }, response) => {
  const sent = [headers.authorization, headers["x-api-key"], headers["x-goog-api-key"], url.href];
  sendJson(response, { error: { message: `Rejected ${sent.filter(Boolean).join(" ")}` } }, 400);
};

test("a key is found only in the requests to its own provider", async ({ warmPage: page, llm, outside, site, wikipedia }, { outputDir }) => {
  const seen: Record<string, string> = { console: "", addresses: "" };
  page.on("console", (message) => (seen.console += `${message.text()} ${message.location().url}\n`));
  page.on("pageerror", (error) => (seen.console += `${error.stack}\n`));
  const toOurSite: Promise<string>[] = [];
  page.on("request", (request) => {
    seen.addresses += `${request.url()}\n`;
    if (request.url().startsWith(site.url)) toOurSite.push(request.allHeaders().then((all) => JSON.stringify(all)));
  });

  agreeable(llm);
  const writer = `${BRIDGE.claim} [P1]`;
  llm.reply("writer", (chat, response) => void echo(chat.request, response), writer);
  wikipedia.add("Ferry", "A ferry crossed the harbour in Samplewick before the bridge was built.");
  const results = [{ url: "https://news.test/bridge", title: "Bridge", content: "The bridge." }];
  outside.host("api.openai.com", llm.handler);
  outside.host("api.tavily.com", withCors((_, response) => sendJson(response, { results })));
  outside.host("r.jina.ai", withCors((_, response) => sendJson(response, { data: { title: "Bridge", content: BRIDGE.claim } })));
  outside.host("factchecktools.googleapis.com", withCors(echo));
  outside.host("google.serper.dev", withCors((_, response) => void response.writeHead(307, { location: "https://elsewhere.test/" }).end()));
  outside.host("elsewhere.test", withCors(echo));

  await settingsSection(page, "Search");
  await page.getByLabel("Provider").selectOption("OpenAI");
  await page.getByLabel("OpenAI key").fill(KEYS["api.openai.com"]);
  await page.getByLabel("Model", { exact: true }).fill("scripted");
  for (const [name, key] of [
    ["Tavily", KEYS["api.tavily.com"]],
    ["Serper", KEYS["google.serper.dev"]],
    ["Google Fact Check", KEYS["factchecktools.googleapis.com"]],
  ] as const) {
    await page.getByRole("switch", { name }).check();
    await page.getByLabel(`${name} key`).fill(key);
  }
  await page.getByLabel("Page reader").selectOption("Jina Reader");
  await page.getByLabel("Jina key").fill(KEYS["r.jina.ai"]);

  await page.goto("./#/");
  await startCheck(page, BRIDGE.claim);
  await expect(page.getByRole("alert")).toContainText("Rejected Bearer [key]", MODEL_WORK);
  seen.failure = await page.content();
  await button(page, "Retry").click();
  await expect(region(page, "Article")).toContainText("1931", MODEL_WORK);
  await finished(page);
  await expect(page.getByRole("main")).toContainText("Rejected [key]");
  seen.report = await page.content();
  for (const format of ["Web page (HTML)", "Markdown", "Full report (JSON)", "ClaimReview (JSON-LD)", "CheckThat! (JSON Lines)"]) {
    seen[format] = readFileSync(await exportAs(page, format, outputDir), "utf8");
  }
  seen.localStorage = await page.evaluate(() => JSON.stringify(localStorage));
  await settingsSection(page, "Search");
  await page.getByRole("switch", { name: "Remember keys" }).check();
  await page.goto("./#/history");
  seen.backup = readFileSync(await download(button(page, "Back up everything"), outputDir), "utf8");
  seen.history = JSON.stringify(await storedHistory(page));
  seen.site = (await Promise.all(toOurSite)).join();
  expect(seen.history).toContain("Rejected [key]");
  expect(seen.console, "the browser logs each refused request").not.toBe("");

  for (const [host, key] of Object.entries(KEYS)) {
    const holders = outside.requests.filter(({ url, headers, body }) => JSON.stringify([url, headers, body]).includes(key));
    expect([...new Set(holders.map(({ url }) => url.host))]).toEqual([host]);
    expect(Object.keys(seen).filter((place) => seen[place]!.includes(key))).toEqual([]);
  }
});

test("forgetting all keys reaches every tab, even one that is on another site", async ({ page, context }) => {
  const withKey = async (tab: Page, name: string, key: string) => {
    await tab.goto("./#/settings");
    await tab.getByRole("switch", { name }).check();
    await tab.getByLabel(`${name} key`).fill(key);
  };
  const keysIn = (tab: Page) => tab.evaluate(() => JSON.stringify([localStorage, sessionStorage]).match(/secret-\w+/g) ?? []);
  const [open, away] = [await context.newPage(), await context.newPage()];
  await withKey(open, "Tavily", "secret-open");
  await withKey(away, "Serper", "secret-away");
  await away.goto("./icons/icon.svg");
  await withKey(page, "Google Fact Check", "secret-here");
  await page.getByRole("switch", { name: "Remember keys" }).check();
  await expect.poll(() => keysIn(open)).toEqual(["secret-here", "secret-open"]);
  await button(page, "Forget all keys").click();

  await expect(open.getByLabel("Tavily key")).toHaveValue("");
  await away.goto("./#/settings");
  await away.getByRole("switch", { name: "Wikipedia" }).uncheck();
  await open.getByRole("switch", { name: "Europe PMC" }).check();
  for (const tab of [page, open, away]) expect(await keysIn(tab)).toEqual([]);

  await withKey(open, "Tavily", "secret-new");
  await open.reload();
  await expect(open.getByLabel("Tavily key")).toHaveValue("secret-new");
});
