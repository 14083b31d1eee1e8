// Every wait on a worker ends in an answer or a message.

import type { BrowserContext, Page } from "@playwright/test";

import { addDocuments, BRIDGE, expect, MODEL_WORK, startCheck, test } from "./harness/index.ts";

/** Each is a worker's whole script. */
const SILENT = {
  "never starts": "",
  "never answers": `
    postMessage('"Ready"');
    onmessage = ({ ports: [engine] }) => engine?.postMessage("linked");`,
};

async function replaceWorker(context: BrowserContext, name: string, body: string): Promise<void> {
  await context.route(`**/${name}/worker.js`, (route) => route.fulfill({ contentType: "text/javascript", body }));
}

const workers = (page: Page, name: string) => page.workers().filter((worker) => worker.url().endsWith(`/${name}/worker.js`));

/** Lets the engine worker's time pass in an instant, by setting off the alarms that it has set. */
async function withAlarmsInReach(context: BrowserContext): Promise<void> {
  const prelude = `
    const setAlarm = self.setTimeout;
    self.alarms = [];
    self.setTimeout = (wake, millis) => (self.alarms.push(wake), setAlarm(wake, millis));`;
  await context.route("**/engine/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: prelude + (await response.text()) });
  });
}

async function ringAlarmsUntil(page: Page, message: string): Promise<void> {
  await expect(async () => {
    await workers(page, "engine")[0].evaluate("self.alarms.splice(0).forEach((wake) => wake())");
    await expect(page.getByRole("alert")).toContainText(message, { timeout: 1000 });
  }).toPass({ timeout: 20_000 });
}

for (const [fault, message] of [
  ["never starts", "did not load"],
  ["never answers", "stopped answering"],
] as const) {
  test(`an engine worker that ${fault} is given up, and the next file gets a new one`, async ({ page, context }) => {
    await page.clock.install();
    await replaceWorker(context, "engine", SILENT[fault]);
    await page.goto("./");
    await Promise.all([page.waitForEvent("worker"), addDocuments(page, BRIDGE.documents)]);
    await workers(page, "engine")[0].evaluate("new Promise((resolve) => setTimeout(resolve, 200))");
    await page.clock.runFor("03:00");
    await expect(page.getByRole("alert")).toContainText(message);

    await context.unrouteAll();
    await addDocuments(page, BRIDGE.documents);
    await expect(page.getByText(/· \d+ words/)).toBeVisible();
  });
}

test("an engine worker that is only waiting is not given up", async ({ page, context }) => {
  await page.clock.install();
  await replaceWorker(context, "documents", SILENT["never starts"]);
  await page.goto("./");
  await addDocuments(page, BRIDGE.documents);
  await expect.poll(() => workers(page, "documents").length).toBe(1);
  for (let step = 0; step < 10; step++) {
    await page.clock.runFor("00:30");
    await workers(page, "engine")[0].evaluate("new Promise((resolve) => setTimeout(resolve, 50))");
  }
  await expect(page.getByText("reading…")).toBeVisible();
});

for (const [name, fault, message] of [
  ["documents", "never starts", "The document reader did not load"],
  ["documents", "never answers", "took more than 30 seconds"],
  ["model", "never starts", "could not start"],
  ["model", "never answers", "stopped running"],
] as const) {
  test(`a ${name} worker that ${fault} is given up`, async ({ page, context }) => {
    await withAlarmsInReach(context);
    await replaceWorker(context, name, SILENT[fault]);
    await page.goto("./");
    if (name === "model") await startCheck(page, BRIDGE.claim, BRIDGE.documents);
    else await addDocuments(page, BRIDGE.documents);
    await expect.poll(() => workers(page, name).length, MODEL_WORK).toBeGreaterThan(0);
    await workers(page, name)[0].evaluate("new Promise((resolve) => setTimeout(resolve, 1000))");
    await ringAlarmsUntil(page, message);
    await expect.poll(() => workers(page, name)).toEqual([]);
  });
}

test("no worker starts another, which can freeze it in Firefox", async ({ page }) => {
  await page.addInitScript(() => {
    const started: string[] = [];
    const Counted = class extends Worker {
      constructor(script: string, options: WorkerOptions) {
        super(script, options);
        started.push(script);
      }
    };
    Object.assign(window, { Worker: Counted, started });
  });
  await page.goto("./");
  await startCheck(page, BRIDGE.claim, BRIDGE.documents);
  await expect.poll(() => workers(page, "model").length, MODEL_WORK).toBeGreaterThan(0);
  const running = page.workers().map((worker) => worker.url());
  expect(await page.evaluate("started")).toEqual(expect.arrayContaining(running));
});
