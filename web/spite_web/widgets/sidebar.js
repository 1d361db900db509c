// Beside the table on a wide screen: the score and the move log. On a small one the menu has the log.

import { remember, settings } from "../platform/settings.js";
import { last } from "../platform/values.js";
import { animalOf, cardsDealt, cardsLeft, nearSeat, teams } from "../rules/seats.js";
import { dotted, homeLink } from "../shell/frame.js";
import { inkOf, rankSign } from "../table/card.js";
import { placesOf, sentence, who } from "../table/narration.js";
import { meter } from "../ui/controls.js";
import { avatar, el, icon } from "../ui/dom.js";
import { memo } from "../ui/render.js";
import { listOf, t } from "../ui/words.js";

/** The classes that give a seat's colour. @param {View} view @param {number} seat */
export const colour = (view, seat) => (seat === nearSeat(view) ? "near" : `far ${animalOf(view, seat)}`);

/** @param {View} view @param {number[]} team */
export const teamName = (view, team) => listOf(team.map((seat) => who(view, seat)));

/** How much of a pay-off pile has gone. @param {number} left @param {number} payoff */
export const progress = (left, payoff) => meter(1 - left / payoff);

/** @param {View} view @param {Api.GameEvent[][]} log @param {{title?: string, menu: Child, panels: Child}} own The screen's own. */
export function sidebar(view, log, { title, menu, panels }) {
  const { sound: on } = settings;
  const toggles = {
    type: "button",
    class: "plain",
    "aria-pressed": String(on),
    onclick: () => remember({ sound: !on }),
  };
  const soundButton = el("button", toggles, icon(on ? "sound" : "mute"), el("span", "unseen", t("setting.sound")));
  return el(
    "aside",
    "sidebar",
    el("div", "top", title ? el("h2", "", title) : homeLink(), soundButton, menu),
    !title && score(view),
    panels,
    el("h2", "", t("log.title")),
    moveLog(view, log),
  );
}

/** @param {View} view */
function score(view) {
  const turn = el("b", "", dotted(t("score.turn", { turns: view.turns }), view.seeded && t("house.seeded")));
  const runners = teams(view).map((team) =>
    el(
      "p",
      `runner ${colour(view, team[0])}`,
      el("span", "faces-of", ...team.map((seat) => avatar(animalOf(view, seat)))),
      el("span", "name-of", teamName(view, team)),
      el("b", "", String(cardsLeft(view, team))),
      progress(cardsLeft(view, team), cardsDealt(view.rules, team)),
    ),
  );
  return el("div", runners.length > 4 ? "score many" : "score", el("p", "quiet", turn, t("score.left")), runners);
}

/** A game has hundreds of moves, so each row is built once. @param {View} view @param {Api.GameEvent[][]} log */
export function moveLog(view, log) {
  // The names change when someone is erased, and the faces when a shared device is passed on.
  const wording = String([settings.numbers, nearSeat(view), view.players.map((_, seat) => who(view, seat))]);
  const events = log.flat().filter(({ type }) => type !== "draw");
  const list = memo([wording, events.length, events[0], last(events)], () =>
    el("ol", "", ...events.map((event) => memo([event, wording], () => logRow(event, view)))),
  );
  return el("div", { class: "log", role: "group", tabindex: 0, "aria-label": t("log.title") }, list);
}

/** @param {Api.GameEvent} event @param {View} view */
function logRow(event, view) {
  if (!("card" in event)) return el("li", "quiet", sentence(event, view));
  const { card, seat, type, by } = event;
  const chip = el("span", `chip ${inkOf(card)}`, rankSign(card[0]));
  const move = el("span", "", t(by ? `log.${by}_${type}` : `log.${type}`, placesOf(event)));
  return el("li", "", avatar(animalOf(view, seat)), el("b", colour(view, seat), who(view, seat)), " ", chip, " ", move);
}
