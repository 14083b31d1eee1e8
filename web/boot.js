// Starts the app, and on a site asks the browser to keep it for use offline.
import init from "./sourcebound.js";

try {
  await init();
} catch (error) {
  const notice = document.createElement("p");
  notice.role = "alert";
  notice.textContent =
    "Sourcebound did not start. Check your connection and reload the page. " +
    "It needs a current browser, with WebAssembly turned on.";
  document.body.append(notice);
  throw error;
}

// An extension has its files already. A private window may refuse, and then the site works only online.
if (location.protocol.startsWith("http") && "serviceWorker" in navigator) {
  navigator.serviceWorker.register("service-worker.js").catch(console.warn);
}
