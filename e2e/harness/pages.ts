import type { Outside } from "./outside.ts";
import { type Handler, withCors } from "./server.ts";

interface PageOptions {
  type?: string;
  status?: number;
  /** Like most news sites, a page sends no CORS headers unless this is set, so only the extension can read it. */
  cors?: boolean;
}

/** Pages on other sites, by address. Any other path on their hosts is not found. */
export class Pages {
  private handlers = new Map<string, Handler>();

  constructor(private outside: Outside) {}

  /** Returns the address. */
  add(address: string, body: string | Buffer, options: PageOptions = {}): string {
    const { type = "text/html; charset=utf-8", status = 200, cors = false } = options;
    const send: Handler = (_, response) => void response.writeHead(status, { "content-type": type }).end(body);
    const { hostname, href } = new URL(address);
    this.handlers.set(href, cors ? withCors(send) : send);
    this.outside.host(hostname, (request, response) => {
      const handler = this.handlers.get(request.url.href);
      return handler ? handler(request, response) : void response.writeHead(404).end();
    });
    return address;
  }
}
