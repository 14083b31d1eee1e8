// The model has 135 million parameters. It proves the wire formats and that we survive a poor model, and says
// nothing of the quality of verdicts, so no test here expects one.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import {
  BRIDGE,
  citations,
  expect,
  finished,
  type Listening,
  region,
  seedSettings,
  settingsSection,
  startCheck,
  test,
  testConnection,
} from "../harness/index.ts";
import { freeAddress, importModel, MODEL, startLlamaServer, startMediaWiki, startOllama } from "./servers.ts";

const KEY = "peer-key-0123456789";
const ARTICLES = {
  "Harbour Bridge": `The '''Harbour Bridge''' in [[Samplewick]] opened to traffic in 1931.\n\n== Design ==\nIt is a steel arch.`,
  "Tern Reservoir": `{| class="infobox"
! colspan="2" | Tern Reservoir
|-
! Opened
| 1964
|-
! Surface area
| 85 hectares
|}
The '''Tern Reservoir''' holds 10<sup>6</sup> litres of water.

== See also ==
* [[Dry reservoirs]]`,
  Samplewick: "'''Samplewick''' is a fictional town that serves as a sample.",
};
const SLOW_MODEL = { timeout: 600_000 };
/** One whole check takes minutes, so the others stop at a cap once their wire format has been used. */
const FEW_CALLS = 2;

let folder: string;
let wiki: Listening;
let llamaServer: Listening;

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "sourcebound-peers-"));
  wiki = await startMediaWiki(folder, ARTICLES);
  llamaServer = await startLlamaServer(await importModel(folder), KEY);
});

test.afterAll(async () => {
  await Promise.all([wiki?.close(), llamaServer?.close()]);
  rmSync(folder, { recursive: true, force: true });
});

/** Sets up a provider by hand, beside the wiki and the smallest budget. */
async function choose(page: Page, provider: string, address: string, calls = 80) {
  const services = { wikipedia: { address: `${wiki.origin}/api.php` } };
  await seedSettings(page, { connections: { services }, preferences: { queries: 1, results: 1, caps: { calls } } });
  const section = await settingsSection(page, "Language model");
  await section.getByLabel("Provider").selectOption(provider);
  await section.getByText("More options").click();
  await section.getByLabel(`${provider} address`).fill(address);
  return section;
}

/** Waits for the open check to end. Returns the cause if it stopped. */
async function outcome(page: Page): Promise<string | undefined> {
  const status = page.getByRole("status").filter({ hasText: /^(Finished|Stopped)/ });
  await status.waitFor({ state: "attached", ...SLOW_MODEL });
  return (await status.textContent())?.startsWith("Stopped") ? page.getByRole("alert").innerText() : undefined;
}

async function check(page: Page): Promise<string | undefined> {
  await page.goto("./#/");
  await startCheck(page, BRIDGE.claim, BRIDGE.documents);
  return outcome(page);
}

/** The fault is the small model's, so the wire and the server worked. */
const POOR_REPLY = /was unusable|cut off by the token limit/;

test("MediaWiki is searched and read, and its words are quoted", async ({ warmPage: page }) => {
  const wikipedia = (await settingsSection(page, "Search")).getByRole("group", { name: "Wikipedia" });
  await wikipedia.getByText("Use another MediaWiki").click();
  await wikipedia.getByLabel("Wikipedia address").fill(`${wiki.origin}/api.php`);
  expect(await testConnection(wikipedia)).toContain("It works.");

  await page.goto("./#/");
  await startCheck(page, BRIDGE.claim);
  await finished(page);
  await expect(region(page, "Verdict")).toContainText("A source states this");
  await citations(page).first().click();
  await expect(page.locator("mark").first()).toContainText(BRIDGE.passage);
  await expect(region(page, "Evidence").locator(`a[href^="${wiki.origin}"]`).first()).toBeVisible();
});

test("MediaWiki's infobox answers a claim, and a power stays raised", async ({ warmPage: page }) => {
  await seedSettings(page, { connections: { services: { wikipedia: { address: `${wiki.origin}/api.php` } } } });
  await page.goto("./#/");
  await startCheck(page, "The Tern Reservoir has a surface area of 85 hectares.");
  await finished(page);
  await expect(region(page, "Verdict")).toContainText("A source states this");
  await expect(region(page, "Evidence")).toContainText("holds 10⁶ litres");
  await expect(region(page, "Evidence")).not.toContainText("Dry reservoirs");
  await citations(page).first().click();
  await expect(page.locator("mark").filter({ hasText: "85 hectares" })).toBeVisible();
});

test("llama-server, in its OpenAI form, takes a check to its end", async ({ warmPage: page }) => {
  const section = await choose(page, "llama-server", llamaServer.origin);
  await section.getByLabel("llama-server key").fill("not-the-key");
  expect(await testConnection(section)).toContain("did not accept the key");
  await section.getByLabel("llama-server key").fill(KEY);
  expect(await testConnection(section)).toMatch(/It works\. smollm2 .* only 4096 tokens/);

  let stopped = await check(page);
  for (let retries = 0; stopped && retries < 3; retries++) {
    expect(stopped).toMatch(POOR_REPLY);
    await page.getByRole("button", { name: "Retry" }).click();
    await page.getByRole("button", { name: "Cancel" }).waitFor();
    stopped = await outcome(page);
  }
  expect(stopped).toBeUndefined();
  await expect(region(page, "Article")).not.toBeEmpty();
  await expect(page.getByRole("main")).toContainText(`${MODEL} (llama-server)`);
});

// In this form the server ignores the schema, so the small model seldom gets past the first step.
test("llama-server, in its Anthropic form, answers and is billed", async ({ warmPage: page }) => {
  const section = await choose(page, "Anthropic", llamaServer.origin, FEW_CALLS);
  await section.getByLabel("Anthropic key").fill(KEY);
  expect(await testConnection(section)).toContain(`It works. ${MODEL} (Anthropic)`);

  const stopped = await check(page);
  if (stopped && !stopped.includes("your cap")) expect(stopped).toMatch(POOR_REPLY);
  await expect(page.getByRole("main")).toContainText(/[1-9][\d,]* tokens/);
});

test("Ollama answers the agents, with the context size set", async ({ warmPage: page }) => {
  const ollama = await startOllama(folder, await freeAddress());
  try {
    const section = await choose(page, "Ollama", ollama.origin, FEW_CALLS);
    expect(await testConnection(section)).toContain(`It works. ${MODEL}:latest (Ollama)`);
    const loaded = (await (await fetch(`${ollama.origin}/api/ps`)).json()) as { models: { context_length: number }[] };
    expect(loaded.models[0]?.context_length, "the model's own, where Ollama's default is 4096").toBe(8192);

    const stopped = await check(page);
    if (stopped && !stopped.includes("your cap")) expect(stopped).toMatch(POOR_REPLY);
    await expect(region(page, "Evidence")).toContainText("bridge.txt");
    await expect(page.getByRole("main")).toContainText(/[1-9][\d,]* tokens/);
  } finally {
    await ollama.close();
  }
});

test("Ollama refuses a hosted page until it is started with the line that Test gives", async ({ page, site, outside }) => {
  outside.host("desk.test", async ({ url }, response) => {
    const file = await fetch(new URL(url.pathname.slice(1), site.url));
    const body = Buffer.from(await file.arrayBuffer());
    response.writeHead(file.status, { "content-type": file.headers.get("content-type") ?? "" }).end(body);
  });
  await page.context().grantPermissions(["local-network-access"]);
  await page.goto("https://desk.test/");
  const address = await freeAddress();
  let ollama = await startOllama(folder, address);
  try {
    const section = await choose(page, "Ollama", address);
    const origins = /OLLAMA_ORIGINS=(\S+) ollama serve/.exec(await testConnection(section))?.[1];
    expect(origins).toBe("https://desk.test");
    await ollama.close();
    ollama = await startOllama(folder, address, origins);
    expect(await testConnection(section)).toContain("It works.");
  } finally {
    await ollama.close();
  }
});
