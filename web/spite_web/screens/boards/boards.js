// The leaderboards: of a day, of streaks and of ratings.

import { read } from "../../connection/api.js";
import { followDay } from "../../connection/day.js";
import { framed } from "../../shell/frame.js";
import { addressed } from "../../shell/navigation.js";
import { every, load } from "../../shell/tasks.js";
import { headline, link } from "../../ui/controls.js";
import { el, icon } from "../../ui/dom.js";
import { dateText, momentText, t } from "../../ui/words.js";
import { areOpen, dayCard, entryList, runList } from "../../widgets/day.js";
import { noList } from "../../widgets/missing.js";
import { pageAsked, pager, stepper } from "../../widgets/pager.js";

const TABS = { day: "/daily", streak: "/leaderboards", rating: "/leaderboards?board=rating" };
const DAY = 86_400_000;

/** @type {PageScreen} */
export function dayBoard(signal) {
  const followed = load(() => followDay(addressed() || "today", pageAsked(), signal));
  return () => {
    const { value: day, refusal } = followed;
    if (refusal) return noList(refusal, TABS.day);
    return boardPage(
      "day",
      day && [days(day), dayCard(day), el("div", "panel", runList(day), secrecy(day), pager(day))],
    );
  };
}

/** @param {Api.Day} day */
function days({ date, today }) {
  const [before, after] = [-1, 1].map((by) => new Date(Date.parse(date) + by * DAY).toISOString().slice(0, 10));
  return stepper(
    link("plain", `/daily/${before}`, icon("back"), dateText(before)),
    el("b", "", dateText(date, { dateStyle: "long" })),
    date < today && link("plain", after === today ? "/daily" : `/daily/${after}`, dateText(after), icon("next")),
  );
}

/** @param {Api.Day} day */
function secrecy(day) {
  const key = day.date === day.today || day.game ? "board.opens_or_finish" : "board.opens";
  return day.entries.length > 0 && !areOpen(day) && el("p", "quiet", t(key, { when: momentText(day.closes_at) }));
}

/** @type {PageScreen} */
export function leaderboard(signal) {
  const name = new URLSearchParams(location.search).get("board") === "rating" ? "rating" : "streak";
  const loaded = load(() => read(`GET /leaderboards/${name}`, { page: pageAsked() }, signal));
  every(15_000, signal, () => loaded.busy || (loaded.value && loaded.reload()));
  /** @param {{value: number}} entry */
  const score = ({ value }) => el("b", "", name === "streak" ? t("streak.days", { count: value }) : String(value));
  return () => {
    const { value: board, refusal } = loaded;
    if (refusal && !board) return noList(refusal, TABS[name]);
    return boardPage(name, board && el("div", "panel", entryList(board, t("board.nobody_yet"), score), pager(board)));
  };
}

/** @param {keyof typeof TABS} shown @param {Child} content */
function boardPage(shown, content) {
  const tabs = Object.entries(TABS).map(([name, href]) =>
    el("a", { href, "aria-current": name === shown && "page" }, t(`tab.${name}.title`)),
  );
  const title = t("board.title");
  const note = el("p", "quiet note", t(`tab.${shown}.text`));
  return framed(title, "prose slim", headline(title), el("div", "tabs", tabs), content, note);
}
