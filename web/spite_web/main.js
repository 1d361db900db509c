// The screen for each address. Only those on the way to the first card are loaded at the start.

import { game } from "./screens/game.js";
import { home } from "./screens/home.js";
import { lazy, route } from "./screens/navigation.js";
import { ready } from "./words.js";

await ready;

route(async (path) => {
  if (path === "/") return home;
  if (/^\/g\/[^/]+$/.test(path)) return game;
  if (path === "/rules") return (await lazy(import("./screens/rules.js"))).rules;
  const pages = await lazy(import("./screens/pages.js"));
  if (path === "/watch") return pages.watch;
  return path === "/about" ? pages.about : pages.missing;
});
