// An evening, for a hall's projector. It has nothing to tap, and shows counts but never a card.

import { read } from "../../connection/api.js";
import { followRoom } from "../../connection/rooms.js";
import { serverNow } from "../../connection/time.js";
import { isInHall } from "../../shell/alerts.js";
import { addressed, go } from "../../shell/navigation.js";
import { every } from "../../shell/tasks.js";
import { headline, link, meter } from "../../ui/controls.js";
import { art, avatar, el, icon } from "../../ui/dom.js";
import { redraw } from "../../ui/render.js";
import { qrCode, roomLink } from "../../ui/share.js";
import { nameOf, t, timeText } from "../../ui/words.js";
import { roomName } from "../../widgets/members.js";
import { isInRound, ranked, secondsLeft, standingsTable, tonight } from "../../widgets/standings.js";

const STAGE = { width: 1280, height: 720 };
const ON_A_PAGE = { players: 9, tables: 5 };
const PAGE_STAYS = 10_000;
const FACES = /** @type {const} */ (["mouse", "cat"]);

/** @type {PageScreen} */
export function projector(signal) {
  const id = addressed();
  const latest = followRoom(id, signal);
  addEventListener("resize", redraw, { signal });
  every(1000, signal);
  // The room's own page lets a newcomer in, or says what is wrong.
  const toRoom = () => go(`/r/${id}`, "replaceState");
  read("GET /rooms/{id}", { id }, signal).then((found) => ("id" in found ? undefined : toRoom()), toRoom);
  /** A game that has ended is neither in play nor among the results until it is booked. @type {Map<string, Api.Summary>} */
  const games = new Map();

  return () => {
    const room = latest();
    for (const game of room?.games ?? []) games.set(game.id, game);
    const style = { "--scale": String(Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height)) };
    const stage = el(
      "main",
      { class: "screenful", style },
      room && [banner(room), standings(room), tables(room, games), wayIn(room)],
    );
    const back = !isInHall() && link("raised", `/r/${id}`, icon("back"), t("room.ours"));
    return { title: room?.name, element: el("div", "hall", stage, back), live: true };
  };
}

/** @param {Api.RoomView} room */
function banner(room) {
  const evening = tonight(room);
  const about = evening ? t("hall.about", { count: playersOf(evening) }) : t("hall.soon");
  return el(
    "div",
    "banner",
    el("div", "logo", FACES.map(avatar)),
    el("div", "", headline(roomName(room)), el("p", "", about)),
    evening &&
      el(
        "div",
        "rounds",
        el("b", "", t("evening.round", { round: evening.round, rounds: evening.rounds })),
        roundBars(evening),
      ),
    evening && el("p", "time-left", clock(evening)),
  );
}

/** Before an evening, those who have come. @param {Api.RoomView} room */
function standings(room) {
  const evening = tonight(room);
  const arrivals = room.members
    .filter(({ here }) => here)
    .map((each, i) => ({ ...each, place: i + 1, wins: 0, points: 0 }));
  /** @type {Parameters<typeof standingsTable>[0]} */
  const rows = evening ? ranked(evening) : arrivals;
  return el("div", "panel paper", standingsTable(pageOf(rows, ON_A_PAGE.players), { forHall: true }));
}

/** @param {Api.RoomView} room @param {Map<string, Api.Summary>} games */
function tables(room, games) {
  const evening = tonight(room);
  const numbered = [...(evening?.tables.entries() ?? [])];
  return (
    evening &&
    pageOf(numbered, ON_A_PAGE.tables).map(([i, table]) => tableCard(evening, table, i + 1, games.get(table.game)))
  );
}

/** @param {Api.RoomView} room */
function wayIn({ id, locked }) {
  if (locked) return el("div", "scan", el("b", "", t("hall.locked")), el("p", "", t("hall.members")));
  const { url, qr } = roomLink(id);
  const address = url.replace(/^https?:../, "").slice(0, -id.length);
  return el("div", "scan", el("b", "", t("hall.scan")), qrCode(qr), el("p", "", address, el("br"), el("b", "", id)));
}

/** Those at the tables; or between rounds and at the end, all who have played and not left. @param {Api.EveningView} evening */
function playersOf(evening) {
  const seated = evening.tables.flatMap(({ players }) => players);
  return evening.standings.filter(({ id, left }) => !left && (seated.includes(id) || !isInRound(evening))).length;
}

/** The items of the page that is on show. @template T @param {T[]} items @param {number} size */
function pageOf(items, size) {
  const first = (Math.floor(performance.now() / PAGE_STAYS) % Math.max(1, Math.ceil(items.length / size))) * size;
  return items.slice(first, first + size);
}

/** @param {Api.EveningView} evening */
function roundBars(evening) {
  const { round, rounds, round_began: began, ends_at: end } = evening;
  const share = isInRound(evening) ? (serverNow() - began) / (end - began) : 1;
  return el("div", "", ...Array.from({ length: rounds }, (_, i) => meter(round - 1 - i + share)));
}

/** @param {Api.EveningView} evening */
const clock = (evening) =>
  evening.status === "playing"
    ? [icon("clock"), el("b", "", timeText(secondsLeft(evening))), t("hall.left")]
    : [t(`hall.${evening.status}`)];

/** @param {Api.EveningView} evening @param {Api.TableView} table @param {number} number @param {Api.Summary} [game] */
function tableCard({ standings, payoff }, { players, result }, number, game) {
  const names = players.map((who) => nameOf(standings.find(({ id }) => id === who) ?? { name: null, cpu: "medium" }));
  const left = result?.payoff_left ?? game?.players.map((each) => each.payoff_left) ?? [payoff, payoff];
  const seats = FACES.map((face, seat) =>
    el(
      "div",
      `hall-seat ${face}`,
      avatar(face),
      el("b", "", names[seat]),
      result?.winner === seat ? art("crown") : el("strong", "", String(left[seat])),
      meter(1 - left[seat] / payoff),
    ),
  );
  const ending =
    result &&
    (result.winner === null ? t("past.draw") : t("hall.won", { name: names[result.winner], points: result.points }));
  return el(
    "div",
    result ? "club-table finished" : "club-table",
    el("p", "legend", el("b", "", t("hall.table", { number })), t(result ? "hall.finished" : "hall.cards_left")),
    seats,
    ending ? el("b", "", ending) : el("p", "", t("score.turn", { turns: game?.turns ?? 1 })),
  );
}
