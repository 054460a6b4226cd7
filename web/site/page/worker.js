// Lets the page open without its server. It caches the page and its assets, and
// touches no other request. The server defines `site` ahead of this file.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const prefix = `site ${site.base} `;
const cacheName = prefix + site.release;

/** @param {string} path */
function isPage(path) {
  const segments = path.slice(site.base.length).replace(/\/$/, "").split("/");
  return site.routes
    .map((route) => route.split("/"))
    .some((route) => route.length === segments.length && route.every((part, i) => part.startsWith("{") || part === segments[i]));
}

/** @param {string} path A cache that cannot be read is one that lacks it. */
const cached = (path) => caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);

// Taking over at once swaps nothing in an open page: it already has its program.
worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll([site.base, ...site.assets])).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  const stale = caches.keys().then((names) => names.filter((name) => name.startsWith(prefix) && name !== cacheName));
  event.waitUntil(stale.then((names) => Promise.all(names.map((name) => caches.delete(name)))).then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate" && isPage(pathname)) {
    event.respondWith(fetch(request).catch(async () => (await cached(site.base)) ?? Response.error()));
  } else if (site.assets.includes(pathname)) {
    event.respondWith(cached(pathname).then((response) => response ?? fetch(request)));
  }
});
