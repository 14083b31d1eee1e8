// Keeps one release of the site for use offline. The build puts RELEASE above this line.
//
// A release's code is in a folder named for its contents, so a page only ever asks for the code that it was
// built with. A new release waits for the old one's tabs to close before it removes the old files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// All of an account's GitHub Pages sites share one origin, and so one set of caches.
const CACHE_PREFIX = `sourcebound-site ${scope} `;
const CACHE_NAME = CACHE_PREFIX + RELEASE.id;
const NETWORK_PATIENCE_MS = 3000;

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));

worker.addEventListener("activate", (event) => event.waitUntil(replaceOldReleases()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length) || "index.html";
  if (path.startsWith("app-")) event.respondWith(keptOrFetched(request));
  else if (path in RELEASE.files) event.respondWith(fetchedOrKept(request, path));
});

/** All or nothing: a file from another release fails its integrity check, and the browser tries again later. */
async function keepRelease() {
  const cache = await caches.open(CACHE_NAME);
  const files = Object.entries(RELEASE.files);
  await cache.addAll(files.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" })));
}

async function replaceOldReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_NAME);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Looks in every cache, since the page may belong to a release that is still waiting.
 * @param {Request} request
 */
async function keptOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/**
 * The network goes first, so that a reload brings a new release.
 * @param {Request} request
 * @param {string} path
 */
async function fetchedOrKept(request, path) {
  const kept = await caches.match(path, { cacheName: CACHE_NAME, ignoreVary: true });
  if (!kept) return fetch(request);
  const fetched = await Promise.race([
    fetch(request, { cache: "no-cache" }).catch(() => undefined),
    /** @type {Promise<undefined>} */ (new Promise((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS))),
  ]);
  return fetched && fetched.status < 400 ? fetched : kept;
}
