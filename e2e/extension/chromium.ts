import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { type BrowserContext, chromium, type Page, type Worker } from "@playwright/test";

import type { Action } from "../../extension/src/requests.ts";
import { chromiumOptions } from "../harness/browsers.ts";
import type { Outside } from "../harness/outside.ts";
import { SITE_FOLDER } from "../harness/site.ts";

const unpacked = new Map<string, string>();

/** The zip that users get, unpacked into a new folder that lasts as long as this process. */
export function unpack(browser: "chrome" | "firefox"): string {
  const zip = join(SITE_FOLDER, "..", `sourcebound-${browser}.zip`);
  if (!existsSync(zip)) throw new Error(`${zip} is missing. Run ./run build first.`);
  const folder = mkdtempSync(join(tmpdir(), `sourcebound-${browser}-`));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  execFileSync("python3", ["-m", "zipfile", "--extract", zip, folder]);
  return folder;
}

/** One unpacked copy for all tests, which must not change it. */
export function packageOf(browser: "chrome" | "firefox"): string {
  if (!unpacked.has(browser)) unpacked.set(browser, unpack(browser));
  return unpacked.get(browser)!;
}

/** The built package, unchanged, in Chromium's own side panel. */
export class Extension {
  readonly id: string;
  private openPanel?: Page;

  private constructor(
    readonly context: BrowserContext,
    readonly background: Worker,
  ) {
    this.id = new URL(background.url()).host;
  }

  static async launch(outside: Outside): Promise<Extension> {
    // Playwright otherwise passes over a side panel.
    process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1";
    const { args, ...options } = chromiumOptions(outside);
    const folder = packageOf("chrome");
    const context = await chromium.launchPersistentContext("", {
      ...options,
      viewport: null,
      serviceWorkers: "allow",
      args: [
        ...args,
        `--disable-extensions-except=${folder}`,
        `--load-extension=${folder}`,
        "--enable-unsafe-extension-debugging",
        "--window-size=1280,1000",
      ],
    });
    return new Extension(context, context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker")));
  }

  async visit(address: string): Promise<Page> {
    const tab = await this.context.newPage();
    await tab.goto(address, { waitUntil: "domcontentloaded" });
    return tab;
  }

  /** Clicks the toolbar button, which grants the tab as a real click does. Returns the side panel. */
  async clickToolbar(tab: Page): Promise<Page> {
    const devTools = await this.context.browser()!.newBrowserCDPSession();
    const { targetInfos } = await devTools.send("Target.getTargets", { filter: [{ type: "tab" }] });
    const { targetId } = targetInfos.findLast(({ url }) => url === tab.url())!;
    const isOpen = this.openPanel?.isClosed() === false;
    const panel = isOpen ? this.openPanel! : this.context.waitForEvent("page");
    await devTools.send("Extensions.triggerAction", { id: this.id, targetId });
    await devTools.detach();
    this.openPanel = await panel;
    await this.openPanel.locator(".this-page").waitFor();
    return this.openPanel;
  }

  /** No tool can open a context menu, so this fires the event that choosing its item fires. */
  async chooseInMenu(action: Action, selectionText?: string): Promise<void> {
    await this.background.evaluate(async (click) => {
      // It fails for an item that is not in the menu.
      await chrome.contextMenus.update(click.menuItemId, {});
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      (chrome.contextMenus.onClicked as unknown as { dispatch(...args: unknown[]): void }).dispatch(click, tab);
    }, { menuItemId: action, selectionText });
  }

  /** No tool can answer the browser's permission prompt, so this gives the answer beforehand, in its settings. */
  async consentToAllSites(): Promise<void> {
    const settings = await this.visit("chrome://extensions");
    for (const host of ["http://*/*", "https://*/*"]) {
      await settings.evaluate(`chrome.developerPrivate.addHostPermission("${this.id}", "${host}")`);
    }
    await settings.close();
  }
}

/** The highlighted passages of a page by tint, as any script on it sees them. */
export function highlightsOf(tab: Page): Promise<Record<string, string>> {
  return tab.evaluate(() =>
    Object.fromEntries([...CSS.highlights].map(([name, ranges]) => [name.replace("sourcebound-", ""), [...ranges].join("")])),
  );
}
