import { execFileSync } from "node:child_process";
import type { Duplex } from "node:stream";
import { createSecureContext, TLSSocket } from "node:tls";

import { type Handler, listen, type Listening, type Received, serverOf } from "./server.ts";

/**
 * The whole internet, as the browser sees it: a proxy that forwards nothing. A host that a test has not set
 * up is unreachable. It catches workers and extensions too, which Playwright's own routing can miss.
 */
export class Outside {
  /** Every request to a host that is not loopback, answered or not, but for the browser's own. */
  requests: Received[] = [];
  private hosts = new Map<string, Handler>();
  private proxy!: Listening;

  static async start(): Promise<Outside> {
    const outside = new Outside();
    const server = serverOf((request, response) => {
      if (!isBrowsersOwn(request)) outside.requests.push(request);
      const handler = outside.hosts.get(request.url.hostname);
      return handler ? handler(request, response) : void response.destroy();
    });
    const secureContext = selfSignedContext();
    server.on("connect", (_, socket: Duplex) => {
      socket.on("error", () => socket.destroy());
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      server.emit("connection", new TLSSocket(socket, { isServer: true, secureContext }));
    });
    outside.proxy = await listen(server);
    return outside;
  }

  get port(): number {
    return Number(new URL(this.proxy.origin).port);
  }

  /** Answers for a host over both http and https, until the test ends. */
  host(hostname: string, handler: Handler): void {
    this.hosts.set(hostname, handler);
  }

  unplug(hostname: string): void {
    this.hosts.delete(hostname);
  }

  reset(): void {
    this.hosts.clear();
    this.requests = [];
  }

  close(): Promise<void> {
    return this.proxy.close();
  }
}

/** Browsers call their makers for updates and settings. A web page's request would say `cross-site`. */
function isBrowsersOwn({ url, headers }: Received): boolean {
  const toMaker = /(^|\.)(google|googleapis|gstatic|gvt1|mozilla)\.(com|net|org)$/.test(url.hostname);
  return toMaker && headers["sec-fetch-site"] !== "cross-site";
}

function selfSignedContext() {
  const command = "req -x509 -newkey rsa:2048 -nodes -subj /CN=outside.test -days 2 -keyout -";
  const pem = execFileSync("openssl", command.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
  return createSecureContext({ key: pem, cert: pem });
}
