// The first screen: one gold button starts a game.

import { asPlayer, gamesToWatch, me } from "../connection/api.js";
import { art, el, fill, icon } from "../dom.js";
import { boot, remember, STANDARD_RULES, settings } from "../settings.js";
import { drawCard } from "../table/card.js";
import { t } from "../words.js";
import { framed, gameList, link, nameButton, ownGameRow, panel, segments, watchedGameRow } from "./frame.js";
import { go, lazy, taskButton } from "./navigation.js";

const level = () => (boot.levels.includes(settings.level) ? settings.level : "medium");

/** Starts a game under the remembered level and house rules. @param {"cpu" | "friend"} opponent */
export async function newGame(opponent) {
  const body = { opponent, rules: settings.rules, level: opponent === "cpu" ? level() : undefined };
  const { id } = await asPlayer("POST", "/games", body);
  await go(`/g/${id}`);
}

/** @type {PageScreen} */
export function home(_, signal) {
  const player = me();
  const own = el("div", "own");
  const live = el("div", "live");
  const onNow = el("small", "", t("home.watch_hint"));
  const levels = boot.levels.map((name) => /** @type {[string, string]} */ ([name, t(`level.${name}`)]));

  framed(
    undefined,
    "home",
    el(
      "div",
      "start",
      hero(),
      taskButton("gold big", () => newGame("cpu"), el("b", "", t("home.new_game")), el("span", "", t("home.against"))),
      el(
        "div",
        "options",
        segments(t("home.level"), levels, level(), (name) => remember({ level: name })),
        houseRulesButton(signal),
      ),
      el(
        "div",
        "ways",
        taskButton(
          "raised",
          () => newGame("friend"),
          icon("link"),
          t("home.friend"),
          el("small", "", t("home.friend_hint")),
        ),
        link("raised", "/watch", icon("eye"), t("watch.title"), onNow),
      ),
    ),
    el("div", "more", own, primer(), live),
    el("div", "foot", nameButton(player), link("plain", "/about", t("about.title"))),
  );

  player.then(
    (known) => known?.games.length && fill(own, panel(t("home.continue"), gameList(known.games, ownGameRow))),
  );
  Promise.all([gamesToWatch().catch(() => []), player]).then(([all, known]) => {
    const games = all.filter(({ id }) => !known?.games.some((game) => game.id === id));
    if (!games.length) return;
    fill(onNow, t("home.on_now", { count: games.length }));
    fill(live, panel(t("home.playing_now"), gameList(games.slice(0, 3), watchedGameRow)));
  });
}

function hero() {
  const title = el(
    "h1",
    { lang: "en" },
    t("home.spite"),
    " ",
    el("i", "", t("home.and")),
    " ",
    el("br"),
    t("home.malice"),
  );
  const fan = el("div", "fan", art("cat"), ...["AS", "2H", "3C", "KS"].map((card) => drawCard(card)));
  return el(
    "div",
    "hero",
    el("div", "", title, el("p", "quiet", el("span", "", `${t("home.tagline")} `), t("home.free"))),
    fan,
  );
}

/** It says when the rules are not the standard ones, since they are remembered. @param {AbortSignal} signal */
function houseRulesButton(signal) {
  const element = taskButton("plain", async () => (await lazy(import("./forms.js"))).askHouseRules());
  const standard = () => JSON.stringify(settings.rules) === JSON.stringify(STANDARD_RULES);
  const draw = () =>
    fill(element, el("u", "", t("house.title")), !standard() && el("span", "badge", t("house.changed")));
  addEventListener("settings", draw, { signal });
  draw();
  return element;
}

/** The game in three lines. */
function primer() {
  const steps = [
    ["7H", t("primer.goal")],
    ["AS", t("primer.build")],
    ["KS", t("primer.wild")],
  ].map(([card, words]) => el("li", "", drawCard(card), words));
  return el(
    "section",
    "panel paper primer",
    el("h2", "", t("primer.title")),
    el("ul", "", ...steps),
    link("solid", "/rules", t("primer.more")),
  );
}
