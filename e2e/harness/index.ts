import { test as base, type Page } from "@playwright/test";

import { claimBox } from "./app.ts";
import { chromiumOptions } from "./browsers.ts";
import { ScriptedModel } from "./language-model.ts";
import { Outside } from "./outside.ts";
import { Pages } from "./pages.ts";
import { serveSite, type Site } from "./site.ts";
import { Wikipedia } from "./wikipedia.ts";

export { expect } from "@playwright/test";
export * from "./agents.ts";
export * from "./app.ts";
export * from "./bridge.ts";
export * from "./browsers.ts";
export * from "./language-model.ts";
export * from "./outside.ts";
export * from "./server.ts";
export * from "./settings.ts";
export * from "./site.ts";

interface PerTest {
  /** Answers as en.wikipedia.org, and finds nothing until articles are added. */
  wikipedia: Wikipedia;
  pages: Pages;
  llm: ScriptedModel;
  /**
   * The app's first screen, in a tab that stays open for the whole spec file, so that its models load once.
   * Settings, history and what is typed carry over between the file's tests. Use `page` for a first visit.
   */
  warmPage: Page;
}

interface PerWorker {
  site: Site;
  outside: Outside;
  modelServer: ScriptedModel;
  warmTab: { page: Page; specFile?: string };
}

async function useUntilClosed<T extends { close(): Promise<void> }>(value: T, use: (value: T) => Promise<void>) {
  await use(value);
  await value.close();
}

export const test = base.extend<PerTest, PerWorker>({
  site: [async ({}, use) => useUntilClosed(await serveSite(), use), { scope: "worker" }],
  outside: [async ({}, use) => useUntilClosed(await Outside.start(), use), { scope: "worker" }],
  modelServer: [async ({}, use) => useUntilClosed(await ScriptedModel.start(), use), { scope: "worker" }],
  launchOptions: [({ outside }, use) => use(chromiumOptions(outside)), { scope: "worker" }],

  baseURL: ({ site }, use) => use(site.url),
  // It would fetch the whole site again in every test. The tests of working offline allow it.
  serviceWorkers: "block",

  wikipedia: [
    async ({ outside }, use) => {
      const wikipedia = new Wikipedia();
      outside.host("en.wikipedia.org", wikipedia.handler);
      await use(wikipedia);
      outside.reset();
    },
    { auto: true },
  ],

  pages: ({ outside }, use) => use(new Pages(outside)),

  llm: async ({ modelServer }, use) => {
    await use(modelServer);
    modelServer.reset();
  },

  warmTab: [
    async ({ browser, site }, use) => {
      const context = await browser.newContext({ baseURL: site.url, serviceWorkers: "block" });
      await use({ page: await context.newPage() });
      await context.close();
    },
    { scope: "worker" },
  ],

  warmPage: async ({ warmTab, site }, use, { file }) => {
    if (warmTab.specFile !== file) {
      warmTab.page = await freshTabWithModelFiles(warmTab.page, site);
      warmTab.specFile = file;
    }
    await warmTab.page.goto("./#/");
    await claimBox(warmTab.page).waitFor();
    await use(warmTab.page);
  },
});

async function freshTabWithModelFiles(old: Page, site: Site): Promise<Page> {
  const context = old.context();
  await Promise.all(context.pages().map((page) => page.close()));
  const page = await context.newPage();
  const devTools = await context.newCDPSession(page);
  const { origin } = new URL(site.url);
  await devTools.send("Storage.clearDataForOrigin", { origin, storageTypes: "local_storage,indexeddb" });
  return page;
}
