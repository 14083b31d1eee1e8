import { once } from "node:events";
import type { ServerResponse } from "node:http";

import { devices, type Page } from "@playwright/test";

import {
  BRIDGE,
  claimBox,
  expect,
  finished,
  MODEL_WORK,
  region,
  serve,
  startCheck,
  test as base,
} from "./harness/index.ts";

type Fault = (file: Buffer, response: ServerResponse) => void;

interface Host {
  url: string;
  /** The names of the model files asked for. */
  downloads: string[];
  /** Answers for each path that matches, until the next call. With no arguments, all is well again. */
  spoil(paths?: RegExp, fault?: Fault): void;
}

const GRAPH = /\.onnx$/;

/** The site, behind a server that can go wrong. */
const test = base.extend<{ host: Host }>({
  host: async ({ site }, use) => {
    let spoilt: { paths?: RegExp; fault?: Fault } = {};
    const downloads: string[] = [];
    const server = await serve(async ({ url: { pathname } }, response) => {
      if (pathname.startsWith("/models/")) downloads.push(pathname.slice("/models/".length));
      const original = await fetch(site.url + pathname.slice(1));
      const file = Buffer.from(await original.arrayBuffer());
      response.statusCode = original.status;
      response.setHeader("content-type", original.headers.get("content-type") ?? "");
      if (spoilt.paths?.test(pathname)) spoilt.fault?.(file, response);
      else response.end(file);
    });
    await use({ url: `${server.origin}/`, downloads, spoil: (paths, fault) => (spoilt = { paths, fault }) });
    await server.close();
  },
});

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

const modelWorkers = (page: Page) => page.workers().filter((worker) => worker.url().endsWith("/model/worker.js"));

async function expectFailure(page: Page, cause: RegExp): Promise<void> {
  await expect(page.getByRole("alert")).toContainText(cause, MODEL_WORK);
  await expect(region(page, "Verdict")).toHaveCount(0);
  await expect(claimBox(page)).toHaveValue(BRIDGE.claim);
}

test.describe("on a phone", () => {
  test.use({ userAgent: devices["Pixel 7"].userAgent });

  test("a download waits for consent, shows its progress, and ends with Cancel", async ({ page, host }) => {
    const halfSent = new Promise<ServerResponse>((resolve) =>
      host.spoil(GRAPH, (file, response) => response.write(file.subarray(0, file.length / 2), () => resolve(response))),
    );
    await page.goto(host.url);
    await startCheck(page, BRIDGE.claim, BRIDGE.documents);
    await expect(page.getByRole("alert")).toContainText(/\d+ MB/);
    expect(host.downloads).toEqual([]);

    await press(page, "Download");
    const bar = page.getByRole("progressbar", { name: /\d+ of \d+ MB/ });
    await expect.poll(() => bar.evaluate((bar: HTMLProgressElement) => bar.position)).toBeCloseTo(0.5, 1);

    const hungUp = once(await halfSent, "close");
    await press(page, "Cancel");
    await hungUp;
    await expect(bar).toHaveCount(0);
  });
});

test("each fault of a download or a worker is named, and Retry mends it", async ({ page, host }) => {
  const faults: [RegExp, Fault, RegExp][] = [
    [GRAPH, (file, response) => response.write(file.subarray(0, 999), () => response.destroy()), /connection failed/],
    [GRAPH, (_, response) => response.writeHead(503).end(), /error 503/],
    [
      GRAPH,
      (file, response) => {
        file[file.length >> 1] ^= 1;
        response.setHeader("cache-control", "max-age=600").end(file);
      },
      /damaged/,
    ],
    [/model\/.*\.wasm$/, (_, response) => response.writeHead(404).end(), /could not start/],
  ];
  await page.goto(host.url);
  for (const [index, [paths, fault, cause]] of faults.entries()) {
    host.spoil(paths, fault);
    await (index === 0 ? startCheck(page, BRIDGE.claim, BRIDGE.documents) : press(page, "Retry"));
    await expectFailure(page, cause);
  }
  host.spoil();
  await press(page, "Retry");
  await expect(page.getByRole("button", { name: "Retry" })).toHaveCount(0);
  await finished(page);

  const checkAgain = async () => {
    await page.goto(`${host.url}#/`);
    await startCheck(page, BRIDGE.claim, BRIDGE.documents);
  };

  await test.step("a worker that dies in a job is replaced", async () => {
    for (const worker of modelWorkers(page)) {
      await worker.evaluate(`self.onmessage = () => { throw new WebAssembly.RuntimeError("unreachable") }; 0`);
    }
    await checkAgain();
    await expectFailure(page, /stopped running/);
  });

  await test.step("a damaged copy in the cache is fetched again, alone, and replaced files go", async () => {
    const graph = host.downloads.find((name) => GRAPH.test(name));
    await page.evaluate(async (graph) => {
      const cache = await caches.open("sourcebound-models");
      for (const name of [graph, "nli-replaced.onnx"]) await cache.put(`models/${name}`, new Response("junk"));
    }, graph);
    host.downloads.length = 0;
    await page.reload();
    await press(page, "Retry");
    await expect(page.getByRole("button", { name: "Retry" })).toHaveCount(0);
    await finished(page);
    expect(host.downloads).toEqual([graph]);
    expect(await page.evaluate(() => caches.match("models/nli-replaced.onnx"))).toBeUndefined();
  });

  await test.step("the page answers while a model's thread is occupied", async () => {
    const occupied = new Promise((resolve) => host.spoil(/\/hold$/, resolve));
    for (const worker of modelWorkers(page)) {
      await worker.evaluate(() => {
        self.onmessage = () => {
          const blocking = new XMLHttpRequest();
          blocking.open("GET", "/hold", false);
          blocking.send();
        };
      });
    }
    await checkAgain();
    await occupied;
    await expect(region(page, "Evidence")).toContainText(BRIDGE.passage);
    await press(page, "Cancel");
    await expect(page.getByRole("button", { name: "Go on" })).toBeVisible();
  });
});
