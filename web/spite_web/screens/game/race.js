// The race beside a daily table: your turns against par, and the nearest rivals' pay-off piles.

import { serverNow } from "../../connection/time.js";
import { nearSeat, ownTurns } from "../../rules/seats.js";
import { every } from "../../shell/navigation.js";
import { openSheet } from "../../shell/sheet.js";
import { who } from "../../table/narration.js";
import { button, el, icon, refill } from "../../ui/dom.js";
import { dateText, momentText, nameOf, t, timeText } from "../../ui/words.js";
import { figure } from "../../widgets/figures.js";
import { progress } from "../../widgets/sidebar.js";

const LAST_HOUR = 3_600_000;

/** @param {import("./game.js").GameScreen} screen @returns {GamePart} */
export function attach(screen) {
  const { connection, signal } = screen;
  const pill = el("span", "pill");
  const element = button("to-race standing", () => openSheet(t("race.title"), part.panel?.()), pill);
  every(1000, signal, () => screen.refresh());
  let moved = false;

  /** @type {GamePart} */
  const part = {
    caption(view) {
      if (view.result) return {};
      const left = Number(view.closes_at) - serverNow();
      // It is said whenever the table is opened, until its player moves a card, and all through the last hour.
      moved ||= screen.frame?.cause === "own";
      const pressing = view.you !== null && (!moved || left < LAST_HOUR);
      const said = pressing && { warning: deadlineTexts(Number(view.closes_at)) };
      if (!connection.race) return { ...said };
      const all = runners(view, connection.race).filter(({ kind }) => kind !== "par");
      const place = all.findIndex(({ kind }) => kind === "near") + 1;
      const words = all.length > 1 ? t("race.standing", { place, total: all.length }) : t("race.alone");
      refill(pill, words, () => [icon("flag"), words]);
      return { ...said, pill: { element, seat: nearSeat(view) } };
    },

    panel() {
      const figures = el("div", "figures");
      const field = el("div");
      const deadline = el("p", "quiet");
      return screen.keepDrawn(el("div", "race", figures, field, deadline), (view) => {
        const when = !view.result && momentText(Number(view.closes_at));
        refill(deadline, when, () => [when && t("daily.deadline", { when })]);
        const { race } = connection;
        const time = !view.result && timeText(Math.max(0, serverNow() - Number(view.began)) / 1000);
        refill(figures, [ownTurns(view), race?.par, time], () => [
          figure(t("race.turns"), String(ownTurns(view))),
          figure(t("race.par"), String(race?.par ?? "–")),
          time && figure(t("race.time"), time),
        ]);
        if (!race) return;
        const all = runners(view, race);
        refill(field, [all, race.racing], () => [
          el(
            "p",
            "heading",
            el("b", "live", t("race.racing", { count: race.racing })),
            el("span", "quiet", t("score.left")),
          ),
          el("ol", "", ...all.map((runner) => row(runner, view))),
        ]);
      });
    },
  };
  return part;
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
function row(runner, view) {
  const { kind, payoff_left: left, won_in: turns } = runner;
  const name = kind === "near" ? who(view, nearSeat(view)) : kind === "par" ? t("race.par") : nameOf(runner);
  return el(
    "li",
    `rival ${kind === "near" ? kind : ""}`,
    el("span", "name", name, kind === "ghost" && el("small", "quiet", ` ${t("race.ghost")}`)),
    turns ? el("b", "", icon("tick"), t("race.won_in", { turns })) : el("b", "", String(left)),
    progress(left, view.rules),
  );
}
