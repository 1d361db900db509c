// What the result of a ranked daily game adds: par, place, streak, a text to share, and the next deal.

import { followDay } from "../../connection/day.js";
import { serverNow } from "../../connection/time.js";
import { boot } from "../../platform/settings.js";
import { ownTurns } from "../../rules/seats.js";
import { dailyName, link } from "../../shell/frame.js";
import { complain, every } from "../../shell/navigation.js";
import { openSheet } from "../../shell/sheet.js";
import { resultText } from "../../table/narration.js";
import { button, el, fill, icon, refill } from "../../ui/dom.js";
import { inLanguage, textBox } from "../../ui/share.js";
import { t, timeText } from "../../ui/words.js";
import { figure, streakFigure } from "../../widgets/figures.js";

/** @param {View} view @param {AbortSignal} signal @returns {import("./result.js").Ending} */
export function dailyEnding(view, signal) {
  const date = String(view.daily);
  const detail = el("p", "", resultText(view).reason);
  const figures = el("div", "figures");
  const foot = el("p", "quiet");
  /** @type {Api.Day | undefined} */
  let day;

  function draw() {
    if (!day) return;
    const { you, total, par, today, seed, next_deal_at: next } = day;
    const streak = day.streak_then;
    refill(figures, [you, total, streak], () => [
      figure(
        link("", `/daily/${date}`, t(seed ? "daily.of_all" : "daily.so_far", { total })),
        you ? t("place", { place: you.rank }) : "…",
      ),
      streak > 0 && streakFigure(t(today > date ? "streak.then" : "streak.yours"), streak),
    ]);
    if (you?.won && par) {
      fill(
        detail,
        el("b", "", t("daily.turns", { count: you.turns })),
        ` · ${toPar(you.turns, par)} · ${timeText(you.seconds)}`,
      );
    } else if (par) fill(detail, `${resultText(view).reason} ${t("daily.par", { count: par })}`);
    const minutes = Math.max(1, Math.ceil((next - serverNow()) / 60_000));
    const wait = t("daily.next", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
    // After a flight west, today may be the day before this deal's.
    refill(foot, [today, wait], () => [
      today === date && wait,
      today > date && link("plain", "/daily", el("u", "", t("daily.ready"))),
    ]);
  }
  followDay(date, "1", signal, (current) => {
    day = current;
    draw();
  }).catch(complain);
  every(10_000, signal, draw);

  const share = () => openSheet(t("daily.share"), textBox(t("daily.share"), boast(view, day)));
  const main = button("gold", share, icon("share"), t("daily.share"));
  return { corner: el("p", "quiet", dailyName(date)), detail, figures, main, foot };
}

/** @param {number} turns @param {number} par */
const toPar = (turns, par) =>
  t(turns === par ? "par.level" : turns < par ? "par.under" : "par.over", { count: Math.abs(turns - par) });

/** It names no card, and does not link to the game. @param {View} view @param {Api.Day} [day] */
function boast(view, day) {
  const left = view.players[0].payoff.count;
  const gone = Math.floor(10 - (10 * left) / view.rules.payoff);
  const turns = ownTurns(view);
  const outcome = left ? t("home.to_go", { count: left }) : t("daily.won", { count: turns });
  return [
    `${t("name")} · ${dailyName(String(view.daily))}`,
    "🟩".repeat(gone) + "⬜".repeat(10 - gone),
    !left && day?.par ? `${outcome} · ${toPar(turns, day.par)}` : outcome,
    day?.streak_then && `🔥 ${t("streak.badge", { count: day.streak_then })}`,
    inLanguage(`${boot.origin}/daily`),
  ]
    .filter(Boolean)
    .join("\n");
}
