// A day's card and the rows of a board: on the home screen, and on the boards' own.

import { followDay } from "../connection/day.js";
import { asPlayer } from "../connection/player.js";
import { inZone } from "../connection/zone.js";
import { panel } from "../shell/frame.js";
import { go } from "../shell/navigation.js";
import { startGame } from "../shell/starting.js";
import { taskButton } from "../shell/tasks.js";
import { link } from "../ui/controls.js";
import { el, icon } from "../ui/dom.js";
import { dateText, momentText, nameOf, t, timeText } from "../ui/words.js";

/** Today's card and the top of its board, for the home screen. @param {AbortSignal} signal */
export async function followToday(signal) {
  const day = await followDay("today", "1", signal);
  function board() {
    const all = link(
      "plain all",
      "/daily",
      day.total ? t("board.all", { count: day.total }) : t("board.more"),
      icon("next"),
    );
    return panel(t("board.today_title"), runList({ ...day, entries: day.entries.slice(0, 5) }), all);
  }
  return { card: () => dayCard(day), board };
}

/** @param {Api.Day} day */
export function dayCard(day) {
  const { date, today, par, game, you, total } = day;
  // A run that was given up has ended the streak, though its day is not over.
  const streak = you && !day.streak_then ? 0 : day.streak;
  const month = el("span", "", dateText(date, { month: "short" }));
  const leaf = el("p", "leaf", month, " ", el("b", "", dateText(date, { day: "numeric" })));
  const flame = date === today && streak > 0 && el("p", "streak", icon("flame"), t("streak.badge", { count: streak }));
  const place = you && t("daily.place", { place: you.rank, total });
  const own = place ?? (game?.status === "playing" && t("daily.deadline", { when: momentText(day.closes_at) }));
  const about = el(
    "p",
    `about ${own ? "placed" : day.racing ? "racing-now" : ""}`,
    `${own || t(par ? "daily.same" : "daily.not_kept")} `,
    par !== null && el("span", "par", t("daily.par", { count: par })),
    !own && racers(day),
  );
  return el("section", "panel paper day", leaf, el("h2", "", t("daily.title")), flame, about, playButton(day));
}

/** @param {Api.Day} day */
const racers = ({ racing }) => racing > 0 && el("span", "racing", t("race.racing", { count: racing }));

/** @param {Api.Day} day */
function playButton(day) {
  const { date, today, game, seed, level } = day;
  /** @param {string} words */
  const label = (words) => [el("b", "", words), " ", racers(day), icon("next")];
  const unranked = () => startGame({ opponent: "cpu", seed, level: /** @type {Level} */ (level) });
  if (seed) return taskButton("solid", unranked, label(t("daily.unranked")));
  if (game) return link("solid", `/g/${game.id}`, label(t(game.status === "over" ? "daily.result" : "daily.resume")));
  const enter = async () => go(`/g/${(await inZone((zone) => asPlayer("POST /daily", { body: { zone } }))).id}`);
  return date === today && taskButton("solid", enter, label(t("daily.join")));
}

/** Other people's games open once they can give nothing away. @param {Api.Day} day */
export const areOpen = (day) => day.seed !== null || day.game?.status === "over";

/** @param {string} text */
const boldNumber = (text) => text.split(/(\d+)/).map((part, i) => (i % 2 ? el("b", "", part) : part));

/** @param {Api.Day} day */
export function runList(day) {
  const open = areOpen(day);
  return entryList(
    day,
    t(day.date === day.today ? "board.empty" : "board.nobody"),
    ({ won, turns, payoff_left: left, seconds }) => [
      el("span", "quiet", ...boldNumber(won ? t("board.turns", { count: turns }) : t("board.left", { count: left }))),
      el("span", "quiet time", won && timeText(seconds)), // the time orders only wins
    ],
    (run) => open && `/g/${run.game}/replay`,
  );
}

/**
 * A page of a board. Your own place is on every page.
 * @template {Api.RunEntry | Api.ValueEntry} E @param {{entries: E[], you: E | null}} board @param {string} empty
 * @param {(entry: E) => Child} score @param {(entry: E) => string | false} [address]
 */
export function entryList({ entries, you }, empty, score, address) {
  if (!entries.length) return el("p", "quiet nobody", empty);
  const elsewhere = you && !entries.some((entry) => entry.you) ? [you] : [];
  const items = [...entries, ...elsewhere].map((entry) => {
    const name = el("span", "name", nameOf(entry), entry.you && el("span", "unseen", ` (${t("you")})`));
    const cells = [el("b", `medal place-${entry.rank}`, String(entry.rank)), name, score(entry)];
    const href = address?.(entry);
    return el("li", entry.you ? "yourself" : "", href ? link("", href, cells, icon("next")) : el("div", "", cells));
  });
  return el("ol", "entries", items);
}
