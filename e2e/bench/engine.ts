import type { Page } from "@playwright/test";

import { openBare } from "../harness/model-worker.ts";
import type { Site } from "../harness/site.ts";

export interface Document {
  url: string;
  title: string;
  text: string;
}

export interface Run {
  millis: number;
  /** Until the first sentence had its state. */
  firstResultMillis: number;
  /** Until the first passages were listed, which are found by keyword. */
  firstPassagesMillis: number;
  auditedSentences: number;
  stages: Record<string, number>;
}

export type Engine = (task: unknown, documents: Document[]) => Promise<Run>;

/**
 * The site's own engine worker, with its pool of model workers, default preferences and no outside service.
 * Each run has its own auditor, and so an empty score cache.
 */
export async function startEngine(page: Page, site: Site): Promise<Engine> {
  await openBare(page, site);
  const run = await page.evaluateHandle(async (modelsUrl) => {
    const worker = new Worker("../engine/worker.js", { type: "module" });
    const send = (message: unknown) => worker.postMessage([JSON.stringify(message), new Uint8Array()]);
    await new Promise((ready) => (worker.onmessage = ready));
    send({ Configure: { models_url: modelsUrl } });
    // It asks the page for its model workers, as it does in the app.
    worker.addEventListener("message", ({ data, ports }) => {
      if (!JSON.parse(data).StartChild) return;
      const child = new Worker("../model/worker.js", { type: "module" });
      child.onmessage = () => child.postMessage("link", [...ports]);
    });
    let id = 0;
    return (command: unknown) =>
      new Promise<Run>((resolve, reject) => {
        const start = performance.now();
        const audited = new Set<unknown>();
        const stages: Run["stages"] = {};
        let [firstResultMillis, firstPassagesMillis] = [0, 0];
        worker.onerror = (error) => reject(new Error(error.message));
        worker.onmessage = ({ data }) => {
          const message = JSON.parse(data);
          const { audited: sentence, stage_finished: finished, evidence_listed: listed, failed } = message.Event?.[1] ?? {};
          const millis = performance.now() - start;
          if (failed || message.Reply?.[1].Err) reject(new Error(data));
          if (finished) stages[finished.stage] = (stages[finished.stage] ?? 0) + finished.millis;
          if (listed) firstPassagesMillis ||= millis;
          if (sentence) {
            audited.add(sentence.id);
            firstResultMillis ||= millis;
          }
          if (message.Reply) {
            resolve({ millis, firstResultMillis, firstPassagesMillis, auditedSentences: audited.size, stages });
          }
        };
        const request = { Run: { command, connections: { services: {} }, preferences: {} } };
        send({ Begin: { id: ++id, request, ask_before_download: false } });
      });
  }, `${site.url}models/`);
  return (task, documents) => run.evaluate((run, command) => run(command), { Start: { task, documents } });
}
