import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";

import sirv from "sirv";

import { listen } from "./server.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
export const SITE_FOLDER = resolve(process.env.SOURCEBOUND_SITE ?? join(ROOT, "dist/site"));
const SUB_PATH = "/some/sub/path/";

export interface Site {
  /** Ends in a slash. */
  url: string;
  /** The paths asked for, relative to `url` where they are below it. */
  requests: string[];
  close(): Promise<void>;
}

/** A plain static server with the headers of GitHub Pages, which lets any file be ten minutes stale. */
export async function serveSite(folder = SITE_FOLDER): Promise<Site> {
  if (!existsSync(folder)) throw new Error(`${folder} is missing. Run ./run build first.`);
  const files = sirv(folder, { dev: true, etag: true });
  const requests: string[] = [];
  const server = createServer((request, response) => {
    const path = request.url ?? "";
    requests.push(path.replace(SUB_PATH, ""));
    if (!path.startsWith(SUB_PATH)) return void response.writeHead(404).end();
    response.setHeader("cache-control", "max-age=600");
    response.setHeader("access-control-allow-origin", "*");
    request.url = path.slice(SUB_PATH.length - 1);
    files(request, response);
  });
  const { origin, close } = await listen(server);
  return { url: origin + SUB_PATH, requests, close };
}
