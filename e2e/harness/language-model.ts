import type { ServerResponse } from "node:http";

import { type Handler, type Listening, type Received, sendJson, serve, withCors } from "./server.ts";

export interface Chat {
  agent: string;
  system: string;
  user: string;
  request: Received;
}

/** An object is sent as JSON. A function may also answer by itself through `response`, to play a fault. */
type Content = string | object;
export type Reply = Content | ((chat: Chat, response: ServerResponse) => Content | void | Promise<Content | void>);

interface ChatBody {
  messages: { role: string; content: string }[];
  response_format?: { json_schema?: { name: string } };
  stream?: boolean;
}

/** An OpenAI-style server that says what the test tells it to, for control flow and faults only. */
export class ScriptedModel {
  static readonly MODEL = "scripted";
  /** Every chat request of this test, in order. */
  chats: Chat[] = [];
  private replies = new Map<string, Reply[]>();
  private server!: Listening;

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    model.server = await serve(model.handler);
    return model;
  }

  get baseUrl(): string {
    return `${this.server.origin}/v1`;
  }

  /** The agent's replies in turn. The last one repeats. */
  reply(agent: string, ...replies: Reply[]): this {
    this.replies.set(agent, replies);
    return this;
  }

  chatsOf(agent: string): Chat[] {
    return this.chats.filter((chat) => chat.agent === agent);
  }

  reset(): void {
    this.chats = [];
    this.replies.clear();
  }

  close(): Promise<void> {
    return this.server.close();
  }

  /** Give it to `outside.host` to stand in for a hosted service. */
  readonly handler: Handler = withCors(async (request, response) => {
    const path = request.url.pathname;
    if (path.endsWith("/models")) return sendJson(response, { data: [{ id: ScriptedModel.MODEL }] });
    if (!path.endsWith("/chat/completions")) return sendJson(response, { error: { message: "Not found" } }, 404);

    const body = JSON.parse(request.body) as ChatBody;
    const textOf = (role: string) => body.messages.find((message) => message.role === role)?.content ?? "";
    const system = textOf("system");
    const agent = /^You are the (\w+) agent/.exec(system)?.[1] ?? body.response_format?.json_schema?.name ?? "other";
    const chat = { agent, system, user: textOf("user"), request };
    this.chats.push(chat);

    const replies = this.replies.get(agent) ?? [];
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    if (reply === undefined) return sendJson(response, { error: { message: `No reply for ${agent}` } }, 404);
    const content: Content | undefined = typeof reply === "function" ? await reply(chat, response) : reply;
    if (content === undefined) return;
    complete(response, typeof content === "string" ? content : JSON.stringify(content), body.stream);
  });
}

function complete(response: ServerResponse, content: string, stream = false): void {
  const usage = { prompt_tokens: 100, completion_tokens: 20 };
  if (!stream) {
    const message = { role: "assistant", content };
    return sendJson(response, { choices: [{ index: 0, message, finish_reason: "stop" }], usage });
  }
  const pieces = content.match(/.{1,40}/gsu) ?? [];
  const events = [
    ...pieces.map((piece) => ({ choices: [{ index: 0, delta: { content: piece } }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: "stop" }] },
    { choices: [], usage },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
  response.end("data: [DONE]\n\n");
}
