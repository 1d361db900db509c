// A day's card and the rows of a board: on the home screen, and on the boards' own.

import { followDay } from "../connection/day.js";
import { asPlayer } from "../connection/player.js";
import { inZone } from "../connection/zone.js";
import { link } from "../shell/frame.js";
import { go, taskButton } from "../shell/navigation.js";
import { startGame } from "../shell/starting.js";
import { el, icon, refill } from "../ui/dom.js";
import { dateText, momentText, nameOf, t, timeText } from "../ui/words.js";

/** @param {HTMLElement} card @param {HTMLElement} board @param {AbortSignal} signal */
export function showToday(card, board, signal) {
  return followDay("today", "1", signal, (day) => {
    drawDayCard(card, day);
    const top = { ...day, entries: day.entries.slice(0, 5) };
    const all = link(
      "plain all",
      "/daily",
      day.total ? t("board.all", { count: day.total }) : t("board.more"),
      icon("next"),
    );
    refill(board, [top.entries, day.you, day.total], () => [
      el("section", "panel", el("div", "heading", el("h2", "", t("board.today_title")), all), runList(top)),
    ]);
  });
}

/** @param {HTMLElement} holder @param {Api.Day} day */
export function drawDayCard(holder, day) {
  const { date, today, par, game, seed, you, total } = day;
  // A run that was given up has ended the streak, though its day is not over.
  const streak = you && !day.streak_then ? 0 : day.streak;
  refill(holder, [date, today, par, game, seed, streak, you, you && total], () => {
    const month = el("span", "", dateText(date, { month: "short" }));
    const leaf = el("p", "leaf", month, " ", el("b", "", dateText(date, { day: "numeric" })));
    const flame =
      date === today && streak > 0 && el("p", "streak", icon("flame"), t("streak.badge", { count: streak }));
    const place = you && t("daily.place", { place: you.rank, total });
    const unfinished = game?.status === "playing";
    const deadline = unfinished ? t("daily.deadline", { when: momentText(day.closes_at) }) : undefined;
    const line = place ?? deadline ?? (par ? t("daily.same") : t("daily.not_kept"));
    const about = el(
      "p",
      you || unfinished ? "about placed" : "about",
      `${line} `,
      par !== null && el("span", "par", t("daily.par", { count: par })),
      !(you || unfinished) && el("span", "racing"),
    );
    return [el("section", "panel paper day", leaf, el("h2", "", t("daily.title")), flame, about, wayIn(day))];
  });
  holder.querySelector(".about")?.classList.toggle("racing-now", !you && day.racing > 0);
  // Apart from the rest, or the button would be replaced under a finger each time that someone starts.
  for (const count of holder.querySelectorAll(".racing")) {
    count.textContent = day.racing ? t("race.racing", { count: day.racing }) : "";
  }
}

/** @param {Api.Day} day */
function wayIn({ date, today, game, seed, level }) {
  /** @param {string} words */
  const label = (words) => [el("b", "", words), " ", el("span", "racing"), icon("next")];
  if (seed)
    return taskButton(
      "solid",
      () => startGame({ opponent: "cpu", seed, level: /** @type {Level} */ (level) }),
      ...label(t("daily.unranked")),
    );
  if (game)
    return link("solid", `/g/${game.id}`, ...label(t(game.status === "over" ? "daily.result" : "daily.resume")));
  const enter = async () => go(`/g/${(await inZone((zone) => asPlayer("POST /daily", { body: { zone } }))).id}`);
  return date === today && taskButton("solid", enter, ...label(t("daily.join")));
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
 * @param {(entry: E) => Child[]} score @param {(entry: E) => string | false} [address]
 */
export function entryList({ entries, you }, empty, score, address) {
  if (!entries.length) return el("p", "quiet nobody", empty);
  const elsewhere = you && !entries.some((entry) => entry.you) ? [you] : [];
  const rows = [...entries, ...elsewhere].map((entry) => {
    const name = el("span", "name", nameOf(entry), entry.you && el("span", "unseen", ` (${t("you")})`));
    const cells = [el("b", `medal place-${entry.rank}`, String(entry.rank)), name, ...score(entry)];
    const href = address?.(entry);
    return el(
      "li",
      entry.you ? "yourself" : "",
      href ? link("", href, ...cells, icon("next")) : el("div", "", ...cells),
    );
  });
  return el("ol", "entries", ...rows);
}
