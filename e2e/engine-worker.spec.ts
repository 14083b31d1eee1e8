import { once } from "node:events";
import type { ServerResponse } from "node:http";

import type { Page } from "@playwright/test";

import { addDocuments, BRIDGE, claimBox, expect, type Outside, startCheck, test, withCors } from "./harness/index.ts";

/** Wikipedia takes each request and never answers. */
function stallWikipedia(outside: Outside): ServerResponse[] {
  const stalled: ServerResponse[] = [];
  outside.host(
    "en.wikipedia.org",
    withCors((_, response) => void stalled.push(response)),
  );
  return stalled;
}

function engineWorkers(page: Page) {
  return page.workers().filter((worker) => worker.url().endsWith("/engine/worker.js"));
}

test("a request has no cookie or referrer, and Cancel ends it", async ({ page, context, outside }) => {
  const stalled = stallWikipedia(outside);
  await context.addCookies([{ name: "id", value: "1", url: "https://en.wikipedia.org", sameSite: "None" }]);
  await page.goto("./");
  await startCheck(page, BRIDGE.claim);
  await expect.poll(() => stalled.length).toBeGreaterThan(0);
  expect(Object.keys(stalled[0].req.headers).filter((name) => /cookie|referer/.test(name))).toEqual([]);

  const ended = Promise.all(stalled.map((response) => once(response, "close")));
  await page.getByRole("button", { name: "Cancel" }).click();
  await ended;
});

test("a service's redirect is not followed", async ({ page, outside }) => {
  outside.host(
    "en.wikipedia.org",
    withCors((_, response) => void response.writeHead(307, { location: "https://elsewhere.test/" }).end()),
  );
  await page.goto("./");
  await startCheck(page, BRIDGE.claim);
  await expect(page.getByRole("alert")).toContainText("redirected the request");
  expect(outside.requests.filter(({ url }) => url.hostname === "elsewhere.test")).toEqual([]);
});

test("a worker that dies fails its check, and Retry gets a new one", async ({ page, outside }) => {
  const stalled = stallWikipedia(outside);
  await page.goto("./");
  await startCheck(page, BRIDGE.claim);
  await expect.poll(() => stalled.length).toBeGreaterThan(0);

  // This is how a panic inside a future surfaces.
  await engineWorkers(page)[0].evaluate(() => void Promise.reject(new WebAssembly.RuntimeError("unreachable")));
  await expect(page.getByRole("alert")).toContainText("stopped unexpectedly");
  await expect.poll(() => engineWorkers(page)).toEqual([]);

  stalled.length = 0;
  await page.getByRole("button", { name: "Retry" }).click();
  await expect.poll(() => stalled.length).toBeGreaterThan(0);
});

test("a reload before the engine has begun keeps the claim in its box", async ({ page, context }) => {
  await context.route("**/engine/worker.js", () => {});
  await page.goto("./");
  await startCheck(page, BRIDGE.claim);
  await page.getByRole("button", { name: "Cancel" }).waitFor();
  await page.reload();
  await expect(claimBox(page)).toHaveValue(BRIDGE.claim);
});

for (const file of ["worker.js", "bindings_bg.wasm"]) {
  test(`an engine whose ${file} does not arrive says so`, async ({ page, context }) => {
    await context.route(`**/engine/${file}`, (route) => route.fulfill({ status: 404 }));
    await page.goto("./");
    await addDocuments(page, BRIDGE.documents);
    await expect(page.getByRole("alert")).toContainText("did not load");
  });
}
