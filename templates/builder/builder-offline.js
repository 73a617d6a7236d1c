// A service worker that keeps a published builder's files, so that it works with no network.
// Publishing puts a line before this text that gives EDITION: its files, and a name that changes with them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `sheetgen builder ${worker.registration.scope} `;
const PAGE = "builder.html";
const CACHE = FAMILY + EDITION.name;

/** Keep every file of this edition. All but the page itself may come from the browser's own cache. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(EDITION.files.map((name) => new Request(name, { cache: name === PAGE ? "no-cache" : "default" })));
  await worker.skipWaiting();
}

/** Drop earlier editions, and take over the pages that are open. */
async function activate() {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(names.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * Answer from the cache. The page itself comes from the network if it can, so that new rules are seen at once;
 * all else is in a folder that is named after its contents, and so is never stale.
 * @param {Request} request
 */
async function respond(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  const fresh = await fetch(request).catch(() => null);
  if (fresh) return fresh;
  // A copy, since a browser won't show a page that was kept after a redirection, as some hosts make.
  const kept = await cache.match(PAGE);
  return kept ? new Response(kept.body, { headers: kept.headers }) : Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const isBuilder = /\/builder(\.html$|$|\/)/.test(new URL(event.request.url).pathname);
  if (isBuilder) event.respondWith(respond(event.request));
});
