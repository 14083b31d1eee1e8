// How long History takes to open with 100 and with 1,000 reports stored. Run by scripts/bench_history.sh.

import { chromium, type Page } from "@playwright/test";

import { chromiumOptions } from "../harness/browsers.ts";
import { manyReports, migrated, storeHistory } from "../harness/history.ts";
import { Outside } from "../harness/outside.ts";
import { serveSite } from "../harness/site.ts";

const ROUNDS = 21;

/** From the click on the link, in a page that has just loaded, until the first row is there. */
async function timeOpening(page: Page): Promise<number> {
  await page.goto("about:blank");
  await page.goto("./");
  return page.getByRole("link", { name: "History" }).evaluate(
    (link: HTMLElement) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        new MutationObserver(() => {
          if (document.querySelector(".history li")) resolve(performance.now() - start);
        }).observe(document.body, { childList: true, subtree: true });
        link.click();
      }),
  );
}

function median(times: number[]): number {
  return Number(times.toSorted((a, b) => a - b)[(times.length - 1) / 2].toFixed(1));
}

const [site, outside] = await Promise.all([serveSite(), Outside.start()]);
const sides = [];
for (const reports of [100, 1000]) {
  // A profile of its own keeps IndexedDB on disk, as a user's is.
  const options = { ...chromiumOptions(outside), baseURL: site.url, serviceWorkers: "block" as const };
  const context = await chromium.launchPersistentContext("", options);
  const page = await context.newPage();
  await storeHistory(page, manyReports(reports));
  await migrated(page);
  sides.push({ context, page, times: [] as number[] });
}
// They take turns, so that a busy moment slows both alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const { page, times } of sides) times.push(await timeOpening(page));
}
const [few, many] = sides.map(({ times }) => median(times));
console.log(JSON.stringify({ ms_with_100: few, ms_with_1000: many, ratio: Number((many / few).toFixed(2)) }));
await Promise.all([...sides.map(({ context }) => context.close()), site.close(), outside.close()]);
