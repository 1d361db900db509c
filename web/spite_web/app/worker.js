// The service worker, at /sw.js. It shows pushes, and opens the build that `offline/precache.js` has cached.

/** The page's types are the DOM's, which lack a worker's. @type {any} */
const worker = self;

// A new worker waits until the site's tabs have closed, and any worker serves any build. With `skipWaiting`, a file that is
// fetched during the change-over leaves Chromium between the two workers, and the next page load hangs.

// So that the first visit's own tab can do without the server too.
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

const NOT_PAGES = /^\/(api|healthz|readyz|metrics)\b/;

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  if (request.method !== "GET" || NOT_PAGES.test(path)) return;
  // A file's address names its build, so a cached one is never stale.
  if (path.startsWith("/static/")) event.respondWith(cached(path).then((file) => file ?? fetch(request)));
  else if (request.mode === "navigate") event.respondWith(page(request));
});

/** @param {string} path */
const cached = (path) => caches.match(path, { ignoreVary: true }).catch(() => undefined);

/** How long the server has to answer with its page, in ms. */
const [USUAL_WAIT, LONG_WAIT] = [3000, 20_000];
let wait = USUAL_WAIT;

/** The server's own while it answers, since that knows the player and is the latest build. @param {Request} request */
async function page(request) {
  const asked = fetch(request).catch(() => undefined);
  const late = new Promise((wake) => setTimeout(wake, wait));
  /** @type {Response | undefined} */
  const answer = await Promise.race([asked, late]);
  wait = USUAL_WAIT;
  // A proxy answers for a server that is down.
  if (answer && answer.status < 500) return answer;
  // A connection that is only slow is waited for next time, or it would never bring a new build.
  asked.then((slow) => {
    if (slow && !answer) wait = LONG_WAIT;
  });
  const builds = await caches.keys().catch(() => []);
  const pages = await Promise.all(builds.map((build) => cached(`${build}/kept.html`)));
  return pages.filter(Boolean).pop() ?? (await asked) ?? Response.error();
}

/** Chromium drops a notice that is on its way when the list is asked for, so one thing is done at a time.
 * @type {Promise<unknown>} */
let noticeQueue = Promise.resolve();

/** @param {any} event @param {() => Promise<unknown>} task */
function enqueue(event, task) {
  noticeQueue = noticeQueue.then(task).catch(() => {});
  event.waitUntil(noticeQueue);
}

/** Each has its game's address as `data`. @returns {Promise<Notification[]>} */
const notices = () => worker.registration.getNotifications().catch(() => []);

// Every push shows, even over an open page: iOS ends a subscription whose pushes show nothing. The server holds back the rest.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, url, ...shown } = event.data.json();
  enqueue(event, async () => {
    const earlier = await notices();
    // iOS ignores the tag, by which a game's new notice takes the place of its last.
    for (const notice of earlier) if (notice.data === url) notice.close();
    await worker.registration.showNotification(title, { ...shown, icon: "/icon.png", renotify: true, data: url });
    await closeStale(earlier.filter(({ data }) => data !== url));
  });
});

// The page tells when the player's games have changed.
worker.addEventListener("message", (/** @type {any} */ event) => enqueue(event, () => notices().then(closeStale)));

/** In ms. The next push waits behind the question. */
const QUESTION_WAIT = 3000;

/** @param {Notification[]} some */
function closeStale(some) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), QUESTION_WAIT);
  /** @param {Notification} notice */
  async function check(notice) {
    const answer = await fetch(notice.data.replace("/g/", "/api/games/"), { signal: limit.signal });
    if (answer.status === 404 || (answer.ok && !isWorthTelling((await answer.json()).state))) notice.close();
  }
  return Promise.allSettled(some.map(check));
}

/** Whether the game waits for this player, or they have lost it on time. @param {View} view */
function isWorthTelling({ status, you, turn, result, players }) {
  if (status === "waiting") return you === null;
  if (you === null) return false;
  if (players[you].forfeited) return true;
  return result ? result.reason === "timeout" && result.winner !== you : turn === you;
}

worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => event.waitUntil(resubscribe()));

/** The browser has ended the subscription or replaced it. If this fails, the next visit sees to it. */
async function resubscribe() {
  const terms = await cached("/push-terms");
  if (!terms) return;
  const { player, language } = await terms.json();
  const { pushManager } = worker.registration;
  const { key } = await (await fetch("/api/push")).json();
  const own =
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  const { endpoint, keys } = own.toJSON();
  await fetch("/api/me/push", {
    method: "POST",
    // The server refuses it if the browser has become another player since.
    headers: { "content-type": "application/json", "spite-player": player },
    body: JSON.stringify({ endpoint, keys, language }),
  });
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/** @param {string} path */
async function show(path) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find(({ url }) => new URL(url).pathname === path);
  return open ? open.focus() : worker.clients.openWindow(path);
}
