// The screen for each address. Only home is waited for, and the game's files are fetched right behind it.

import { news, openNews } from "../connection/news.js";
import { outbox } from "../connection/outbox.js";
import { startWorker } from "../platform/cache.js";
import { lazy, prefetch, withRoomStyles } from "../platform/loading.js";
import { unlessOffline } from "../platform/network.js";
import { settings } from "../platform/settings.js";
import { home } from "../screens/home/home.js";
import { watchNews } from "../shell/alerts.js";
import { route } from "../shell/navigation.js";
import { fetchRoomTexts, language, ready } from "../ui/words.js";

/** @template T @param {Promise<T>} part */
const ofRoom = async (part) => (await Promise.all([withRoomStyles(part), fetchRoomTexts()]))[0];

/** @type {[RegExp, () => Promise<PageScreen>][]} */
const SCREENS = [
  [/^\/$/, async () => home],
  [/^\/g\/offline-\w+$/, async () => (await lazy("screens/game/offline.js")).offlineGame],
  [/^\/g\/[^/]+$/, async () => (await lazy("screens/game/game.js")).game],
  [/^\/g\/[^/]+\/replay$/, async () => (await lazy("screens/replay/replay.js")).replay],
  [/^\/r\/[^/]+$/, async () => (await ofRoom(lazy("screens/room/room.js"))).room],
  [/^\/r\/[^/]+\/book$/, async () => (await ofRoom(lazy("screens/room/book/book.js"))).book],
  [/^\/r\/[^/]+\/people$/, async () => (await ofRoom(lazy("screens/room/people.js"))).people],
  [/^\/r\/[^/]+\/projector$/, async () => (await ofRoom(lazy("screens/projector/projector.js"))).projector],
  [/^\/watch$/, async () => (await lazy("screens/watch/watch.js")).watch],
  [/^\/daily(\/[^/]+)?$/, async () => (await lazy("screens/boards/boards.js")).dayBoard],
  [/^\/leaderboards$/, async () => (await lazy("screens/boards/boards.js")).leaderboard],
  [/^\/me$/, async () => (await lazy("screens/player/own.js")).ownPage],
  [/^\/link$/, async () => (await lazy("screens/player/devices.js")).linkPage],
  [/^\/rules$/, async () => (await lazy("screens/rules/rules.js")).rules],
  [/^\/about$/, async () => (await lazy("screens/about/about.js")).about],
];
const missing = async () => (await lazy("widgets/missing.js")).missing;

const offline = async () => (await lazy("screens/home/offline.js")).offline;
const NEEDS_NO_SERVER = /^\/(g\/offline-\w+|rules|about)$/;

/** @param {string} address */
function screenAt(address) {
  const path = address.replace(/(.)\/$/, "$1");
  const screen = SCREENS.find(([pattern]) => pattern.test(path))?.[1] ?? missing;
  return NEEDS_NO_SERVER.test(path) ? screen() : unlessOffline(screen, offline);
}

/** The build is kept for playing offline only once the line is free: at a table, or when a screen has stood for a while. */
function keepLater() {
  let timer = 0;
  const keep = () => startWorker().then(async () => (await lazy("offline/precache.js")).precache(language));
  for (const [event, ms] of Object.entries({ screen: 5000, network: 5000, seated: 1500 })) {
    addEventListener(event, () => {
      clearTimeout(timer);
      timer = setTimeout(() => keep().catch(() => {}), ms);
    });
  }
}

/** What must be seen to on whichever screen: moves that were left unsent, and this browser's pushes. */
function startBackgroundTasks() {
  const deliver = () =>
    Object.keys(outbox()).length && lazy("connection/delivery.js").then((delivery) => delivery.deliver());
  for (const event of ["screen", "visibilitychange"]) addEventListener(event, deliver);
  addEventListener("news", () => {
    if (settings.pushed && !news.lost) lazy("connection/push.js").then(({ tendPushes }) => tendPushes(language));
  });
}

if (!document.documentElement.hasAttribute("data-old")) {
  // While the texts are on their way, the other connections would stand idle.
  screenAt(location.pathname);
  prefetch("screens/game/game.js");
  // No top-level `await`, here or anywhere: Safari can hand over such a module before it has run.
  ready.then(() => {
    watchNews();
    openNews();
    keepLater();
    startBackgroundTasks();
    route(screenAt);
  });
}
