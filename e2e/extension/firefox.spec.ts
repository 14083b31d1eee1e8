import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, launchFirefox, MODEL_WORK, serve, test } from "../harness/index.ts";
import { unpack } from "./chromium.ts";
import { COST, OPENED, source, STORY, WIKIPEDIA } from "./news.ts";

/** No tool can drive Firefox's sidebar, so this script in it clicks as a user would, and reports in a new tab. */
async function user(claim: string) {
  const find = async (selector: string, text: string) => {
    for (;;) {
      const alert = document.querySelector("[role=alert]");
      if (alert) throw new Error(alert.textContent);
      const found = [...document.querySelectorAll<HTMLElement>(selector)].find((one) => one.textContent.includes(text));
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  };
  const seen = new URLSearchParams();
  try {
    (await find("nav a", "This page")).click();
    (await find("button", "Check this page")).click();
    (await find("li label", claim)).click();
    (await find("button", "Check 1 claim")).click();
    await find("[role=status]", "Finished");
    seen.set("claim", (await find("li", claim)).textContent);
    (await find("button", "Audit this page's links")).click();
    seen.set("links", (await find(".page-list", "Finished")).textContent);
  } catch (error) {
    seen.set("error", String(error));
  }
  await chrome.tabs.create({ url: `https://report.test/seen?${seen}`, active: false });
}

/** The built package, with what a user would give by clicking: an open sidebar, and access to sites. */
function packageWithUser(): string {
  const folder = unpack("firefox");
  const edit = (name: string, change: (text: string) => string) =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name), "utf8")));
  edit("manifest.json", (text) =>
    text.replace("optional_host_permissions", "host_permissions").replace(/("open_at_install": )false/, "$1true"),
  );
  edit("panel.js", (text) => `${text}\n(${user})(${JSON.stringify(OPENED)});`);
  return folder;
}

test("Firefox's sidebar checks a claim with no key, and audits links", async ({ outside, pages, wikipedia }) => {
  const reached: string[] = [];
  const inside = await serve(({ url }, response) => {
    reached.push(url.pathname);
    response.end();
  });
  outside.host("short.test", (_, response) => void response.writeHead(302, { location: `${inside.origin}/hop` }).end());
  wikipedia.add("Marlow Vale bridge", WIKIPEDIA);
  pages.add("https://council.test/accounts", source("Accounts", COST.replace("40", "14")));
  pages.add("https://report.test/", "");
  const firefox = await launchFirefox(outside);
  try {
    const [tab] = await firefox.pages();
    await tab.goto(pages.add("https://news.test/story", STORY));
    await firefox.installExtension(packageWithUser());

    const report = () => outside.requests.find(({ url }) => url.pathname === "/seen")?.url.searchParams;
    await expect.poll(report, MODEL_WORK).toBeDefined();
    expect(report()?.get("error")).toBeNull();
    expect(report()?.get("claim")).toContain("A source states this");
    expect(report()?.get("links")).toContain(`${COST}contradicted`);
    await expect.poll(() => tab.evaluate(() => [...(CSS.highlights.get("sourcebound-bad") ?? [])].join(""))).toBe(COST);
    expect(outside.requests.map(({ url }) => url.hostname)).toContain("short.test");
    expect(reached).toEqual([]);
  } finally {
    await Promise.all([firefox.close(), inside.close()]);
  }
});
