// The screen for each address. Only home is waited for, and the game's files are fetched right behind it.

import { news, openNews } from "../connection/news.js";
import { outbox } from "../connection/outbox.js";
import { startWorker } from "../platform/cache.js";
import { language, ready, splitAddress } from "../platform/language.js";
import { lazy } from "../platform/loading.js";
import { offline, unlessOffline } from "../platform/network.js";
import { OFFLINE_GAMES, PUZZLES, settings, stored } from "../platform/settings.js";
import { home } from "../screens/home/home.js";
import { watchNews } from "../shell/alerts.js";
import { reopen, route } from "../shell/navigation.js";
import { newGame } from "../shell/starting.js";
import { complain } from "../shell/tasks.js";

/** @type {[RegExp, () => Promise<PageScreen>][]} */
const SCREENS = [
  [/^\/$/, async () => home],
  [/^\/g\/offline-\w+$/, async () => (await lazy("screens/game/offline.js")).offlineGame],
  [/^\/g\/[^/]+$/, async () => (await lazy("screens/game/game.js")).game],
  [/^\/g\/[^/]+\/replay$/, async () => (await lazy("screens/replay/replay.js")).replay],
  [/^\/r\/[^/]+$/, async () => (await lazy("screens/room/room.js")).room],
  [/^\/r\/[^/]+\/book$/, async () => (await lazy("screens/room/book/book.js")).book],
  [/^\/r\/[^/]+\/people$/, async () => (await lazy("screens/room/people.js")).people],
  [/^\/r\/[^/]+\/projector$/, async () => (await lazy("screens/projector/projector.js")).projector],
  [/^\/watch$/, async () => (await lazy("screens/watch/watch.js")).watch],
  [/^\/daily(\/[^/]+)?$/, async () => (await lazy("screens/boards/boards.js")).dayBoard],
  [/^\/leaderboards$/, async () => (await lazy("screens/boards/boards.js")).leaderboard],
  [/^\/me$/, async () => (await lazy("screens/player/own.js")).ownPage],
  [/^\/(puzzles|p\/[^/]+)$/, async () => (await lazy("screens/puzzles/puzzles.js")).puzzles],
  [/^\/practice$/, async () => (await lazy("screens/replay/practice.js")).practice],
  [/^\/link$/, async () => (await lazy("screens/player/devices.js")).linkPage],
  [/^\/rules$/, async () => (await lazy("screens/rules/rules.js")).rules],
  [/^\/(tips|house-rules|about|privacy)$/, async () => (await lazy("screens/articles/articles.js")).article],
];
const missing = async () => (await lazy("widgets/missing.js")).missing;

const instead = async () => (await lazy("screens/home/offline.js")).offline;
const NEEDS_NO_SERVER = /^\/(g\/offline-\w+|puzzles|rules|tips|house-rules|about|privacy)$/;

/** @param {string} address */
function screenAt(address) {
  const path = splitAddress(address)[1].replace(/(.)\/$/, "$1");
  const screen = SCREENS.find(([pattern]) => pattern.test(path))?.[1] ?? missing;
  return NEEDS_NO_SERVER.test(path) ? screen() : unlessOffline(screen, instead);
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

/** What must be seen to on whichever screen: what has yet to be sent, and this browser's pushes. */
function startBackgroundTasks() {
  const deliver = () =>
    Object.keys(outbox()).length && lazy("connection/delivery.js").then((delivery) => delivery.deliver());
  for (const event of ["screen", "visibilitychange"]) addEventListener(event, deliver);
  function handIn() {
    /** @type {import("../offline/saved-games.js").SavedGame[]} */
    const games = [stored(OFFLINE_GAMES) ?? []].flat();
    if (games.some(({ left, handed }) => !left && !handed))
      lazy("widgets/hand-in.js").then(({ handInAll }) => handInAll());
    if (stored(PUZZLES)?.tries.length && !offline) lazy("connection/puzzles.js").then(({ sendTries }) => sendTries());
  }
  for (const event of ["news", "network"]) addEventListener(event, handIn);
  addEventListener("saved", () => lazy("widgets/hand-in.js").then(({ handInAll }) => handInAll()));
  addEventListener("news", () => {
    if (settings.pushed && !news.lost) lazy("connection/push.js").then(({ tendPushes }) => tendPushes(language));
  });
}

if (!document.documentElement.hasAttribute("data-old")) {
  screenAt(location.pathname);
  lazy("screens/game/game.js");
  // No top-level `await`, here or anywhere: Safari can hand over such a module before it has run.
  ready.then(() => {
    watchNews();
    openNews();
    keepLater();
    startBackgroundTasks();
    const pressed = document.querySelector(".early:is([aria-busy], :active)");
    route(screenAt);
    // Home would only take the line from the game that has been asked for.
    if (pressed) newGame().catch((error) => reopen().then(() => complain(error)));
    else reopen();
  });
}
