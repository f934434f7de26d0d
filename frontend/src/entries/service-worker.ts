/**
 * Keeps the table's page and files, so that it opens with no network. It never touches the API.
 * Those of the puzzles are kept too, once their page has asked for it.
 * It also shows what the server pushes.
 * The server puts the three constants in front of this script.
 */

declare const OFFLINE_FILES: string[];
declare const PUZZLE_FILES: string[];
declare const OFFLINE_VERSION: string;

/** As `leaderboards/notices/services/sending.py` words it. */
interface Pushed {
  text: string;
  url: string;
  tag: string;
  language: string;
  stop: string;
  stopWords: string;
}

interface WorkerEvent extends Event {
  request: Request;
  data: { json(): Pushed };
  notification: Notification;
  action: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}

// TypeScript's worker types can't share a project with the page's, so these few are spelled out.
const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  skipWaiting(): Promise<void>;
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; openWindow(url: string): Promise<unknown> };
};

const CACHE = `spider-${OFFLINE_VERSION}`;
/** The table as a page that names no player, so that it may be shown to whoever comes next. */
const SHELL = "/offline";
const TABLE_PATHS = /^\/(play|deal\/\d+\/\d+|daily\/play|games\/[\w-]+)?$/;
const PUZZLE_SHELL = "/puzzles/offline";
const PUZZLE_PATHS = /^\/(puzzles|lessons)(\/[\w-]+)?$/;
/** A network that is slower than this to start answering is treated as absent. */
const PATIENCE_MS = 5000;

async function keepPuzzles(): Promise<void> {
  const cache = await caches.open(CACHE);
  if (!(await kept(PUZZLE_SHELL))) await cache.addAll([PUZZLE_SHELL, ...PUZZLE_FILES]);
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([SHELL, ...OFFLINE_FILES]);
  if (await caches.match(PUZZLE_SHELL, { ignoreVary: true })) await keepPuzzles();
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith("spider-") && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function kept(path: string): Promise<Response | undefined> {
  return caches.match(path, { cacheName: CACHE, ignoreVary: true });
}

async function networkFirst(request: Request, fallback: string): Promise<Response> {
  const answer = fetch(request);
  const late = new Promise<null>((resolve) => setTimeout(() => resolve(null), PATIENCE_MS));
  const prompt = await Promise.race([answer.catch(() => null), late]);
  return prompt && prompt.status < 500 ? prompt : ((await kept(fallback)) ?? answer);
}

function notify(pushed: Pushed): Promise<void> {
  const options = {
    body: pushed.text,
    lang: pushed.language,
    tag: pushed.tag,
    // Or today's would silently take the place of one that is left from yesterday.
    renotify: true,
    icon: "/static/icon-192.png",
    data: pushed,
    actions: [{ action: "stop", title: pushed.stopWords }],
  };
  // old-browsers: one that lacks it is never pushed to
  return worker.registration.showNotification("Spider", options);
}

async function followTap({ notification, action }: WorkerEvent): Promise<void> {
  // old-browsers: the same
  const { url, stop }: Pushed = notification.data;
  notification.close();
  if (action !== "stop") return void (await worker.clients.openWindow(url));
  // If that fails, its page lets the player see so and try again.
  const stopped = await fetch(stop, { method: "POST" }).catch(() => null);
  if (!stopped?.ok) await worker.clients.openWindow(stop);
}

worker.addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
worker.addEventListener("notificationclick", (event) => event.waitUntil(followTap(event)));
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(keepPuzzles()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (TABLE_PATHS.test(pathname)) event.respondWith(networkFirst(request, SHELL));
    // Today needs the server, and the table's way out leads there.
    if (pathname === "/daily")
      event.respondWith(fetch(request).catch(() => Response.redirect("/play")));
    if (PUZZLE_PATHS.test(pathname)) event.respondWith(networkFirst(request, PUZZLE_SHELL));
  } else if (OFFLINE_FILES.includes(pathname) || PUZZLE_FILES.includes(pathname)) {
    // Only a file with a hash in its name is sure to be unchanged.
    const hashed = pathname.includes("/assets/");
    event.respondWith(
      hashed
        ? kept(pathname).then((file) => file ?? fetch(request))
        : networkFirst(request, pathname),
    );
  }
});
