// What can be done with no connection. It stands in for home, and for every screen that needs the server.

import { LEVELS, nearest, savedGames } from "../../offline/saved-games.js";
import { presetOf, remember, settings } from "../../platform/settings.js";
import { framed, fullName, lines, link, panel, segments } from "../../shell/frame.js";
import { redrawUnless, taskButton } from "../../shell/navigation.js";
import { level, newGame } from "../../shell/starting.js";
import { avatar, button, el, fill, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { moreRules, presetTiles } from "../../widgets/house.js";
import { askHouseRules } from "./house.js";

/** @type {PageScreen} */
export function offline(_, signal) {
  const terms = () => nearest({ opponent: "cpu", rules: settings.rules, level: level() });
  const levels = LEVELS.map((name) => /** @type {[string, string]} */ ([name, t(`level.${name}`)]));
  const rules = el("span", "quiet");
  const games = el("div", "games-here");
  const askForTwo = () => askHouseRules(terms().rules, t("offline.nearest"), [presetTiles, moreRules]);
  framed(
    t("offline.title"),
    "narrow",
    el("h1", "", t("offline.title")),
    el("p", "", t(location.pathname === "/" ? "offline.can" : "offline.page")),
    taskButton("gold big", newGame, el("b", "", t("home.new_game")), el("span", "", t("offline.against"))),
    el(
      "div",
      "options",
      segments(t("home.level"), levels, terms().level, (name) => remember({ level: /** @type {Level} */ (name) })),
      button("plain", askForTwo, el("u", "", t("house.title")), " ", rules),
    ),
    games,
    el("p", "quiet", t("offline.cannot")),
  );
  function drawRules() {
    const preset = presetOf(terms().rules);
    fill(rules, t("house.chosen", { count: 2, rules: preset ? t(`preset.${preset}`) : t("house.own") }));
  }
  addEventListener("settings", drawRules, { signal });
  drawRules();
  showOfflineGames(games, signal);
  redrawUnless({ offlineMode: true }, signal);
  document.body.classList.add("says-offline");
  signal.addEventListener("abort", () => document.body.classList.remove("says-offline"));
}

/** The unfinished games on this device. @param {HTMLElement} holder @param {AbortSignal} signal */
export function showOfflineGames(holder, signal) {
  function draw() {
    const rows = savedGames().flatMap(({ id, level: cpu, left }) => {
      const words = lines(fullName({ name: "", cpu }), t("home.to_go", { count: left }));
      return left ? el("li", "", link("", `/g/${id}`, avatar("cat"), words, icon("next"))) : [];
    });
    fill(holder, rows.length > 0 && panel(t("offline.games"), el("ul", "games", ...rows)));
  }
  addEventListener("storage", draw, { signal });
  draw();
}
