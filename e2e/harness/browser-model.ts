import type { Page } from "@playwright/test";

import type { ScriptedModel } from "./language-model.ts";

export interface BrowserModel {
  availability: "unavailable" | "downloadable" | "available";
  contextWindow: number;
}

/** What a test can see of the scripted object, and do to it. */
export interface Controls {
  openSessions: number;
  /** Sends one `downloadprogress` event. At 1 the download is done. */
  download(loaded: number): void;
  failDownload(): void;
}

/**
 * Gives the page a `LanguageModel` written from https://webmachinelearning.github.io/prompt-api/, with the members
 * that web pages get. Its replies are those of `llm`.
 */
export async function addBrowserModel(page: Page, llm: ScriptedModel, model: BrowserModel): Promise<void> {
  await page.exposeFunction("scriptedReply", async (system: string, user: string, schema: object | undefined) => {
    const messages = Object.entries({ system, user }).map(([role, content]) => ({ role, content }));
    const body = JSON.stringify({ messages, response_format: schema && { json_schema: { name: "other", schema } } });
    const response = await fetch(`${llm.baseUrl}/chat/completions`, { method: "POST", body });
    return ((await response.json()) as { choices: { message: { content: string } }[] }).choices[0].message.content;
  });
  await page.addInitScript(install, model);
}

interface CreateOptions {
  signal?: AbortSignal;
  monitor?: (monitor: EventTarget) => void;
  initialPrompts?: { role: string; content: string }[];
}

interface PromptOptions {
  responseConstraint?: object;
  omitResponseConstraintInput?: boolean;
}

declare const scriptedReply: (system: string, user: string, schema?: object) => Promise<string>;

function install({ availability, contextWindow }: BrowserModel) {
  const controls: Controls = { openSessions: 0, download() {}, failDownload() {} };
  const tokens = (text: string) => Math.ceil(text.length / 4);

  class LanguageModel {
    readonly contextWindow = contextWindow;
    private readonly ended = new AbortController();
    private system = "";

    static async availability() {
      return availability;
    }

    static async create({ signal, monitor, initialPrompts = [] }: CreateOptions) {
      if (availability === "unavailable") throw new DOMException("Not supported", "NotSupportedError");
      if (availability === "downloadable") {
        if (!navigator.userActivation.isActive) throw new DOMException("Needs a click", "NotAllowedError");
        const target = new EventTarget();
        monitor?.(target);
        await new Promise<void>((resolve, reject) => {
          controls.failDownload = () => reject(new DOMException("The download failed", "NetworkError"));
          controls.download = (loaded) => {
            target.dispatchEvent(new ProgressEvent("downloadprogress", { loaded, total: 1 }));
            if (loaded === 1) resolve();
          };
        });
        availability = "available";
      }
      signal?.throwIfAborted();
      const session = new LanguageModel();
      session.system = initialPrompts.find(({ role }) => role === "system")?.content ?? "";
      controls.openSessions++;
      signal?.addEventListener("abort", () => session.destroy());
      return session;
    }

    promptStreaming(input: string, { responseConstraint, omitResponseConstraintInput }: PromptOptions = {}) {
      if (omitResponseConstraintInput && !responseConstraint) throw new TypeError("There is no constraint to omit");
      return new ReadableStream<string>({
        start: async (stream) => {
          this.ended.signal.addEventListener("abort", () => stream.error(this.ended.signal.reason));
          if (tokens(this.system + input) > contextWindow) throw new DOMException("Too large", "QuotaExceededError");
          const reply = await scriptedReply(this.system, input, responseConstraint);
          for (const piece of reply.match(/.{1,20}/gsu) ?? []) stream.enqueue(piece);
          stream.close();
        },
      });
    }

    destroy() {
      if (!this.ended.signal.aborted) controls.openSessions--;
      this.ended.abort();
    }
  }
  Object.assign(window, { LanguageModel, browserModel: controls });
}
