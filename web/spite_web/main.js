// The screen for each address. Only home is waited for; the shell fetches the game's files right behind it.

import { home } from "./screens/home/home.js";
import { lazy, route } from "./screens/navigation.js";
import { ready } from "./words.js";

/** @type {[RegExp, () => Promise<PageScreen>][]} */
const SCREENS = [
  [/^\/$/, async () => home],
  [/^\/g\/[^/]+$/, async () => (await import("./screens/game/game.js")).game],
  [/^\/g\/[^/]+\/replay$/, async () => (await import("./screens/watch/replay.js")).replay],
  [/^\/watch$/, async () => (await import("./screens/watch/watch.js")).watch],
  [/^\/daily(\/[^/]+)?$/, async () => (await import("./screens/daily/boards.js")).dayBoard],
  [/^\/leaderboards$/, async () => (await import("./screens/daily/boards.js")).leaderboard],
  [/^\/me$/, async () => (await import("./screens/player/own.js")).ownPage],
  [/^\/link$/, async () => (await import("./screens/player/devices.js")).arrival],
  [/^\/rules$/, async () => (await import("./screens/learn/rules.js")).rules],
  [/^\/about$/, async () => (await import("./screens/pages.js")).about],
];
const missing = async () => (await import("./screens/pages.js")).missing;

await ready;

route((path) => lazy((SCREENS.find(([pattern]) => pattern.test(path))?.[1] ?? missing)()));
