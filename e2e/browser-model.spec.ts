// The browser's own language model, played by a scripted object. The on-device models are real.

import type { Page } from "@playwright/test";

import { addBrowserModel } from "./harness/browser-model.ts";
import {
  agreeable,
  BRIDGE,
  expect,
  finished,
  MODEL_WORK,
  region,
  seedSettings,
  settingsSection,
  startCheck,
  test,
  testConnection,
} from "./harness/index.ts";

const contextWindow = 3000;
const offer = (page: Page) => page.getByRole("complementary", { name: "The browser’s own model" });
const openSessions = (page: Page) => page.evaluate("browserModel.openSessions");

test("nothing shows where the device cannot run it", async ({ page, llm }) => {
  await addBrowserModel(page, llm, { availability: "unavailable", contextWindow });
  await page.goto("./");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(offer(page)).toHaveCount(0);
  const section = await settingsSection(page, "Language model");
  await expect(section.getByLabel("Provider")).not.toContainText("browser");

  await seedSettings(page, { connections: { language_model: "browser" } });
  expect(await testConnection(section)).toContain("This browser or device cannot run it.");
});

test("one click downloads it, with progress, and switches it on", async ({ page, llm }) => {
  await addBrowserModel(page, llm, { availability: "downloadable", contextWindow });
  await page.goto("./");
  await expect(offer(page)).toContainText("a few gigabytes");
  await offer(page).getByRole("button").click();
  await expect(offer(page)).toContainText("0%");
  await page.evaluate("browserModel.failDownload()");
  await expect(page.getByRole("alert")).toContainText("did not download");

  await offer(page).getByRole("button").click();
  await expect(offer(page)).toContainText("0%");
  await page.evaluate("browserModel.download(0.25)");
  await expect(page.getByRole("progressbar", { name: /language model: 25%/ })).toBeVisible();
  await page.evaluate("browserModel.download(1)");
  await expect(page.getByRole("switch", { name: "This browser’s own model" })).toBeChecked();
  await expect(page.getByText("Your documents stay on this device.")).toBeVisible();
  await expect(offer(page)).toHaveCount(0);

  llm.reply("other", { ready: true });
  expect(await testConnection(await settingsSection(page, "Language model"))).toMatch(/^It works\..* only 3000 tokens/);
  expect(await openSessions(page)).toBe(0);
});

test("a no-key report offers a full verdict, which fits the context and sends nothing", async ({ page, llm, outside }) => {
  agreeable(llm);
  await addBrowserModel(page, llm, { availability: "available", contextWindow });
  await seedSettings(page, { connections: { services: {} } });
  await startCheck(page, BRIDGE.claim, BRIDGE.documents);
  await finished(page);
  expect(llm.chats).toEqual([]);

  await offer(page).getByRole("button").click();
  await expect(region(page, "Verdict").getByRole("heading", { level: 2 })).toHaveText("True", MODEL_WORK);
  await finished(page);
  expect(llm.chatsOf("classifier")[0].request.body).toContain("deciding_finding");
  expect(Math.max(...llm.chats.map(({ system, user }) => (system + user).length / 4))).toBeLessThan(contextWindow);
  expect([outside.requests, await openSessions(page)]).toEqual([[], 0]);

  await test.step("Cancel ends the call that is under way", async () => {
    llm.reply("initial_query", () => undefined);
    await startCheck(page, BRIDGE.claim);
    await expect.poll(() => llm.chatsOf("initial_query").length).toBe(2);
    expect(await openSessions(page)).toBe(1);
    await page.getByRole("button", { name: "Cancel" }).click();
    await expect.poll(() => openSessions(page)).toBe(0);
  });
});
