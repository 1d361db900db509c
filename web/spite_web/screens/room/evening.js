// A club evening, as its room shows it, and the host's ways to run it.

import { askRoom } from "../../connection/rooms.js";
import { link } from "../../shell/frame.js";
import { every, notify, taskButton } from "../../shell/navigation.js";
import { confirmSheet, openSheet, toggle } from "../../shell/sheet.js";
import { button, el, fill, icon, refill } from "../../ui/dom.js";
import { inLanguage } from "../../ui/share.js";
import { dateText, t, timeText } from "../../ui/words.js";
import { fromYou, isYou, memberName } from "../../widgets/members.js";
import { leaders, ranked, secondsLeft, standingsTable, tonight } from "../../widgets/standings.js";
import { numberRow } from "../../widgets/terms.js";

const MORE_MINUTES = 5;
const LONGEST_ROUND = 6 * 3_600_000;
const EVENINGS_KEPT = 60;

/** @param {AbortSignal} signal */
export function eveningPanel(signal) {
  const element = el("div");
  const [clock, top, standings, ways] = [el("b", { role: "timer" }), el("div"), el("div"), el("div", "stack")];
  /** @type {Api.RoomView | undefined} */
  let room;
  const tick = () => fill(clock, room?.evening?.status === "playing" && timeText(secondsLeft(room.evening)));
  every(1000, signal, tick);

  /** @param {Api.RoomView} now */
  function show(now) {
    room = now;
    const evening = tonight(now);
    refill(element, Boolean(evening), () => [evening && el("section", "panel stack calling", top, ways, standings)]);
    if (!evening) return;
    const { status, round, rounds, number, tables } = evening;
    const words = stateText(evening);
    const heading = () => el("div", "legend", el("h2", "", t("evening.round", { round, rounds })), clock);
    refill(top, [words, round, rounds], () => [heading(), el("p", { "aria-live": "polite" }, words)]);
    refill(standings, evening.standings, () => [el("div", "panel paper", leaders(evening, 5))]);
    const hosts = isYou(now.host);
    refill(ways, [status, hosts, round, number, tables.length, evening.host_away, mayLast(evening)], () =>
      waysOf(() => room ?? now, evening, hosts),
    );
    tick();
  }
  return { element, show };
}

/** @param {Api.EveningView} evening */
function stateText({ status, tables, host_away: hostAway }) {
  if (hostAway) return t("evening.host_away");
  const own = tables.find(({ players }) => players.some(isYou));
  const count = tables.filter(({ result }) => !result).length;
  if (status === "playing" && !own) return t("evening.sitting_out");
  return t(`evening.${status}`, { count });
}

/** Whether time can be added. @param {Api.EveningView} evening */
const mayLast = ({ status, round_began: began, ends_at: end }) =>
  status === "playing" && end + MORE_MINUTES * 60_000 - began <= LONGEST_ROUND;

/** @param {() => Api.RoomView} latest @param {Api.EveningView} evening @param {boolean} hosts */
function waysOf(latest, evening, hosts) {
  const { status, round } = evening;
  const leads = hosts || evening.host_away;
  const { id } = latest();
  /** @param {"end" | "stop"} deed @param {"DELETE /rooms/{id}/evening" | "DELETE /rooms/{id}/evening/time"} route */
  function ending(deed, route) {
    const title = t(`evening.${deed}`);
    const words = { title, question: t(`evening.${deed}_sure`), no: t("running.no"), yes: title };
    return button("raised", () => confirmSheet(words, () => askRoom(route, { id })), title);
  }
  const longer = () => askRoom("POST /rooms/{id}/evening/time", { id, body: { minutes: MORE_MINUTES } });
  return [
    leads && status === "between" && button("gold", () => askRound(latest()), t("evening.next", { round: round + 1 })),
    el(
      "div",
      "items",
      taskButton("raised", () => openEvenings(latest()), icon("list"), t("evening.standings")),
      hosts && link("raised", `/r/${id}/projector`, icon("eye"), t("evening.projector")),
      hosts && mayLast(evening) && taskButton("raised", longer, t("evening.longer", { count: MORE_MINUTES })),
      hosts && status === "playing" && ending("end", "DELETE /rooms/{id}/evening/time"),
      leads && status !== "over" && ending("stop", "DELETE /rooms/{id}/evening"),
    ),
  ];
}

/** Whoever played the last round is ticked too, since a phone goes to sleep between rounds.
 * @param {Api.RoomView} room @param {(string | null)[]} played */
function whoPlays(room, played) {
  const chosen = new Set(
    room.members.filter(({ id, here }) => here || isYou(id) || played.includes(id)).map(({ id }) => id),
  );
  const label = el("b", { "aria-live": "polite" });
  const count = () => fill(label, t("evening.players", { count: chosen.size }));
  const rows = fromYou(room).map((member) =>
    toggle(
      member.here || isYou(member.id) ? memberName(member) : t("evening.away", { name: memberName(member) }),
      chosen.has(member.id),
      (on) => {
        chosen[on ? "add" : "delete"](member.id);
        count();
      },
    ),
  );
  count();
  return { element: el("div", "", label, ...rows), chosen };
}

/** @param {string} title @param {Api.RoomView} room @param {(string | null)[]} played @param {(players: string[]) => Promise<unknown>} start
 * @param {...Child} more */
function askPlayers(title, room, played, start, ...more) {
  const { element, chosen } = whoPlays(room, played);
  const begin = async () =>
    chosen.size < 2 ? notify(t("evening.too_few")) : start([...chosen]).then(() => sheet.close());
  const sheet = openSheet(title, ...more, element, el("div", "pinned", taskButton("gold", begin, t("evening.deal"))));
}

/** @param {Api.RoomView} room */
export function askEvening(room) {
  const terms = { rounds: 3, minutes: 20 };
  askPlayers(
    t("evening.start"),
    room,
    [],
    (players) => askRoom("POST /rooms/{id}/evening", { id: room.id, body: { ...terms, players } }),
    el("p", "quiet", t("evening.how")),
    numberRow(t("evening.rounds"), "", [2, 3, 4, 5, 6], terms.rounds, String, (rounds) =>
      Object.assign(terms, { rounds }),
    ),
    numberRow(t("evening.minutes"), "", [10, 15, 20, 30, 45], terms.minutes, String, (minutes) =>
      Object.assign(terms, { minutes }),
    ),
  );
}

/** @param {Api.RoomView} room */
function askRound(room) {
  const { round, tables } = /** @type {Api.EveningView} */ (room.evening);
  askPlayers(
    t("evening.next", { round: round + 1 }),
    room,
    tables.flatMap(({ players }) => players),
    (players) => askRoom("POST /rooms/{id}/evening/next", { id: room.id, body: { players } }),
  );
}

/** What spreadsheets in the device's region split a line at: `;` where the decimal mark is a comma, and in Switzerland. */
function separator() {
  const [, code, region] =
    /^([a-z]{2,3})(?![a-z])(?:[-_](?:[a-z]{4}[-_])?([a-z]{2}|\d{3})(?![a-z]))?/i.exec(navigator.language) ?? [];
  const own = new Intl.Locale(code ?? "en", { region });
  // English in France, say, has no format of its own, so the region's main language tells.
  const isKnown = !region || new Intl.NumberFormat(own.baseName).resolvedOptions().locale === own.baseName;
  const { baseName } = isKnown ? own : new Intl.Locale("und", { region }).maximize();
  return (1.5).toLocaleString(baseName).includes(",") || /-(CH|LI)$/.test(baseName) ? ";" : ",";
}

/** The latest first, and a step at a time through the earlier ones. @param {Api.RoomView} room */
export async function openEvenings({ id, evenings }) {
  const body = el("div", { class: "stack", tabindex: 0 });
  /** @param {number} number */
  async function show(number) {
    const evening = await askRoom("GET /rooms/{id}/evenings/{number}", { id, number: String(number) });
    /** @param {number} to @param {...Child} words */
    const step = (to, ...words) =>
      to > Math.max(0, evenings - EVENINGS_KEPT) && to <= evenings
        ? taskButton("plain", () => show(to).then(() => body.focus()), ...words)
        : el("span");
    const date = el("b", "", dateText(evening.began, { dateStyle: "medium" }));
    const href = inLanguage(`/api/rooms/${id}/evenings/${number}/standings.csv?separator=${separator()}`);
    const file = { class: "raised", href, download: true };
    fill(
      body,
      el(
        "div",
        "stepper",
        step(number - 1, icon("back"), t("evening.earlier")),
        date,
        step(number + 1, t("evening.later"), icon("next")),
      ),
      el("div", "panel paper", standingsTable(ranked(evening))),
      el("a", file, icon("save"), t("evening.download")),
    );
  }
  await show(evenings);
  openSheet(t("evening.all"), body);
}
