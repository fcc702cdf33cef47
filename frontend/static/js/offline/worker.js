// The service worker. It keeps one release's static files and the offline page, and never a page of the site.
//
// It waits for an earlier release: an open table may still need its own release's files, which the server no longer has.
// So the new worker takes over, and the old files go, once the last page that used them has closed.

/** /sw.js sets `release` before it imports this. */
const worker = /** @type {ServiceWorkerGlobalScope & {release: {version: string, files: string[], page: string, headers: HeadersInit}}} */ (
  /** @type {unknown} */ (self)
);
const { version, files, page, headers } = worker.release;

// In a tunnel a request hangs rather than fails. Only these pages have a position to show meanwhile.
const SHOWS_POSITION = /^\/(games\/[^/]+\/)?$/;
const PATIENCE_MS = 8_000;
const LAST_PATIENCE_MS = 60_000;
// A proxy's answers while the site restarts. The site's own 503 says more than the offline page does.
const UNREACHABLE = [502, 504];
let gaveUpAt = 0;

worker.addEventListener("install", (event) => {
  // A browser that can do so reads this release's files from the cache without running `staticFile`.
  /** @type {any} */ (event).addRoutes?.({ condition: { urlPattern: `/static/${version}/*` }, source: { cacheName: version } });
  event.waitUntil(keepFiles());
});

async function keepFiles() {
  await (await caches.open(version)).addAll(files);
  // With no other release about, this worker differs only in its offline page's language.
  if ((await caches.keys()).length === 1) await worker.skipWaiting();
}

worker.addEventListener("activate", (event) => {
  // A page is then asked for while this worker is still starting.
  event.waitUntil(worker.registration.navigationPreload?.enable());
  const others = caches.keys().then((names) => names.filter((name) => name !== version));
  event.waitUntil(others.then((names) => Promise.all([worker.clients.claim(), ...names.map((name) => caches.delete(name))])));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.destination !== "document") {
    if (pathname.startsWith("/static/")) event.respondWith(staticFile(request));
  } else if (request.cache === "only-if-cached") event.respondWith(reopen(request));
  else if (request.method === "GET") event.respondWith(open(event, pathname));
  else if (request.referrer.startsWith(`${origin}/`)) event.respondWith(send(request));
});

/** A file's address changes with its release, so any cache that has it is right. @param {Request} request */
async function staticFile(request) {
  return (await caches.match(request, { ignoreVary: true }).catch(() => null)) ?? fetch(request);
}

/** @param {FetchEvent} event @param {string} path */
async function open({ request, preloadResponse }, path) {
  const answer = Promise.resolve(preloadResponse).then((early) => early ?? fetch(request)).catch(() => null);
  const response = await (SHOWS_POSITION.test(path) ? inTime(answer) : answer);
  return response && response.type !== "error" && !UNREACHABLE.includes(response.status) ? response : new Response(page, { headers });
}

/** The try after one that ran out gets longer, or a page that is merely slow would never open. @param {Promise<Response | null>} answer */
async function inTime(answer) {
  const patience = Date.now() - gaveUpAt < LAST_PATIENCE_MS ? LAST_PATIENCE_MS : PATIENCE_MS;
  const response = await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, patience))]);
  if (response === undefined) gaveUpAt = Date.now();
  return /** @type {Response | null} */ (response);
}

/** A form that cannot be sent leads back to its page, which says so and puts back what was typed. @param {Request} request */
function send(request) {
  return fetch(request).catch(() => Response.redirect(`${request.referrer}#not-sent`, 303));
}

/** Back to a form's answer, which no cache has, opens the form's page afresh. @param {Request} request */
function reopen({ method, referrer, url }) {
  if (method === "POST") return Response.redirect(referrer.startsWith(`${origin}/`) ? referrer : url, 303);
  // The redirect's request may still not leave the cache, so a new one is made.
  return fetch(url, { redirect: "manual" }).catch(() => new Response(page, { headers }));
}
