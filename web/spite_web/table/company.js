// What a table of three or four adds: each seat's part in the game, the order of play or the teams' cards, and an opened seat.

import { mayMove } from "../rules/moves.js";
import { animalOf, around, cardsLeft, hasPartners, teams } from "../rules/seats.js";
import { avatar, el, icon, refill } from "../ui/dom.js";
import { namesOf, t } from "../ui/words.js";
import { label } from "./fit.js";
import { FOR_MORE } from "./large.js";
import { strips } from "./layout.js";
import { who } from "./narration.js";
import { drawSide } from "./piles.js";

/** The height that a buried card of an opened seat shows, at least. */
const OPENED_STRIP = 15;

export class Company {
  shapes = FOR_MORE;
  #overview = el("div", { class: "overview", role: "img" });
  #piles = [0, 1, 2, 3].map((i) => el("span", { class: "slot side", "data-place": `opened:${i}` }));
  /** It is for fingers. Keys and screen readers spread a far pile where it lies. */
  #opened = el("div", { class: "opened", "aria-hidden": "true" }, ...this.#piles);

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.roles = table.far.map(({ element, seat }, i) => {
      const role = el("p", "role");
      element.dataset.row = String(seat);
      table.bars.all[seat].name.after(role);
      if (i) element.append(el("span", "onward", icon("down")));
      return role;
    });
    table.element.querySelector(".others")?.before(this.#overview);
    table.near.element.append(this.#opened);
  }

  /** @param {View} view @param {import("./layout.js").Layout} sizes */
  draw(view, { yours, theirs }) {
    const { choice, element, far } = this.table;
    element.classList.add("large");
    element.classList.toggle("flat", !theirs.strip);
    element.classList.toggle("teams", hasPartners(view));
    element.classList.toggle("seat-opened", choice.opened !== undefined);
    for (const [i, { element: row, seat }] of far.entries()) {
      const partner = seat === teams(view)[0][1];
      row.classList.toggle("partner", partner);
      row.classList.toggle("in-reach", partner && mayMove(this.table.view));
      row.classList.toggle("chosen", seat === choice.opened);
      const [kind, words] = roleOf(view, seat);
      this.roles[i].className = `role ${kind}`;
      refill(this.roles[i], words, () => [label("", words)]);
    }
    this.#drawOverview(view);
    if (choice.opened !== undefined) this.#drawOpened(view, choice.opened, yours);
  }

  /** @param {View} view */
  #drawOverview(view) {
    const [spoken, parts] = hasPartners(view) ? teamTotals(view) : orderOfPlay(view);
    this.#overview.setAttribute("aria-label", spoken);
    refill(this.#overview, [spoken, view.turn, view.result], () => parts);
  }

  /** @param {View} view @param {number} seat @param {import("./layout.js").ZoneSizes} yours */
  #drawOpened(view, seat, yours) {
    const side = Math.floor(0.82 * yours.side);
    const sizes = { ...yours, side, strip: Math.max(OPENED_STRIP, yours.strip - 3), room: yours.room + 8 };
    this.#opened.style.setProperty("--side", `${side}px`);
    this.#opened.style.setProperty("--strip", `${sizes.strip}px`);
    this.table.near.element.style.setProperty("--opened", `var(--${animalOf(view, seat)})`);
    for (const [i, pile] of view.players[seat].sides.entries()) drawSide(this.#piles[i], pile, i, strips(sizes), false);
  }
}

/** A far seat's second line: the first thing that is true of it. @param {View} view @param {number} seat */
function roleOf(view, seat) {
  const { hand_count: count, stand_in: standIn } = view.players[seat];
  const seated = view.you !== null;
  if (standIn) return ["marked", t("seat.stand_in")];
  if (!view.result && seat === view.turn) return ["marked", t("seat.playing")];
  if (seated && seat === teams(view)[0][1]) return ["ours", t("seat.partner")];
  if (!view.result && seat === around(view, view.turn)[1]) return ["marked", t("seat.next")];
  return ["", seated && hasPartners(view) ? t("seat.opponent") : t("seat.holds", { count })];
}

/** In words, and as faces. @param {View} view @returns {[string, Child[]]} */
function orderOfPlay(view) {
  const faces = around(view).flatMap((seat, i) => {
    const face = avatar(animalOf(view, seat));
    const moving = !view.result && seat === view.turn;
    const mover = el("span", `mover ${animalOf(view, seat)}`);
    if (moving) mover.append(face, el("b", "", who(view, seat)));
    return [i > 0 && icon("next"), moving ? mover : face];
  });
  const named = around(view).filter((seat) => seat !== view.you);
  return [t(view.you === null ? "order.all" : "order.from_you", namesOf(view, named)), faces];
}

/** @param {View} view @returns {[string, Child[]]} */
function teamTotals(view) {
  const totals = teams(view).map((team, i) => ({
    spoken: t(view.you !== null && i === 0 ? "team.left_yours" : "team.left", {
      ...namesOf(
        view,
        team.filter((seat) => seat !== view.you),
      ),
      count: cardsLeft(view, team),
    }),
    element: el(
      "span",
      view.you === null ? "team" : "team named",
      ...team.map((seat) => avatar(animalOf(view, seat))),
      view.you !== null && label("", t(i ? "team.them" : "team.us")),
      el("b", "", String(cardsLeft(view, team))),
    ),
  }));
  return [totals.map(({ spoken }) => spoken).join(" "), totals.map(({ element }) => element)];
}
