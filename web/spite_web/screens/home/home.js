// The first screen: one gold button starts a game.

import { follow, news } from "../../connection/news.js";
import { player } from "../../connection/player.js";
import { lazy } from "../../platform/loading.js";
import { boot, OFFLINE_GAMES, remember, settings, stored } from "../../platform/settings.js";
import { framed, ownLink } from "../../shell/frame.js";
import { reopenUnless } from "../../shell/navigation.js";
import { findStranger, level } from "../../shell/starting.js";
import { load, sleep, taskButton } from "../../shell/tasks.js";
import { drawCard } from "../../table/card.js";
import { headline, link } from "../../ui/controls.js";
import { art, button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { newGameOptions } from "./options.js";

const LONGEST_WAIT = 4000;

/** @type {PageScreen} */
export function home(signal) {
  const known = player !== null;
  let offersTutorial = !boot.known && !settings.taught;

  /** A first visit has nothing to list, and is spared the files. */
  const listing = once(() => Boolean(player && news.rooms), signal).then(() => lazy("screens/home/own.js"));
  const own = load(async () => (await listing).ownList());
  const offer = load(async () => (await listing).offerOfRecovery(signal));
  const onDevice = load(async () => (stored(OFFLINE_GAMES) ? lazy("screens/home/offline.js") : undefined));
  // It is not needed to start a game, so it is not waited for, and does not complain.
  const today = load(async () => (await lazy("widgets/day.js")).followToday(signal));
  const lists = known ? holdBack("lists", () => own.busy || onDevice.busy) : () => "";
  const cards = known ? holdBack("cards", () => offer.busy || today.busy) : () => "";
  follow("site", true, signal);
  reopenUnless({ offlineMode: false }, signal);

  function declineTutorial() {
    offersTutorial = false;
    remember({ taught: true });
  }

  return () =>
    framed(
      undefined,
      `home ${known ? "known" : ""} ${lists()} ${cards()}`,
      el("div", "start", hero(), againstTheCpu(), withPeople()),
      el(
        "div",
        "more",
        el("div", "own", own.value?.()),
        el("div", "own", onDevice.value?.offlineGames()),
        // The card's place is held, so that nothing moves under a finger when it comes.
        el("div", "daily", today.value?.card() ?? link("panel paper", "/daily", el("h2", "", t("daily.title")))),
        offersTutorial && tutorialOffer(declineTutorial),
        el("div", "board", today.value?.board()),
        offer.value?.(),
      ),
      el(
        "div",
        "foot",
        ownLink(),
        link("plain", "/watch", news.playing ? t("home.watch_now", { count: news.playing }) : t("home.watch")),
        link("plain to-board", "/daily", t("home.board")),
        link("plain", "/about", t("about.title")),
      ),
    );
}

/** Settles when the news makes it true. @param {() => boolean} holds @param {AbortSignal} signal @returns {Promise<void>} */
const once = (holds, signal) =>
  new Promise((settle) => {
    if (holds()) settle();
    else addEventListener("news", () => holds() && settle(), { signal });
  });

/**
 * Gives the class that keeps out of sight whatever a part would push aside when it comes, so that nothing moves under a
 * finger. A part that is not waited for any longer is late, and goes below the rest.
 * @param {"lists" | "cards"} part @param {() => boolean} isComing
 */
function holdBack(part, isComing) {
  let [state, overdue] = [`awaits-${part}`, false];
  load(() => sleep(LONGEST_WAIT).then(() => (overdue = true)));
  return () => {
    if (state !== `awaits-${part}`) return state;
    if (!isComing()) state = "";
    else if (overdue || player === null || news.lost || news.banned) state = `late-${part}`;
    return state;
  };
}

function hero() {
  const name = [t("home.spite"), " ", el("i", "", t("home.and")), " ", el("br"), t("home.malice")];
  const tagline = el("p", "quiet", el("span", "", `${t("home.tagline")} `), t("home.free"));
  const fan = el(
    "div",
    "fan",
    art("cat"),
    ["AS", "2H", "3C", "KS"].map((card) => drawCard(card)),
  );
  return el("div", "hero", el("div", "", headline(el("span", { lang: "en" }, name)), tagline), fan);
}

function againstTheCpu() {
  const { rules } = settings;
  const against = rules.partners ? t("home.with_partner") : t("home.against", { count: (rules.seats ?? 2) - 1 });
  const askRules = async () => (await lazy("screens/home/house.js")).askHouseRules();
  return newGameOptions({ rules, level: level() }, boot.levels, against, askRules);
}

function withPeople() {
  const askFriends = async () => (await lazy("screens/home/friends.js")).askFriends();
  const waiting = news.waiting > 0 && el("span", "badge", t("home.waiting", { count: news.waiting }));
  const people = el("span", "emblem", icon("people"), waiting);
  return el(
    "div",
    "ways",
    taskButton("raised", askFriends, icon("link"), t("home.friend"), el("small", "", t("home.friend_hint"))),
    taskButton("raised", findStranger, people, t("home.stranger"), el("small", "", t("home.stranger_hint"))),
  );
}

/** @param {() => void} decline */
function tutorialOffer(decline) {
  const start = async () => (await lazy("widgets/tutorial.js")).startTutorial();
  return el(
    "section",
    "panel primer",
    el("h2", "", t("tutorial.question")),
    taskButton("raised", start, icon("play"), t("tutorial.offer")),
    button("plain", decline, t("rematch.decline")),
  );
}
