// The race beside a daily table: your turns against par, and the nearest rivals' pay-off piles.

import { serverNow } from "../../connection/time.js";
import { nearSeat, ownTurns } from "../../rules/seats.js";
import { openSheet } from "../../shell/sheet.js";
import { every } from "../../shell/tasks.js";
import { who } from "../../table/narration.js";
import { button, el, icon } from "../../ui/dom.js";
import { patch } from "../../ui/render.js";
import { dateText, momentText, nameOf, t, timeText } from "../../ui/words.js";
import { figure } from "../../widgets/figures.js";
import { progress } from "../../widgets/sidebar.js";

/** @import { GameScreen } from "./game.js" */

const LAST_HOUR = 3_600_000;

/** @param {GameScreen} screen @returns {GameFeature} */
export function attach(screen) {
  const { connection, signal } = screen;
  const pill = el("span", "pill");
  const element = button(
    "to-race standing",
    () => openSheet(t("race.title"), () => racePanel(screen.view, connection.race)),
    pill,
  );
  every(1000, signal);
  let moved = false;

  return {
    caption(view) {
      if (view.result) return {};
      const left = Number(view.closes_at) - serverNow();
      // It is said whenever the table is opened, until its player moves a card, and all through the last hour.
      moved ||= screen.frame.cause === "own";
      const pressing = view.you !== null && (!moved || left < LAST_HOUR);
      const said = pressing && { warning: deadlineTexts(Number(view.closes_at)) };
      if (!connection.race) return { ...said };
      const all = runners(view, connection.race).filter(({ kind }) => kind !== "par");
      const place = all.findIndex(({ kind }) => kind === "near") + 1;
      const words = all.length > 1 ? t("race.standing", { place, total: all.length }) : t("race.alone");
      patch(pill, icon("flag"), words);
      return { ...said, pill: { element, seat: nearSeat(view) } };
    },

    panel: (view) => racePanel(view, connection.race),
  };
}

/** @param {View} view @param {Api.RaceMessage} [race] */
function racePanel(view, race) {
  const figures = [
    figure(t("race.turns"), String(ownTurns(view))),
    figure(t("race.par"), String(race?.par ?? "–")),
    !view.result && figure(t("race.time"), timeText(Math.max(0, serverNow() - Number(view.began)) / 1000)),
  ];
  const rivals = race && [
    el("p", "heading", el("b", "live", t("race.racing", { count: race.racing })), el("span", "quiet", t("score.left"))),
    el("ol", "", ...runners(view, race).map((runner) => runnerRow(runner, view))),
  ];
  const deadline = !view.result && el("p", "quiet", t("daily.deadline", { when: momentText(Number(view.closes_at)) }));
  return el("div", "race", el("div", "figures", figures), rivals, deadline);
}

/** From the longest wording to the shortest. @param {number} closes */
function deadlineTexts(closes) {
  const when = momentText(closes);
  const briefly = dateText(closes, { weekday: "short", hour: "numeric", minute: "2-digit" });
  return [
    t("daily.deadline_long", { when }),
    t("daily.deadline", { when }),
    t("daily.deadline_short", { when: briefly }),
  ];
}

/** @typedef {Omit<Api.Rival, "kind"> & {kind: string}} Runner */

/** The leader first; of equals, the racer at this table. @param {View} view @param {Api.RaceMessage} race @returns {Runner[]} */
function runners(view, { rivals }) {
  const seat = nearSeat(view);
  const won = view.result?.winner === seat;
  const own = {
    kind: "near",
    name: null,
    payoff_left: view.players[seat].payoff.count,
    won_in: won ? ownTurns(view) : null,
  };
  return [own, ...rivals].sort((a, b) => a.payoff_left - b.payoff_left || (a.won_in ?? 999) - (b.won_in ?? 999));
}

/** @param {Runner} runner @param {View} view */
function runnerRow(runner, view) {
  const { kind, payoff_left: left, won_in: turns } = runner;
  const name = kind === "near" ? who(view, nearSeat(view)) : kind === "par" ? t("race.par") : nameOf(runner);
  return el(
    "li",
    `rival ${kind === "near" ? kind : ""}`,
    el("span", "name", name, kind === "ghost" && el("small", "quiet", ` ${t("race.ghost")}`)),
    turns ? el("b", "", icon("tick"), t("race.won_in", { turns })) : el("b", "", String(left)),
    progress(left, view.rules.payoff),
  );
}
