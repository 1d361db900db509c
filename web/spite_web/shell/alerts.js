// What a player must not miss on whichever screen they are: news of their other games, and of who they are.

import { news } from "../connection/news.js";
import { player, tabs, wasMerged } from "../connection/player.js";
import { hasLiveClock } from "../connection/time.js";
import { isTyping } from "../platform/files.js";
import { lazy } from "../platform/loading.js";
import { isLarge, others, ownEntry } from "../rules/seats.js";
import { sound } from "../table/sound.js";
import { link } from "../ui/controls.js";
import { errorText, nameOf, t } from "../ui/words.js";
import { fullName, isOnShow } from "./games.js";
import { go, reopen } from "./navigation.js";
import { clearAlerts, setAlert } from "./strip.js";

/** How long another tab has to say that it shows a game, and so makes that game's sounds. */
const OTHER_TAB_ANSWERS = 300;
const HALL_WIDTH = 1000;

/** @typedef {import("./strip.js").Alert} Alert */

export function watchNews() {
  for (const event of ["news", "screen"]) addEventListener(event, tellOfGames);
  for (const event of ["news", "screen", "visibilitychange"]) addEventListener(event, followSearch, { capture: true });
  addEventListener("player", (event) => tellOfPlayer(/** @type {CustomEvent} */ (event).detail));
  addEventListener("news", () => news.banned === wasBanned || tellOfBan());
  tabs.addEventListener("message", ({ data }) => {
    if (data.asks && isOnShow(data.asks)) tabs.postMessage({ shows: data.asks });
    if (data.shows) clearTimeout(sounds.get(data.shows));
  });
}

let hasSearched = false;

async function followSearch() {
  hasSearched ||= Boolean(news.search);
  if (hasSearched) (await lazy("shell/searching.js")).tellOfSearch();
}

/** All that was on show was the old player's. @param {Api.Identity | null} before */
function tellOfPlayer(before) {
  if (!before) return;
  known = undefined;
  clearAlerts();
  if (player) setAlert("player", { text: t("alert.linked", { name: nameOf(player) }) });
  else if (!wasMerged(before)) setAlert("player", { text: errorText("unauthorized") });
  reopen();
}

let wasBanned = false;

function tellOfBan() {
  wasBanned = news.banned;
  setAlert("player", wasBanned ? { text: errorText("banned"), stays: true } : undefined);
}

/** A room shows your game there as plainly as an alert would. @param {Api.Summary} game */
const isInSight = ({ id, room }) => isOnShow(id) || (location.pathname === `/r/${room}` && !document.hidden);

/** Each game against a person as it last stood. Undefined until the first news. @type {Map<string, Api.Summary> | undefined} */
let known;
/** @type {Map<string, number>} */
const sounds = new Map();

/** @param {Api.Summary} [game] */
const standing = (game) =>
  [game?.status, game && (ownEntry(game)?.stand_in ?? game.turn), game?.rematch_offered].join();

/** The hall's screen is nobody's own. A phone that shows the same page still is. */
export const isInHall = () => location.pathname.endsWith("/projector") && innerWidth >= HALL_WIDTH;

function tellOfGames() {
  if (!player || isInHall()) return;
  const before = known;
  known = new Map(
    news.games.filter(({ opponent }) => opponent === "friend" || opponent === "anyone").map((game) => [game.id, game]),
  );
  for (const [id, was] of before ?? []) if (!known.has(id)) setAlert(id, isOnShow(id) ? undefined : endingOf(was));
  if (news.ended && isOnShow(news.ended.id)) setAlert(news.ended.id);
  for (const [id, game] of known) {
    const was = before?.get(id);
    const changed = standing(was) !== standing(game);
    if (isOnShow(id) || changed) setAlert(id);
    // An evening takes its players to their tables.
    if (game.evening && game.status === "playing" && !was && !isOnShow(id) && !isTyping()) go(`/g/${id}`);
    // What stood before this page was opened is no news, unless your clock is running.
    const alert = changed && !isInSight(game) && alertOf(game, before ? was : game);
    if (!alert || !(before || alert.stays)) continue;
    setAlert(id, alert);
    tabs.postMessage({ asks: id });
    sounds.set(
      id,
      setTimeout(() => sound("turn"), OTHER_TAB_ANSWERS),
    );
  }
}

/** @param {string} href */
const openLink = (href) => () => link("solid", href, t("alert.open"));

/** @param {Api.Summary} was A game that is no longer among yours. @returns {Alert | undefined} */
function endingOf(was) {
  const { id, status, room } = was;
  if (status === "waiting" && was.opponent === "anyone") return undefined; // a search tells of its own end
  const told = news.ended?.id === id ? news.ended : undefined;
  // Someone who has gone to another table has left this one themselves.
  const cause = told?.withdrawn !== "left" || was.players.some((seat) => seat.kept_for) ? told?.withdrawn : undefined;
  if (cause) return { text: t(`withdrawn.${cause}`), action: openLink(`/r/${room}`) };
  // An ending that came while the socket was down has no message. Nor has a lost seat, at a table that plays on.
  if (status !== "playing" || news.banned || (isLarge(was) && !told)) return undefined;
  const action = openLink(`/g/${id}`);
  return {
    text: t(told?.void ? "alert.void" : "alert.ended", { name: shortNames(was) }),
    action,
    stays: was.opponent === "anyone",
  };
}

/** One person stands for all, or three long names would fill a phone. @param {Api.Summary} game */
function shortNames(game) {
  const [first, ...more] = others(game).sort((a, b) => Number(Boolean(a.cpu)) - Number(Boolean(b.cpu)));
  return more.length ? `${fullName(first)} +${more.length}` : fullName(first);
}

/** @param {Api.Summary} game @param {Api.Summary} [was] @returns {Alert | undefined} */
function alertOf(game, was) {
  const name = shortNames(game);
  const action = openLink(`/g/${game.id}`);
  const timed = hasLiveClock(game);
  if (game.rematch_offered)
    return { text: t(isLarge(game) ? "alert.rematch" : "rematch.offered", { name, count: 1 }), action };
  if (game.status !== "playing") return undefined;
  if (ownEntry(game)?.stand_in) return { text: t("alert.stand_in"), action, stays: true };
  if (game.turn === game.you) {
    const [plain, urgent] = isLarge(game)
      ? ["alert.your_turn", "alert.your_timed_turn"]
      : ["alert.turn", "alert.timed_turn"];
    return { text: t(timed ? urgent : plain, { name }), action, stays: timed };
  }
  return was?.status === "playing" ? undefined : { text: t("alert.started", { name }), action, stays: timed };
}
