// The leaderboards: of a day, of streaks and of ratings.

import { read } from "../../connection/api.js";
import { followDay } from "../../connection/day.js";
import { framed, link } from "../../shell/frame.js";
import { every } from "../../shell/navigation.js";
import { el, icon, refill } from "../../ui/dom.js";
import { dateText, momentText, t } from "../../ui/words.js";
import { areOpen, drawDayCard, entryList, runList } from "../../widgets/day.js";
import { refusedList } from "../../widgets/missing.js";
import { pageAsked, pager } from "../../widgets/pager.js";

const TABS = { day: "/daily", streak: "/leaderboards", rating: "/leaderboards?board=rating" };
const DAY = 86_400_000;

/** @type {PageScreen} */
export function dayBoard(_, signal) {
  const days = el("div", "stepper");
  const card = el("div");
  const list = el("div", "panel");
  boardPage("day", days, card, list);
  followDay(location.pathname.split("/")[2] || "today", pageAsked(), signal, (day) => {
    const { date, today, entries, you, pages, seed, game } = day;
    /** @param {number} by */
    const step = (by) => new Date(Date.parse(date) + by * DAY).toISOString().slice(0, 10);
    refill(days, [date, today], () => [
      link("plain", `/daily/${step(-1)}`, icon("back"), dateText(step(-1))),
      el("b", "", dateText(date, { dateStyle: "long" })),
      date < today
        ? link("plain", step(1) === today ? "/daily" : `/daily/${step(1)}`, dateText(step(1)), icon("next"))
        : el("span"),
    ]);
    drawDayCard(card, day);
    refill(list, [date, entries, you, pages, seed, game], () => {
      const closed = entries.length > 0 && !areOpen(day);
      const when = momentText(day.closes_at);
      const note =
        closed && el("p", "quiet", t(date === today || game ? "board.opens_or_finish" : "board.opens", { when }));
      return [runList(day), note, pager(day)];
    });
  }).catch((error) => signal.aborted || refusedList(error, TABS.day));
}

/** @type {PageScreen} */
export function leaderboard(_, signal) {
  const name = new URLSearchParams(location.search).get("board") === "rating" ? "rating" : "streak";
  const list = el("div", "panel");
  boardPage(name, list);
  let reading = false;
  async function refresh() {
    if (reading) return;
    reading = true;
    const board = await read(`GET /leaderboards/${name}`, { page: pageAsked() }, signal);
    reading = false;
    /** @param {{value: number}} entry */
    const score = ({ value }) => [el("b", "", name === "streak" ? t("streak.days", { count: value }) : String(value))];
    refill(list, board, () => [entryList(board, t("board.nobody_yet"), score), pager(board)]);
  }
  refresh().catch((error) => signal.aborted || refusedList(error, TABS[name]));
  every(15_000, signal, () => refresh().catch(() => {}));
}

/** @param {keyof typeof TABS} shown @param {...Child} content */
function boardPage(shown, ...content) {
  const tabs = Object.entries(TABS).map(([name, href]) =>
    el("a", { href, "aria-current": name === shown && "page" }, t(`tab.${name}.title`)),
  );
  const title = t("board.title");
  const note = el("p", "quiet note", t(`tab.${shown}.text`));
  framed(title, "prose slim", el("h1", "", title), el("div", "tabs", ...tabs), ...content, note);
}
