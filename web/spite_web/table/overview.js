// The game at a glance, where several seats share the far side: the order of play, or each team's pay-off cards.

import { animalOf, around, cardsLeft, hasPartners, teams } from "../rules/seats.js";
import { avatar, el, icon, refill } from "../ui/dom.js";
import { namesOf, t } from "../ui/words.js";
import { label } from "./fit.js";
import { who } from "./narration.js";

/** @param {HTMLElement} holder @param {View} view */
export function drawOverview(holder, view) {
  const [spoken, parts] = hasPartners(view) ? teamTotals(view) : orderOfPlay(view);
  holder.setAttribute("aria-label", spoken);
  refill(holder, [spoken, view.turn, view.result], () => parts);
}

/** In words, and as faces. @param {View} view @returns {[string, Child[]]} */
function orderOfPlay(view) {
  const faces = around(view).flatMap((seat, i) => {
    const animal = animalOf(view, seat);
    const moving = !view.result && seat === view.turn;
    const face = moving ? el("span", `mover ${animal}`, avatar(animal), el("b", "", who(view, seat))) : avatar(animal);
    return [i > 0 && icon("next"), face];
  });
  const named = around(view).filter((seat) => seat !== view.you);
  return [t(view.you === null ? "order.all" : "order.from_you", namesOf(view, named)), faces];
}

/** @param {View} view @returns {[string, Child[]]} */
function teamTotals(view) {
  const all = teams(view);
  const spoken = all.map((team) => {
    const others = team.filter((seat) => seat !== view.you);
    const values = { ...namesOf(view, others), count: cardsLeft(view, team) };
    return t(others.length < team.length ? "team.left_yours" : "team.left", values);
  });
  // "Them" would not tell two other teams apart.
  const named = view.you !== null && all.length === 2;
  const totals = all.map((team, i) =>
    el(
      "span",
      named ? "team named" : "team",
      ...team.map((seat) => avatar(animalOf(view, seat))),
      named && label("", t(i ? "team.them" : "team.us")),
      el("b", "", String(cardsLeft(view, team))),
    ),
  );
  return [spoken.join(" "), totals];
}
