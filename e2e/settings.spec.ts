import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { expect, ROOT, seedSettings, sendJson, settingsSection, test, testConnection, withCors } from "./harness/index.ts";

const KEY = "sk-sample-0123456789abcdef";

const stored = (page: Page) => page.evaluate(() => localStorage.getItem("sourcebound.settings") ?? "");

async function storeAndOpen(page: Page, settings: string): Promise<void> {
  await page.goto("./icons/icon.svg");
  await page.evaluate((text) => localStorage.setItem("sourcebound.settings", text), settings);
  await page.goto("./#/settings");
}

test("pick a provider, paste a key, press Test; another address does not get the key", async ({ page, llm, outside }) => {
  outside.host("api.openai.com", llm.handler);
  outside.host("proxy.test", llm.handler);
  llm.reply("connection_test", (_, response) => sendJson(response, { error: { message: `Bad key ${KEY}` } }, 401), {});
  await page.goto("./");
  const section = await settingsSection(page, "Language model");
  await section.getByLabel("Provider").selectOption("OpenAI");
  expect(await testConnection(section)).toContain("OpenAI needs a key.");
  await section.getByLabel("OpenAI key").fill(` ${KEY} `);
  expect(await testConnection(section)).toMatch(/^OpenAI did not accept the key\. Copy a valid key/);
  expect(await testConnection(section)).toBe("It works. scripted (OpenAI) answered.");
  await expect(section.getByLabel("Model", { exact: true }).locator(":checked")).toHaveText("scripted");
  await expect(page.getByRole("region", { name: "What leaves this device" })).toContainText(
    "OpenAI, at api.openai.com, receives the claim and passages",
  );

  await section.getByText("More options").click();
  await section.getByLabel("OpenAI address").fill("proxy.test/v1");
  await expect(section.getByLabel("OpenAI key")).toHaveValue("");
  await expect(section).toContainText("The key was given for https://api.openai.com/v1, and goes nowhere else.");
  await expect(section).not.toContainText("It works.");
  await testConnection(section);
  const sent = llm.chats.map(({ request }) => [request.url.host, request.headers.authorization]);
  expect(sent.slice(1)).toEqual([
    ["api.openai.com", `Bearer ${KEY}`],
    ["proxy.test", undefined],
  ]);
});

test("keys last for the tab unless remembered, and tabs do not undo each other", async ({ page, context }) => {
  await page.goto("./#/settings");
  const other = await context.newPage();
  await other.goto("./#/settings");
  await page.getByRole("switch", { name: "Serper" }).check();
  await page.getByLabel("Serper key").fill(KEY);
  await other.getByLabel("Sites never to use").fill("rumours.test, hearsay.test");
  await page.getByLabel("Most searches").fill("99");
  await expect(page.getByText("Not saved: give a whole number from 1 to 12.")).toBeVisible();
  await page.getByLabel("Cap on cost").fill("$0,50");

  await expect(other.getByLabel("Cap on cost")).toHaveValue("0.5");
  await expect(other.getByLabel("Serper key")).toHaveValue("");
  await page.reload();
  await expect(page.getByLabel("Serper key")).toHaveValue(KEY);
  await expect(page.getByLabel("Sites never to use")).toHaveValue("rumours.test\nhearsay.test");
  await expect(page.getByLabel("Most searches")).toHaveValue("4");
  expect(await stored(page)).not.toContain(KEY);

  const remember = page.getByRole("switch", { name: "Remember keys" });
  await remember.check();
  await expect(other.getByLabel("Serper key")).toHaveValue(KEY);
  await remember.uncheck();
  expect(await stored(page)).not.toContain(KEY);
  await page.getByRole("button", { name: "Forget all keys" }).click();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(KEY);
});

test("a figure that turns out wrong leaves the old one, not its first digits", async ({ page }) => {
  await page.goto("./#/settings");
  const [searches, cap] = [page.getByLabel("Most searches"), page.getByLabel("Cap on tokens")];
  await searches.fill("6");
  await searches.blur();
  for (const [field, typed] of [[searches, "20"], [cap, "50k"]] as const) {
    await field.selectText();
    await field.pressSequentially(typed);
  }
  await expect(page.getByText("Not saved")).toHaveCount(2);
  await page.reload();
  await expect(searches).toHaveValue("6");
  await expect(cap).toHaveValue("");
});

test("Test passes over a model that refuses, and replaces one that cannot chat", async ({ page, outside }) => {
  const names = ["gemini-3.5-flash", "gemini-flash-latest", "gemini-omni-1.2-flash"];
  outside.host(
    "generativelanguage.googleapis.com",
    withCors(({ url }, response) => {
      if (url.pathname.endsWith("/models")) return sendJson(response, { models: names.map((name) => ({ name })) });
      if (!url.pathname.includes("3.5")) return sendJson(response, { error: { message: "Not for this key" } }, 400);
      sendJson(response, { candidates: [{ content: { parts: [{ text: "{}" }] }, finishReason: "STOP" }] });
    }),
  );
  await seedSettings(page, { connections: { language_model: "gemini", services: { gemini: { model: names[2] } } } });
  const section = await settingsSection(page, "Language model");
  await section.getByLabel("Gemini key").fill(KEY);
  expect(await testConnection(section)).toBe("It works. gemini-3.5-flash (Gemini) answered.");
  await expect(section.getByLabel("Model", { exact: true }).locator(":checked")).toHaveText("gemini-3.5-flash");
});

test("settings of format 1 are read and written without loss", async ({ page }) => {
  const fixture = readFileSync(join(ROOT, "e2e/fixtures/format-1/settings.json"), "utf8");
  await storeAndOpen(page, fixture);
  await expect(page.getByLabel("Stronger model")).toHaveValue("large");
  await expect(page.getByLabel("Serper key")).toHaveValue("sample-key");
  await expect(page.getByRole("switch", { name: "Wikipedia" })).not.toBeChecked();
  await page.getByLabel("Most searches").fill("7");
  const expected: unknown = JSON.parse(fixture.replace('"queries": 6', '"queries": 7').replace('"format": 1', '"format": 2'));
  await expect.poll(async () => JSON.parse(await stored(page)) as unknown).toEqual(expected);
});

test("settings of a newer format are refused and left untouched", async ({ page }) => {
  const newer = '{"format":3,"accounts":[]}';
  await storeAndOpen(page, newer);
  await expect(page.getByRole("alert")).toContainText("saved by a newer Sourcebound");
  await page.getByRole("switch", { name: "Europe PMC" }).check();
  await expect(page.getByRole("region", { name: "What leaves this device" })).toContainText("Europe PMC");
  expect(await stored(page)).toBe(newer);
});

test("one sign-in with OpenRouter gives a model and the web, and a link alone gives nothing", async ({ page, site, outside }) => {
  let challenge: string | null = null;
  outside.host(
    "openrouter.ai",
    withCors(({ url, body }, response) => {
      if (url.pathname === "/auth") {
        challenge = url.searchParams.get("code_challenge");
        return void response.writeHead(302, { location: `${url.searchParams.get("callback_url")}?code=granted` }).end();
      }
      if (url.pathname === "/api/v1/models") return sendJson(response, { data: [{ id: "maker/gpt-5-mini" }] });
      const { code, code_verifier } = JSON.parse(body) as Record<string, string>;
      const isProven = code === "granted" && createHash("sha256").update(code_verifier!).digest("base64url") === challenge;
      sendJson(response, isProven ? { key: KEY } : {}, isProven ? 200 : 403);
    }),
  );
  await page.goto("./?code=planted");
  await page.getByLabel("Provider").selectOption("OpenRouter");
  await page.getByRole("button", { name: "Sign in with OpenRouter" }).click();

  await expect(page.getByText("Signed in.")).toBeVisible();
  await expect(page).toHaveURL(`${site.url}#/settings`);
  await expect(page.getByLabel("OpenRouter key").first()).toHaveValue(KEY);
  await expect(page.getByLabel("Model", { exact: true })).toHaveValue("maker/gpt-5-mini");
  await expect(page.getByRole("switch", { name: "OpenRouter web search" })).toBeChecked();
  expect(outside.requests.filter(({ body }) => body.includes("planted"))).toEqual([]);
});
