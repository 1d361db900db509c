// An evening, for a hall's projector. It has nothing to tap, and shows counts but never a card.

import { read } from "../../connection/api.js";
import { followRoom } from "../../connection/rooms.js";
import { serverNow } from "../../connection/time.js";
import { isInHall } from "../../shell/alerts.js";
import { link } from "../../shell/frame.js";
import { every, go, present, setTitle } from "../../shell/navigation.js";
import { art, avatar, el, fill, icon, refill } from "../../ui/dom.js";
import { roomLink } from "../../ui/share.js";
import { nameOf, t, timeText } from "../../ui/words.js";
import { roomName } from "../../widgets/members.js";
import { lostLine } from "../../widgets/missing.js";
import { isInRound, ranked, secondsLeft, standingsTable, tonight } from "../../widgets/standings.js";

const STAGE = { width: 1280, height: 720 };
const ON_A_PAGE = { players: 9, tables: 5 };
const PAGE_STAYS = 10_000;
const FACES = /** @type {const} */ (["mouse", "cat"]);

/** @type {PageScreen} */
export function projector(_, signal) {
  const id = location.pathname.split("/")[2];
  const { url, qr } = roomLink(id);
  const [title, about, rounds, clock] = [el("h1"), el("p"), el("div", "rounds"), el("p", "time-left")];
  const standings = el("div", "panel paper");
  const tables = Array.from({ length: ON_A_PAGE.tables }, () => el("div", "club-table"));
  const address = url.replace(/^https?:../, "").slice(0, -id.length);
  const join = el("div", "scan");
  /** @param {boolean} locked */
  const wayIn = (locked) =>
    locked
      ? [el("b", "", t("hall.locked")), el("p", "", t("hall.members"))]
      : [
          el("b", "", t("hall.scan")),
          el("img", { src: qr, alt: t("share.qr") }),
          el("p", "", address, el("br"), el("b", "", id)),
        ];
  const head = el("div", "banner", el("div", "logo", ...FACES.map(avatar)), el("div", "", title, about), rounds, clock);
  const stage = el("main", "screenful", head, standings, ...tables, join, lostLine(signal));
  /** @type {Api.RoomView | undefined} */
  let room;

  const fit = () =>
    stage.style.setProperty("--scale", String(Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height)));

  function draw() {
    if (!room) return;
    const { members, games, name, locked } = room;
    const evening = tonight(room);
    setTitle(name);
    refill(title, name, () => [roomName({ name })]);
    refill(join, locked, () => wayIn(locked));
    fill(about, evening ? t("hall.about", { count: playersOf(evening) }) : t("hall.soon"));
    fill(
      rounds,
      evening && el("b", "", t("evening.round", { round: evening.round, rounds: evening.rounds })),
      evening && progress(evening),
    );
    fill(clock, ...(evening ? clockParts(evening) : []));
    const arrivals = members
      .filter(({ here }) => here)
      .map((each, i) => ({ ...each, place: i + 1, wins: 0, points: 0 }));
    const [, rows] = pageOf(evening ? ranked(evening) : arrivals, ON_A_PAGE.players);
    refill(standings, rows, () => [standingsTable(rows, true)]);
    const [first, shown] = pageOf(evening?.tables ?? [], ON_A_PAGE.tables);
    for (const [i, holder] of tables.entries()) {
      const table = shown[i];
      const game = games.find((each) => each.id === table?.game);
      // A game that has ended is in neither place until it is booked.
      if (table && !game && !table.result) continue;
      holder.classList.toggle("finished", Boolean(table?.result));
      refill(holder, [table ?? null, game ?? null], () =>
        evening && table ? tableParts(evening, table, first + i + 1, game) : [],
      );
    }
  }

  present(el("div", "hall", stage, !isInHall() && link("raised", `/r/${id}`, icon("back"), t("room.ours"))));
  fit();
  addEventListener("resize", fit, { signal });
  every(1000, signal, draw);
  followRoom(id, signal, (now) => {
    room = now;
    draw();
  });
  // The room's own page lets a newcomer in, or says what is wrong.
  const toRoom = () => go(`/r/${id}`, "replaceState");
  read("GET /rooms/{id}", { id }, signal).then((found) => ("id" in found ? undefined : toRoom()), toRoom);
}

/** Those at the tables; or between rounds and at the end, all who have played and not left. @param {Api.EveningView} evening */
function playersOf(evening) {
  const seated = evening.tables.flatMap(({ players }) => players);
  return evening.standings.filter(({ id, left }) => !left && (seated.includes(id) || !isInRound(evening))).length;
}

/** Where the page that is on show begins, and its items. @template T @param {T[]} items @param {number} size @returns {[number, T[]]} */
function pageOf(items, size) {
  const first = (Math.floor(performance.now() / PAGE_STAYS) % Math.max(1, Math.ceil(items.length / size))) * size;
  return [first, items.slice(first, first + size)];
}

/** @param {number} share From 0 to 1. */
function bar(share) {
  const filled = el("i");
  filled.style.setProperty("width", `${100 * Math.max(0, Math.min(1, share))}%`);
  return el("span", "bar-of", filled);
}

/** @param {Api.EveningView} evening */
function progress(evening) {
  const { round, rounds, round_began: began, ends_at: end } = evening;
  const share = isInRound(evening) ? (serverNow() - began) / (end - began) : 1;
  return el("div", "", ...Array.from({ length: rounds }, (_, i) => bar(round - 1 - i + share)));
}

/** @param {Api.EveningView} evening */
const clockParts = (evening) =>
  evening.status === "playing"
    ? [icon("clock"), el("b", "", timeText(secondsLeft(evening))), t("hall.left")]
    : [t(`hall.${evening.status}`)];

/** @param {Api.EveningView} evening @param {Api.TableView} table @param {number} number @param {Api.Summary} [game] */
function tableParts({ standings, payoff }, { players, result }, number, game) {
  const names = players.map((who) => nameOf(standings.find(({ id }) => id === who) ?? { name: null, cpu: "medium" }));
  const left = result?.payoff_left ?? game?.players.map((each) => each.payoff_left) ?? [];
  const seats = FACES.map((face, seat) =>
    el(
      "div",
      `hall-seat ${face}`,
      avatar(face),
      el("b", "", names[seat]),
      result?.winner === seat ? art("crown") : el("strong", "", String(left[seat])),
      bar(1 - left[seat] / payoff),
    ),
  );
  const ending =
    result &&
    (result.winner === null ? t("past.draw") : t("hall.won", { name: names[result.winner], points: result.points }));
  return [
    el("p", "legend", el("b", "", t("hall.table", { number })), t(result ? "hall.finished" : "hall.cards_left")),
    ...seats,
    ending ? el("b", "", ending) : el("p", "", t("score.turn", { turns: game?.turns ?? 1 })),
  ];
}
