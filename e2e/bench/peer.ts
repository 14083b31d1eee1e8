import type { Page } from "@playwright/test";

/** Runs each list of token ids in turn, and gives the milliseconds that all took. */
export type Peer = (inputs: number[][]) => Promise<number>;

/** ONNX Runtime Web on one thread, which is all that a page without cross-origin isolation gets. */
export async function startPeer(page: Page, url: string): Promise<Peer> {
  await page.goto(url);
  const run = await page.evaluateHandle(async (url) => {
    const ort = await import(`${url}ort.wasm.min.mjs`);
    ort.env.wasm.numThreads = 1;
    const session = await ort.InferenceSession.create("model.onnx", { executionProviders: ["wasm"] });
    const tensor = (ids: number[]) => new ort.Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);
    return async (inputs: number[][]) => {
      const start = performance.now();
      for (const ids of inputs) {
        await session.run({ input_ids: tensor(ids), attention_mask: tensor(ids.map(() => 1)) });
      }
      return performance.now() - start;
    };
  }, url);
  return (inputs) => run.evaluate((run, inputs) => run(inputs), inputs);
}
