// Prints one browser's manifest. Usage: node merge.mjs chrome|firefox VERSION

import { readFileSync } from "node:fs";
import process from "node:process";

/** @param {string} name */
function read(name) {
  /** @type {unknown} */
  const manifest = JSON.parse(readFileSync(new URL(`${name}.json`, import.meta.url), "utf8"));
  return /** @type {{ permissions?: string[] }} */ (manifest);
}

const [browser = "", version] = process.argv.slice(2);
const [common, own] = [read("common"), read(browser)];
const permissions = [common, own].flatMap((manifest) => manifest.permissions ?? []);
process.stdout.write(`${JSON.stringify({ ...common, version, ...own, permissions }, null, 2)}\n`);
