// The service worker. The builder puts `const SITE = { version, files }` above this.
// Every file but the page is named by its contents, so no page can be given a file of another version.
const PREFIX = `pvz ${self.registration.scope} `;
const PAGE = "./";
const PAGE_WAIT_MS = 3000;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

// From the newest version that has it.
async function stored(request) {
  for (const cacheName of (await ownCaches()).reverse()) {
    const response = await caches.match(request, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

async function fetched(name, options) {
  const response = await fetch(name, options);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

// The page goes in last, so a version is never opened offline unless it is whole.
async function install() {
  await caches.delete(PREFIX + SITE.version); // a version that comes back must count as the newest
  const cache = await caches.open(PREFIX + SITE.version);
  const put = async (name) => cache.put(name, (await stored(name)) ?? (await fetched(name)));
  await Promise.all(SITE.files.map(put));
  const page = await fetched(PAGE, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(SITE.version)) throw new Error("the site has changed meanwhile");
  await cache.put(PAGE, page);
  await self.skipWaiting();
}

// The version before stays, for tabs that still run it.
async function activate() {
  const whole = [];
  for (const cacheName of await ownCaches()) {
    if (cacheName === PREFIX + SITE.version) continue;
    if (await caches.match(PAGE, { cacheName })) whole.push(cacheName);
    else await caches.delete(cacheName);
  }
  await Promise.all(whole.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

// The host's page, so that an update shows at once; the stored one if the host is away or slow.
async function page() {
  const fresh = fetched(PAGE, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PAGE_WAIT_MS));
  return (await Promise.race([fresh.catch(() => undefined), late])) ?? (await stored(PAGE)) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(self.registration.scope, "");
  if (path === "" || path === "index.html") event.respondWith(page());
  else if (path.startsWith("files/")) {
    event.respondWith(stored(event.request).then((response) => response ?? fetch(event.request)));
  }
});
