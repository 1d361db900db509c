// Your rooms and games. Whoever waits for you comes first, and no row moves while the screen is on show.

import { news } from "../../connection/news.js";
import { ANIMALS, animalOf, hasPartners, isLarge, isYourTurn, others } from "../../rules/seats.js";
import { emblem, lines, panel, rows } from "../../shell/frame.js";
import { cardsToGo, dailyName, deadlineLine, freeSeats, namesText, othersText } from "../../shell/games.js";
import { link } from "../../ui/controls.js";
import { avatar, button, el, icon } from "../../ui/dom.js";
import { afterDraw } from "../../ui/render.js";
import { nameOf, t } from "../../ui/words.js";
import { matchText, roomName } from "../../widgets/members.js";
import { recoveryOffer } from "../../widgets/recovery.js";

const MOST = 3;
/** What goes first. A person waits for the last two. The CPU does not mind waiting, but a day closes. */
const PRIORITY = { none: 0, theirTurn: 1, daily: 2, asked: 3, yourTurn: 4 };

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} [href] It has none once it has ended.
 * @property {number} priority
 * @property {() => Child} face
 * @property {string} title
 * @property {Child} about
 * @property {Child} [state]
 */

/** Here, so that home fetches it with the list. */
export const offerOfRecovery = recoveryOffer;

/** @param {AbortSignal} signal */
export function ownList(signal) {
  let whole = false;
  /** The entries that were there when the list was first shown, in that order. @type {Entry[] | undefined} */
  let placed;
  // No finger is on a page that is being hidden or shown.
  addEventListener("visibilitychange", () => (placed = undefined), { signal, capture: true });

  function showAll() {
    whole = true;
    afterDraw(() => /** @type {HTMLElement | undefined} */ (document.querySelectorAll(".own a")[MOST])?.focus());
  }

  /** @param {boolean} inTime A list that came late may be out of sight, and so leaves the gold to New Game. */
  return (inTime) => {
    const entries = currentEntries();
    placed ??= entries;
    const first = placed;
    const shown = first
      .slice(0, whole ? undefined : MOST)
      .map((was) => entries.find(({ id }) => id === was.id) ?? ended(was));
    const [called] = inTime ? byPriority(shown).filter(isCalling) : [];
    const all =
      shown.length < first.length &&
      button("plain all", showAll, t("board.all", { count: first.length }), icon("down"));
    // Someone who starts to wait is not left behind "All".
    const late = entries.filter((entry) => !(isCalling(entry) ? shown : first).some(({ id }) => id === entry.id));
    return { calls: Boolean(called), placed: listPanel(shown, called, all), late: listPanel(late) };
  };
}

/** @param {Entry[]} entries @param {Entry} [called] The one that is the gold button. @param {Child} [all] */
function listPanel(entries, called, all) {
  const items = entries.map((entry) => {
    const { id, href, face, title, about, state } = entry;
    const cells = [face(), lines(title, about), state];
    const kind = entry === called ? "gold" : "";
    return el("li", { key: id }, href ? link(kind, href, cells, icon("next")) : el("div", "ended", cells));
  });
  return items.length > 0 && panel(t(news.rooms?.length ? "home.own" : "home.continue"), rows(items), all);
}

/** @param {Entry} entry @returns {Entry} */
const ended = ({ id, face, title }) => ({ id, face, title, about: t("home.ended"), priority: PRIORITY.none });

/** @param {Entry} entry */
const isCalling = ({ priority }) => priority >= PRIORITY.asked;

/** @param {Entry[]} entries */
const byPriority = (entries) => [...entries].sort((a, b) => b.priority - a.priority);

function currentEntries() {
  const { games, rooms = [] } = news;
  const inRooms = rooms.map(({ id }) =>
    games.find((game) => game.room === id && game.status !== "over" && game.opponent !== "here"),
  );
  const apart = games.filter((game) => !inRooms.includes(game));
  return byPriority([...rooms.map((room, i) => roomEntry(room, inRooms[i])), ...apart.map(gameEntry)]);
}

const catFace = () => avatar("cat");

/** @param {Api.Summary} game @returns {Entry} */
function gameEntry(game) {
  const entry = { id: game.id, href: `/g/${game.id}`, priority: priorityOf(game), face: catFace };
  if (game.status === "waiting" && game.opponent === "anyone")
    return { ...entry, face: () => emblem("people"), title: t("home.stranger"), about: t("search.title") };
  if (game.status === "waiting") {
    const title = game.players[Number(game.you)].host ? t("invite.row") : t("invite.guest_row");
    const about = isLarge(game) ? takenText(game) : t("invite.waiting");
    return { ...entry, face: () => emblem("link"), title, about };
  }
  if (game.opponent === "here")
    return { ...entry, face: () => emblem("people"), title: namesText(game.players), about: t("kind.here") };
  const names = othersText(others(game), hasPartners(game));
  if (game.rematch_offered) {
    const about = t(isLarge(game) ? "home.rematch_offered" : "home.rematch");
    return { ...entry, title: names, about, state: el("span", "badge", t("rematch.title")) };
  }
  const about = t("home.to_go", { count: cardsToGo(game)[0] });
  return { ...entry, title: game.daily ? dailyName(game.daily) : names, about, state: turnCells(game) };
}

/** @param {Api.Summary} game */
const takenText = (game) =>
  t("invite.taken", { taken: game.players.length - freeSeats(game), seats: game.players.length });

/** @param {Api.Summary} game */
const turnCells = (game) => [
  isYourTurn(game) ? el("span", "badge", t("turn.yours")) : el("span", "quiet", t("home.their_turn")),
  deadlineLine(game),
];

/** @param {Api.Summary} game */
function priorityOf(game) {
  if (game.rematch_offered) return PRIORITY.asked;
  if (game.daily) return PRIORITY.daily;
  if (game.status !== "playing" || game.opponent === "cpu" || game.opponent === "here") return PRIORITY.none;
  return isYourTurn(game) ? PRIORITY.yourTurn : PRIORITY.theirTurn;
}

/** @param {Api.RoomSummary} room @param {Api.Summary} [game] Your own there. @returns {Entry} */
function roomEntry(room, game) {
  const { id, size, waiting } = room;
  const other = room.leaders[1];
  const entry = {
    id,
    href: `/r/${id}`,
    face: size === 2 ? catFace : () => chairs(room),
    title: room.named || size > 2 ? roomName(room) : other ? nameOf(other) : t("room.yours"),
    about: winsLine(room),
    priority: PRIORITY.none,
  };
  if (game?.status === "playing") {
    const href = isYourTurn(game) ? `/g/${game.id}` : entry.href;
    return { ...entry, href, priority: priorityOf(game), state: turnCells(game) };
  }
  if (!waiting) return { ...entry, about: [entry.about, wonMatch(room)] };
  if (game) return { ...entry, about: takenText(waiting) };
  return { ...entry, priority: PRIORITY.asked, state: el("span", "badge", t("room.sit")) };
}

/** The seats that are being filled, or else the first members. @param {Api.RoomSummary} room */
function chairs({ waiting, leaders }) {
  const faces = waiting
    ? waiting.players.map(({ name }, seat) => name !== null && animalOf(waiting, seat))
    : ANIMALS.slice(0, leaders.length);
  return el("span", "chairs", ...faces.map((face) => (face ? avatar(face) : el("i"))));
}

/** Both players' wins in a room of two, and your own in a larger one. @param {Api.RoomSummary} room */
function winsLine({ size, leaders: [you, other] }) {
  if (size === 2 && you.wins + other.wins > 0)
    return el("strong", "", t("home.wins", { own: you.wins, theirs: other.wins }));
  return you.wins ? el("strong", "", t("home.own_wins", { count: you.wins })) : t("room.members", { count: size });
}

/** Who has just won a match, unless a new season has begun since. @param {Api.RoomSummary} room */
function wonMatch({ last, leaders }) {
  const won = last && leaders.some(({ matches }) => matches) && matchText(last);
  return won ? ` · ${won}` : undefined;
}
