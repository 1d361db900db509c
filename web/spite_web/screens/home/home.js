// The first screen: its gold button leads to whoever waits for you, or else starts a game.

import { follow, news } from "../../connection/news.js";
import { player } from "../../connection/player.js";
import { lazy } from "../../platform/loading.js";
import { boot, OFFLINE_GAMES, remember, settings, stored } from "../../platform/settings.js";
import { framed, ownLink } from "../../shell/frame.js";
import { reopenUnless } from "../../shell/navigation.js";
import { findStranger, level, staysOnDevice, usualGame } from "../../shell/starting.js";
import { load, sleep, taskButton } from "../../shell/tasks.js";
import { drawCard } from "../../table/card.js";
import { headline, link } from "../../ui/controls.js";
import { art, button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { siteLinks } from "../../widgets/site-links.js";
import { newGameOptions } from "./options.js";

const LONGEST_WAIT = 4000;

/** @type {PageScreen} */
export function home(signal) {
  const known = player !== null;
  let offersTutorial = !boot.known && !settings.taught;

  /** A first visit has nothing to list, and is spared the files. */
  const hasNews = once(() => Boolean(player && news.rooms), signal);
  const listing = hasNews.then(() => lazy("screens/home/own.js"));
  const own = load(async () => (await listing).ownList(signal));
  const offer = load(async () => (await listing).offerOfRecovery(signal));
  const onDevice = load(async () => (stored(OFFLINE_GAMES) ? lazy("screens/home/offline.js") : undefined));
  // It is not needed to start a game, so it is not waited for, and does not complain.
  const today = load(async () => (await lazy("widgets/day.js")).followToday(signal));
  const lists = holdBack("lists", () => player !== null && (own.busy || onDevice.busy));
  const cards = holdBack("cards", () => (player !== null && offer.busy) || today.busy);
  follow("site", true, signal);
  reopenUnless({ offlineMode: false }, signal);

  function declineTutorial() {
    offersTutorial = false;
    remember({ taught: true });
  }

  return () => {
    const held = lists();
    const inTime = known && !held;
    const list = held === "awaits-lists" ? undefined : own.value?.(inTime);
    const { element } = framed(
      undefined,
      `home ${known ? "known" : ""} ${held} ${cards()}`,
      el("div", "start", hero(), againstTheCpu(list?.calls ? "raised" : "gold"), withPeople()),
      el(
        "div",
        "more",
        el("div", inTime ? "own" : "own late", list?.placed),
        el("div", "own on-this-device", onDevice.value?.offlineGames()),
        // The card's place is held, so that nothing moves under a finger when it comes.
        el("div", "daily", today.value?.card() ?? link("panel paper", "/daily", el("h2", "", t("daily.title")))),
        offersTutorial && tutorialOffer(declineTutorial),
        el("div", "board", today.value?.board()),
        el("div", "own late", list?.late),
        el("div", "offer", offer.value?.()),
      ),
      el(
        "div",
        "foot",
        ownLink(),
        watchLink(),
        link("plain to-board", "/daily", t("home.board")),
        link("plain", "/puzzles", t("puzzle.all")),
      ),
    );
    return { element: el("div", "", element, el("footer", "", siteLinks(""))) };
  };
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
    else if (overdue || news.lost || news.banned) state = `late-${part}`;
    return state;
  };
}

function hero() {
  const name = [t("home.spite"), " ", el("i", "", t("home.and")), " ", el("br"), t("home.malice")];
  const tagline = el("p", "quiet", el("span", "", t("home.tagline")), " ", el("span", "", t("home.free")));
  const fan = el(
    "div",
    "fan",
    art("cat"),
    ["AS", "2H", "3C", "KS"].map((card) => drawCard(card)),
  );
  return el("div", "hero", headline(el("span", { lang: "en" }, name)), tagline, fan);
}

/** @param {"gold" | "raised"} kind */
function againstTheCpu(kind) {
  const { rules } = settings;
  const seats = rules.seats ?? 2;
  const rivals = rules.partners
    ? t("home.with_partner", { count: seats - 2 })
    : t("home.against", { count: seats - 1 });
  const against = staysOnDevice(usualGame()) ? t("offline.against") : rivals;
  const askRules = async () => (await lazy("screens/home/house.js")).askHouseRules();
  return newGameOptions({ rules, level: level() }, boot.levels, against, askRules, kind);
}

/** The stranger steps back while nobody waits for one. It keeps its size, so that nothing moves when it comes forward. */
function withPeople() {
  const askFriends = async () => (await lazy("screens/home/friends.js")).askFriends();
  const { waiting } = news;
  const people = waiting > 0 ? el("span", "badge", t("home.waiting", { count: waiting })) : icon("people");
  /** @param {string} kind @param {() => Promise<unknown>} start @param {Child} picture @param {string} words @param {string} hint */
  const way = (kind, start, picture, words, hint) =>
    taskButton(`raised ${kind}`, start, el("span", "emblem", picture), words, el("small", "", hint));
  return el(
    "div",
    "ways",
    way("with-friends", askFriends, icon("link"), t("home.friend"), t("home.friend_hint")),
    way(waiting ? "" : "idle", findStranger, people, t("home.stranger"), t("home.stranger_hint")),
  );
}

/** The number of games takes the eye's place, for the same reason. */
function watchLink() {
  const { playing: count } = news;
  const named = count > 0 && t("home.watch_now", { count });
  const picture = count ? el("span", "badge", String(Math.min(count, 99))) : icon("eye");
  return el("a", { class: "plain to-watch", href: "/watch", "aria-label": named }, t("home.watch"), " ", picture);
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
