import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import type { LaunchOptions } from "@playwright/test";
import puppeteer, { type Browser } from "puppeteer-core";

import type { Outside } from "./outside.ts";

function findBrowser(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`${names[0]} is missing. Install it, or set ${variable} to its path.`);
  return path;
}

/** Options for a Chromium that reaches only loopback and `outside`. */
export function chromiumOptions(outside: Outside): LaunchOptions & { args: string[] } {
  return {
    executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser"]),
    args: [
      `--proxy-server=127.0.0.1:${outside.port}`,
      // By default, link-local addresses would go around the proxy as well.
      "--proxy-bypass-list=<-loopback>;127.0.0.1;localhost",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      "--ignore-certificate-errors",
      "--disable-quic",
      "--disable-gpu",
    ],
  };
}

/** A Firefox that reaches only loopback and `outside`. Playwright drives only its own patched build. */
export function launchFirefox(outside: Outside, preferences: Record<string, unknown> = {}): Promise<Browser> {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]),
    acceptInsecureCerts: true,
    timeout: 120_000,
    // `outside` records requests. Puppeteer would have Firefox keep a copy of every response too.
    networkEnabled: false,
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": outside.port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": outside.port,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "network.dns.disablePrefetch": true,
      "network.trr.mode": 5,
      ...preferences,
    },
  });
}
