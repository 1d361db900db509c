// The standings of an evening or a season, and how far an evening has come.

import { serverNow } from "../connection/time.js";
import { el } from "../ui/dom.js";
import { nameOf, numberText, t } from "../ui/words.js";
import { isYou, memberName } from "./members.js";

const FORGOTTEN_AFTER = 12 * 3_600_000;

/** The room's evening, while it is today's. @param {Api.RoomView} room */
export const tonight = ({ evening }) =>
  evening && (isInRound(evening) || serverNow() - evening.ends_at < FORGOTTEN_AFTER) ? evening : undefined;

/** @param {Api.EveningView} evening */
export const isInRound = ({ status }) => status === "playing" || status === "last_turns";

/** @param {Api.EveningView} evening */
export const secondsLeft = ({ ends_at: end }) => Math.max(0, Math.ceil((end - serverNow()) / 1000));

/** Best first. Equal scores share a place.
 * @template {{wins: number, points: number}} Row @param {{standings: Row[]}} contest */
export function ranked({ standings }) {
  const sorted = [...standings].sort((a, b) => b.wins - a.wins || b.points - a.points);
  return sorted.map((each) => ({
    ...each,
    place: sorted.findIndex(({ wins, points }) => wins === each.wins && points === each.points) + 1,
  }));
}

/** @param {(Api.MemberId & {place: number, wins: number, points: number, left?: boolean, note?: string})[]} rows
 * @param {{title?: string, forHall?: boolean}} options The hall has no "You". */
export function standingsTable(rows, { title = t("evening.standings"), forHall = false } = {}) {
  const heads = [title, t("evening.won"), t("evening.points")];
  const lines = rows.map((each) =>
    el(
      "tr",
      !forHall && isYou(each.id) ? "mine" : "",
      el("td", "", el("b", each.place === 1 && each.wins ? "first" : "", String(each.place))),
      el(
        "th",
        { scope: "row" },
        each.left ? t("evening.left", { name: nameOf(each) }) : forHall ? nameOf(each) : memberName(each),
        each.note && el("small", "quiet", each.note),
      ),
      el("td", "", winsText(each.wins)),
      el("td", "", el("b", "", numberText(each.points))),
    ),
  );
  const head = el("tr", "", ...heads.map((words, i) => el("th", { scope: "col", colspan: i ? 1 : 2 }, words)));
  return el("table", "standings", el("thead", "", head), el("tbody", "", ...lines));
}

/** A draw is half a win. @param {number} wins */
const winsText = (wins) => (wins % 1 ? `${Math.floor(wins) || ""}½` : numberText(wins));

/** The first few, and you. @param {Api.EveningView} evening @param {number} most */
export const leaders = (evening, most) => standingsTable(ranked(evening).filter(({ id }, i) => i < most || isYou(id)));

/** Then it takes the place of the room's score and of Deal. @param {Api.RoomView} room */
export const isUnderWay = (room) => (tonight(room)?.status ?? "over") !== "over";
