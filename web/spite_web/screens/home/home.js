// The first screen: one gold button starts a game.

import { follow, news } from "../../connection/news.js";
import { player } from "../../connection/player.js";
import { lazy } from "../../platform/loading.js";
import { boot, OFFLINE_GAMES, presetOf, remember, settings, stored, tableOf } from "../../platform/settings.js";
import { framed, link, ownLink, segments } from "../../shell/frame.js";
import { redrawUnless, taskButton } from "../../shell/navigation.js";
import { findStranger, level, newGame } from "../../shell/starting.js";
import { drawCard } from "../../table/card.js";
import { art, button, el, fill, icon, refill } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

const LONGEST_WAIT = 4000;

/** @type {PageScreen} */
export function home(_, signal) {
  const own = el("div", "own");
  const here = el("div", "own");
  const offer = el("div");
  const fan = el("div", "fan");
  // The card's place is held, so that nothing moves under a finger when it comes.
  const card = el("div", "daily", link("panel paper", "/daily", el("h2", "", t("daily.title"))));
  const board = el("div", "board");
  const onNow = el("span");
  const waiting = el("span", "badge");
  const against = el("span");
  const houseRules = taskButton("plain house-rules", async () => (await lazy("screens/home/house.js")).askHouseRules());
  const levels = boot.levels.map((name) => /** @type {[string, string]} */ ([name, t(`level.${name}`)]));
  /** @param {Child} mark @param {string} words @param {string} hint @param {() => Promise<unknown>} task */
  const way = (mark, words, hint, task) => taskButton("raised", task, mark, words, el("small", "", hint));

  framed(
    undefined,
    player === null ? "home" : "home known",
    el(
      "div",
      "start",
      hero(fan),
      taskButton("gold big", newGame, el("b", "", t("home.new_game")), against),
      el(
        "div",
        "options",
        segments(t("home.level"), levels, level(), (name) => remember({ level: /** @type {Level} */ (name) })),
        houseRules,
      ),
      el(
        "div",
        "ways",
        way(icon("link"), t("home.friend"), t("home.friend_hint"), async () =>
          (await lazy("screens/home/friends.js")).askFriends(),
        ),
        way(el("span", "emblem", icon("people"), waiting), t("home.stranger"), t("home.stranger_hint"), findStranger),
      ),
    ),
    el("div", "more", own, here, card, !boot.known && !settings.taught && primer(), board, offer),
    el(
      "div",
      "foot",
      ownLink(),
      link("plain", "/watch", onNow),
      link("plain to-board", "/daily", t("home.board")),
      link("plain", "/about", t("about.title")),
    ),
  );

  const main = /** @type {HTMLElement} */ (own.closest("main"));
  /** A first visit has nothing to list, and is spared the files. */
  const listed = once(() => Boolean(player && news.rooms), signal).then(() => lazy("screens/home/own.js"));
  const offered = listed.then(({ showOffer }) => (signal.aborted ? undefined : showOffer(offer, signal)));
  const lists = [
    listed.then(({ showOwn }) => signal.aborted || showOwn(own, signal)),
    stored(OFFLINE_GAMES) && lazy("screens/home/offline.js").then((part) => part.showOfflineGames(here, signal)),
  ];
  // It is not needed to start a game, so it is not waited for, and does not complain.
  const today = lazy("widgets/day.js")
    .then(({ showToday }) => showToday(card, board, signal))
    .catch(() => {});
  if (player !== null) {
    const nobody = once(() => player === null || news.lost || news.banned, signal);
    holdBack(main, "lists", Promise.all(lists), nobody);
    holdBack(main, "cards", Promise.all([offered, today]), nobody);
  }

  function draw() {
    const { playing } = news;
    refill(onNow, playing, () => [playing ? t("home.watch_now", { count: playing }) : t("home.watch")]);
    refill(waiting, news.waiting, () => [news.waiting > 0 && t("home.waiting", { count: news.waiting })]);
  }
  /** They are remembered, so home says what they are. */
  function drawRules() {
    const { rules } = settings;
    const preset = presetOf(rules);
    const chosen = t("house.chosen", {
      count: tableOf(rules),
      rules: preset ? t(`preset.${preset}`) : t("house.own"),
    });
    refill(fan, settings.numbers, () => [art("cat"), ...["AS", "2H", "3C", "KS"].map((each) => drawCard(each))]);
    fill(against, rules.partners ? t("home.with_partner") : t("home.against", { count: (rules.seats ?? 2) - 1 }));
    fill(houseRules, el("u", "", t("house.title")), " ", el("span", "quiet", chosen));
  }
  addEventListener("settings", drawRules, { signal });
  drawRules();
  follow("site", true, signal);
  addEventListener("news", draw, { signal });
  draw();
  redrawUnless({ offlineMode: false }, signal);
}

/** Settles when the news makes it true. @param {() => boolean} holds @param {AbortSignal} signal @returns {Promise<void>} */
const once = (holds, signal) =>
  new Promise((settle) => {
    if (holds()) settle();
    else addEventListener("news", () => holds() && settle(), { signal });
  });

/** Keeps out of sight whatever a part would push aside when it comes, so that nothing moves under a finger.
 * @param {HTMLElement} main @param {"lists" | "cards"} part @param {Promise<unknown>} coming
 * @param {Promise<unknown>} inVain */
async function holdBack(main, part, coming, inVain) {
  main.classList.add(`awaits-${part}`);
  const late = Promise.race([inVain, new Promise((giveUp) => setTimeout(giveUp, LONGEST_WAIT))]);
  const came = await Promise.race([coming.then(() => true), late]);
  main.classList.remove(`awaits-${part}`);
  main.classList.toggle(`late-${part}`, came !== true);
}

/** @param {HTMLElement} fan */
function hero(fan) {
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
  return el(
    "div",
    "hero",
    el("div", "", title, el("p", "quiet", el("span", "", `${t("home.tagline")} `), t("home.free"))),
    fan,
  );
}

/** The offer of the tutorial. */
function primer() {
  function decline() {
    remember({ taught: true });
    element.remove();
  }
  const answers = [
    taskButton(
      "raised",
      async () => (await lazy("widgets/tutorial.js")).startTutorial(),
      icon("play"),
      t("tutorial.offer"),
    ),
    button("plain", decline, t("rematch.decline")),
  ];
  const element = el("section", "panel primer", el("h2", "", t("tutorial.question")), ...answers);
  return element;
}
