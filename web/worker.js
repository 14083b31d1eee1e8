// Starts the Rust program in this folder. The build gives each worker a copy.
import init from "./bindings.js";

// A panic inside a future surfaces as a rejected promise, which the worker's owner would never hear of.
self.addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError) self.reportError(event.reason);
});

init().catch((error) => self.reportError(error));
