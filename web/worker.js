// Starts the Rust program in this folder. The build gives each worker a copy.
import init from "./bindings.js";

const worker = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// A panic inside a future surfaces as a rejected promise, which the worker's owner would never hear of.
worker.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError) worker.reportError(event.reason);
});

// The page starts a documents or model worker on the engine's behalf, and then links the two with a port.
worker.addEventListener("message", (event) => {
  if (event.data !== "link") return;
  event.stopImmediatePropagation();
  const [engine] = event.ports;
  engine.onmessage = (request) => worker.onmessage?.(request);
  worker.postMessage = engine.postMessage.bind(engine);
  engine.postMessage("linked");
});

init().catch((error) => worker.reportError(error));
