// Serves one whole release from the cache. The build puts this file at the site's root, below
// `RELEASE`: an id, and the integrity hash of every file.

const SCOPE = registration.scope;
const FAMILY = `knights-tour ${SCOPE} `;
const CACHE = FAMILY + RELEASE.id;

async function precache() {
  // A file of any other release fails its check, and with it the installation.
  const download = async ([path, integrity]) => {
    const response = await fetch(SCOPE + path, { integrity, cache: "no-cache" });
    // A copy, because a response that was redirected cannot answer a navigation.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    return [SCOPE + path, new Response(await response.blob(), { headers })];
  };
  const entries = await Promise.all(Object.entries(RELEASE.files).map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(entries.map((entry) => cache.put(...entry)));
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await clients.claim();
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function answer(path, request) {
  const cached = await caches.match(SCOPE + path, { cacheName: CACHE }).catch(() => undefined);
  return cached ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(precache()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("message", (event) => event.data === "activate" && skipWaiting());
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  const path = url.slice(SCOPE.length).replace(/[?#].*/, "") || "index.html";
  if (Object.hasOwn(RELEASE.files, path)) event.respondWith(answer(path, event.request));
});
