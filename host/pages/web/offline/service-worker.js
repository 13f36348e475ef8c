/**
 * Keeps one release of the pages for use offline. The network is always asked first, so a new
 * release shows on the next load. `host/src/web.rs` fills in the two constants.
 */

const VERSION = "{{version}}";
const PATHS = "{{paths}}".split(" ");

/** A network that takes longer than this to answer counts as down. */
const PATIENCE_MS = 4000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several sites may share an origin, each under its own path. */
const FAMILY = `pocketgrid ${worker.registration.scope} `;
const CACHE = FAMILY + VERSION;

/** Whether the last page came from the cache. What it loads must then be of the same release. */
let isOffline = false;

/**
 * Static hosts differ on whether `life.html` is `life`, and `index.html` the folder.
 * @param {string} address
 */
const keyOf = (address) =>
  new URL(address, worker.registration.scope).href.replace(/((index)?\.html)?([?#].*)?$/, "");

const KEYS = new Set(PATHS.map(keyOf));

async function keepAll() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ path) => {
    const response = await fetch(path, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    // A copy, since a response that came by a redirect may not answer a navigation.
    await cache.put(keyOf(path), new Response(response.body, response));
  };
  await Promise.all(PATHS.map(keep));
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function answer(request) {
  const isPage = request.mode === "navigate";
  const kept = await caches.match(keyOf(request.url), { cacheName: CACHE });
  if (kept && isOffline && !isPage) return kept;
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;

  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const usable = fresh.then((response) => (response.status < 500 ? response : kept));
  const response = await Promise.race([usable.catch(() => kept), late]);
  if (isPage) isOffline = response === kept;
  return response;
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && KEYS.has(keyOf(request.url))) event.respondWith(answer(request));
  // A room is not kept, and needs the shared scripts of its own release.
  else if (request.mode === "navigate") isOffline = false;
});
