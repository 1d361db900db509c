// What the result of a ranked daily game adds: par, place, streak, a text to share, and the next deal.

import { followDay } from "../../connection/day.js";
import { serverNow } from "../../connection/time.js";
import { boot } from "../../platform/settings.js";
import { ownTurns } from "../../rules/seats.js";
import { dailyName } from "../../shell/games.js";
import { openSheet } from "../../shell/sheet.js";
import { every, load } from "../../shell/tasks.js";
import { resultText } from "../../table/narration.js";
import { link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { inLanguage, textBox } from "../../ui/share.js";
import { errorText, t, timeText } from "../../ui/words.js";
import { figure, streakFigure } from "../../widgets/figures.js";

/** @type {import("./result.js").Ending} */
export function dailyEnding({ view, signal }) {
  const date = String(view.daily);
  const followed = load(() => followDay(date, "1", signal));
  every(10_000, signal);
  const share = () => openSheet(t("daily.share"), () => textBox(t("daily.share"), shareText(view, followed.value)));
  return () => {
    const { value: day, refusal } = followed;
    return {
      kept: view.id,
      corner: el("p", "quiet", dailyName(date)),
      detail: el("p", "", detail(view, day)),
      figures: el("div", "figures", day && figures(day)),
      main: button("gold", share, icon("share"), t("daily.share")),
      foot: el("p", "quiet", refusal ? errorText(refusal) : day && nextDeal(day)),
    };
  };
}

/** @param {View} view @param {Api.Day} [day] */
function detail(view, day) {
  const { you, par } = day ?? {};
  const { reason } = resultText(view);
  if (!par) return reason;
  if (!you?.won) return `${reason} ${t("daily.par", { count: par })}`;
  return [
    el("b", "", t("daily.turns", { count: you.turns })),
    ` · ${toPar(you.turns, par)} · ${timeText(you.seconds)}`,
  ];
}

/** @param {Api.Day} day */
const figures = ({ date, today, seed, you, total, streak_then: streak }) => [
  figure(
    link("", `/daily/${date}`, t(seed ? "daily.of_all" : "daily.so_far", { total })),
    you ? t("place", { place: you.rank }) : "…",
  ),
  streak > 0 && streakFigure(t(today > date ? "streak.then" : "streak.yours"), streak),
];

/** After a flight west, today may be the day before this deal's. @param {Api.Day} day */
function nextDeal({ date, today, next_deal_at: next }) {
  if (today > date) return link("plain", "/daily", el("u", "", t("daily.ready")));
  const minutes = Math.max(1, Math.ceil((next - serverNow()) / 60_000));
  return today === date && t("daily.next", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {number} turns @param {number} par */
const toPar = (turns, par) =>
  t(turns === par ? "par.level" : turns < par ? "par.under" : "par.over", { count: Math.abs(turns - par) });

/** It names no card, and does not link to the game. @param {View} view @param {Api.Day} [day] */
function shareText(view, day) {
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
