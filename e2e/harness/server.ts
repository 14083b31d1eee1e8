import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { text } from "node:stream/consumers";
import { TLSSocket } from "node:tls";

export interface Received {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export type Handler = (request: Received, response: ServerResponse) => void | Promise<void>;

export interface Listening {
  /** Such as `http://127.0.0.1:4321`. */
  origin: string;
  close(): Promise<void>;
}

/** Listens on a loopback port that the system picks. */
export async function listen(server: Server): Promise<Listening> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}

/** A server that reads each request whole before it calls the handler. */
export function serverOf(handler: Handler): Server {
  return createServer((request, response) => {
    receive(request).then(
      (received) => handler(received, response),
      () => response.destroy(),
    );
  });
}

export function serve(handler: Handler): Promise<Listening> {
  return listen(serverOf(handler));
}

async function receive(request: IncomingMessage): Promise<Received> {
  const scheme = request.socket instanceof TLSSocket ? "https" : "http";
  const url = new URL(request.url ?? "/", `${scheme}://${request.headers.host}`);
  return { method: request.method ?? "GET", url, headers: request.headers, body: await text(request) };
}

/** Lets any web page call the handler, and answers preflights for it. */
export function withCors(handler: Handler): Handler {
  return (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-headers", request.headers["access-control-request-headers"] ?? "");
    response.setHeader("access-control-expose-headers", "*");
    if (request.method !== "OPTIONS") return handler(request, response);
    response.writeHead(204).end();
  };
}

export function sendJson(response: ServerResponse, value: unknown, status = 200): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}
