// A club evening, as its room shows it, and the host's ways to run it.

import { askRoom } from "../../connection/rooms.js";
import { boot } from "../../platform/settings.js";
import { can } from "../../shell/games.js";
import { notify } from "../../shell/notice.js";
import { confirmSheet, openSheet } from "../../shell/sheet.js";
import { taskButton } from "../../shell/tasks.js";
import { link, toggle } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { dateText, t, timeText } from "../../ui/words.js";
import { fromYou, isYou, memberName, withDevices } from "../../widgets/members.js";
import { stepper } from "../../widgets/pager.js";
import { leaders, ranked, secondsLeft, standingsTable, tonight } from "../../widgets/standings.js";
import { numberRow } from "../../widgets/terms.js";
import { spreadsheetLink } from "./downloads.js";

const MORE_MINUTES = 5;

/** @param {LiveRoom} latest */
export function eveningPanel(latest) {
  const evening = tonight(latest());
  if (!evening) return undefined;
  const { status, round, rounds } = evening;
  const clock = status === "playing" && el("b", { role: "timer" }, timeText(secondsLeft(evening)));
  const heading = el("div", "legend", el("h2", "", t("evening.round", { round, rounds })), clock);
  return el(
    "section",
    "panel stack calling",
    el("div", "", heading, el("p", { "aria-live": "polite" }, stateText(evening))),
    controls(latest, evening),
    el("div", "panel paper", leaders(evening, 5)),
  );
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
  status === "playing" && end + MORE_MINUTES * 60_000 - began <= boot.longest_round;

/** @param {Api.RoomView} room */
export const projectorLink = ({ id }) => link("raised", `/r/${id}/projector`, icon("eye"), t("evening.projector"));

/** @param {LiveRoom} latest @param {Api.EveningView} evening */
function controls(latest, evening) {
  const { status, round } = evening;
  const room = latest();
  const { id } = room;
  /** @param {"end" | "stop"} action @param {"DELETE /rooms/{id}/evening" | "DELETE /rooms/{id}/evening/time"} route */
  function ending(action, route) {
    const words = { title: t(`evening.${action}`), question: () => t(`evening.${action}_sure`) };
    return button("raised", () => confirmSheet(words, () => askRoom(route, { id })), words.title);
  }
  const longer = () => askRoom("POST /rooms/{id}/evening/time", { id, body: { minutes: MORE_MINUTES } });
  const runs = can(room, "run_evening");
  return [
    runs &&
      status === "between" &&
      button("gold", () => askRound(latest, evening), t("evening.next", { round: round + 1 })),
    el(
      "div",
      "items",
      taskButton("raised", () => openEvenings(latest), icon("list"), t("evening.standings")),
      can(room, "manage") && [
        projectorLink(room),
        mayLast(evening) && taskButton("raised", longer, t("evening.longer", { count: MORE_MINUTES })),
        status === "playing" && ending("end", "DELETE /rooms/{id}/evening/time"),
      ],
      runs && status !== "over" && ending("stop", "DELETE /rooms/{id}/evening"),
    ),
  ];
}

/**
 * Those who are here are ticked, and so is whoever played the last round, since a phone goes to sleep between rounds.
 * @param {string} title @param {LiveRoom} latest @param {(string | null)[]} played
 * @param {(players: string[]) => Promise<unknown>} start @param {() => Child} [more]
 */
function askPlayers(title, latest, played, start, more) {
  /** Whoever has been ticked or unticked, by the reader or by being here while the sheet is open. @type {Record<string, boolean>} */
  const ticked = {};
  const chosen = () => latest().members.flatMap(({ id }) => (ticked[id] ? id : []));
  /** @param {Api.MemberView} member */
  function item(member) {
    const [{ id }, name] = [member, memberName(member)];
    const here = member.here || isYou(id);
    if (here || played.includes(id)) ticked[id] ??= true;
    return el(
      "div",
      { key: id },
      toggle(here ? name : t("evening.away", { name }), ticked[id], () => (ticked[id] = !ticked[id])),
    );
  }
  function form() {
    const items = fromYou({ members: withDevices(latest()) }).map(item);
    return [
      more?.(),
      el("div", "", el("b", { "aria-live": "polite" }, t("evening.players", { count: chosen().length })), items),
    ];
  }
  const begin = async () => (chosen().length < 2 ? notify(t("evening.too_few")) : start(chosen()).then(sheet.close));
  const sheet = openSheet(title, form, { pinned: () => taskButton("gold", begin, t("evening.deal")) });
}

/** @param {LiveRoom} latest */
export function askEvening(latest) {
  const terms = { rounds: 3, minutes: 20 };
  /** @param {string[]} players */
  const start = (players) => askRoom("POST /rooms/{id}/evening", { id: latest().id, body: { ...terms, players } });
  askPlayers(t("evening.start"), latest, [], start, () => [
    el("p", "quiet", t("evening.how")),
    numberRow(t("evening.rounds"), "", [2, 3, 4, 5, 6], terms.rounds, String, (count) => (terms.rounds = count)),
    numberRow(
      t("evening.minutes"),
      "",
      [10, 15, 20, 30, 45],
      terms.minutes,
      String,
      (count) => (terms.minutes = count),
    ),
  ]);
}

/** @param {LiveRoom} latest @param {Api.EveningView} evening */
function askRound(latest, { round, tables }) {
  const played = tables.flatMap(({ players }) => players);
  askPlayers(t("evening.next", { round: round + 1 }), latest, played, (players) =>
    askRoom("POST /rooms/{id}/evening/next", { id: latest().id, body: { players } }),
  );
}

/** The latest first, and a step at a time through the earlier ones. @param {LiveRoom} latest */
export async function openEvenings(latest) {
  const { id } = latest();
  /** @param {number} number */
  const fetchEvening = (number) => askRoom("GET /rooms/{id}/evenings/{number}", { id, number: String(number) });
  let fetched = await fetchEvening(latest().evenings);
  openSheet(t("evening.all"), () => {
    const { evening: newest, evenings } = latest();
    const { number } = fetched;
    const evening = newest?.number === number ? newest : fetched;
    /** @param {number} to @param {...Child} words */
    const step = (to, ...words) =>
      to > 0 && to <= evenings && taskButton("plain", async () => (fetched = await fetchEvening(to)), words);
    return el(
      "div",
      { class: "stack", tabindex: 0 },
      stepper(
        step(number - 1, icon("back"), t("evening.earlier")),
        el("b", "", dateText(evening.began, { dateStyle: "medium" })),
        step(number + 1, t("evening.later"), icon("next")),
      ),
      el("div", "panel paper", standingsTable(ranked(evening))),
      spreadsheetLink(`${id}/evenings/${number}/standings.csv`, t("evening.download")),
    );
  });
}
