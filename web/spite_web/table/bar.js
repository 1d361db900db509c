// The bars. A far one names its player; the near one says what to do next.

import { animalOf, around, hasPartners, isLarge, nearSeat, teams } from "../rules/seats.js";
import { avatar, button, el, fill, icon, refill } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";
import { says } from "./advice.js";
import { clipNames, label, shrink } from "./fit.js";
import { turnText } from "./narration.js";

/** In pixels: the smallest type in a bar, the usual, and the room for the far player's name at that. */
const SMALLEST = 12;
const USUAL = 16;
const NAME_HEIGHT = 42;

/** @param {Element} element */
const narrowEnough = (element) => element.scrollWidth <= element.clientWidth;

export class Bars {
  #title = el("h2", "title");
  #hint = el("p", "hint");
  #line = el("div", "line");
  #says = el("div", "says", this.#line, this.#hint);
  /** What someone has just said. @type {HTMLElement | undefined} */
  bubble;

  /** @param {View} view @param {(control: import("./advice.js").Control) => void} press */
  constructor(view, press) {
    this.controls = {
      undo: button("undo", () => press("undo"), icon("undo"), t("bar.undo")),
      confirm: button("solid", () => press("confirm"), t("bar.end_turn")),
      close: button("close", () => press("close"), icon("close"), t("close")),
      result: button("solid", () => press("result"), t("bar.result")),
      claim: button("solid", () => press("claim"), t(isLarge(view) ? "stand_in.button" : "claim.button")),
      skip: button("skip", () => press("skip"), icon("next"), t("bar.skip")),
    };
    this.ask = button("ask", () => press("hint"), el("span", "", icon("bulb"), t("bar.hint")));
    this.near = el("div", "bar", avatar("mouse"), this.#says, ...Object.values(this.controls));
    /** By seat. */
    this.all = view.players.map((_, seat) => {
      const [name, role, pills] = [el("p", "title"), el("p", "role"), el("span", "pills")];
      const element = el("div", "bar", avatar(animalOf(view, seat)), el("div", "nameplate", name, role, pills));
      return { name, role, pills, element: seat === nearSeat(view) ? this.near : element };
    });
    this.#line.append(this.#title, this.ask, this.all[nearSeat(view)].pills);
  }

  /** @param {View} view @param {Choice} choice @param {Caption} caption */
  draw(view, choice, caption) {
    const { pill } = caption;
    for (const [seat, { pills, element }] of this.all.entries()) {
      const wanted = pill?.seat === seat ? pill.element : null;
      if (pills.firstChild !== wanted) fill(pills, wanted);
      element.classList.toggle("with-pill", Boolean(wanted));
      element.classList.toggle("timed", Boolean(wanted?.matches(".clock")));
    }

    const { title, hints, control } = says(view, choice, caption);
    this.near.classList.toggle("troubled", Boolean(caption.trouble));
    for (const [name, element] of Object.entries(this.controls)) element.hidden = name !== control;
    this.near.classList.toggle("pressing", Boolean(this.near.querySelector(".solid:not([hidden])")));
    this.ask.hidden = !(caption.hints && control === "undo");
    // Not `disabled`, which would drop the focus after the last undo.
    this.controls.undo.setAttribute("aria-disabled", String(!view.can_undo));
    const urgent = caption.trouble || caption.warning || choice.refusal || choice.doubt;
    this.#say(title, this.bubble && !urgent ? [this.bubble] : hints);
    for (const seat of around(view).slice(1)) {
      if (isLarge(view)) nameWithRole(this.all[seat], view, seat);
      else nameInFull(this.all[seat].name, view, seat);
    }
  }

  /** The longest hint that fits; or else the shortest, in smaller type. @param {string} title @param {Child[]} hints */
  #say(title, hints) {
    const fits = () =>
      this.#says.offsetHeight < this.near.clientHeight && [this.#title, this.#hint].every(narrowEnough);
    fill(this.#title, title);
    fill(this.#hint);
    clipNames(this.#says, () => {
      for (const part of [this.#says, this.#line, this.#hint]) part.style.removeProperty("font-size");
      const whole = hints.some((hint) => {
        fill(this.#hint, hint);
        return fits();
      });
      // Large type first shrinks as a whole, so that the hint keeps its share of it.
      if (whole || shrink(this.#says, USUAL, fits)) return true;
      return shrink(this.#line, SMALLEST + 1, () => shrink(this.#hint, SMALLEST, fits));
    });
  }
}

/** Among several, a long name is cut short, and a second line says the first thing that is true of the seat.
 * @param {{name: HTMLElement, role: HTMLElement}} bar @param {View} view @param {number} seat */
function nameWithRole({ name, role }, view, seat) {
  const [kind, words] = roleOf(view, seat);
  fill(name, nameOf(view.players[seat]));
  role.className = `role ${kind}`;
  refill(role, words, () => [label("", words)]);
}

/** @param {View} view @param {number} seat */
function roleOf(view, seat) {
  const { hand_count: count, stand_in: standIn } = view.players[seat];
  const seated = view.you !== null;
  if (standIn) return ["marked", t("seat.stand_in")];
  if (!view.result && seat === view.turn) return ["marked", t("seat.playing")];
  if (seated && seat === teams(view)[0][1]) return ["ours", t("seat.partner")];
  if (!view.result && seat === around(view, view.turn)[1]) return ["marked", t("seat.next")];
  return ["", seated && hasPartners(view) ? t("seat.opponent") : t("seat.holds", { count })];
}

/** A seat that faces you says that it is their turn. Where there is no room for that, the lit bar does.
 * @param {HTMLElement} title @param {View} view @param {number} seat */
function nameInFull(title, view, seat) {
  const far = view.players[seat];
  const name = [nameOf(far), far.cpu && !far.by_level && el("span", "level", " ", t(`level.${far.cpu}`))];
  const wordings = !view.result && view.turn === seat ? [[turnText(view)], [nameOf(far)]] : [name];
  const room = NAME_HEIGHT * Number(getComputedStyle(title).getPropertyValue("--words") || 1);
  const fits = () => title.offsetHeight <= room && narrowEnough(title);
  clipNames(title, () =>
    wordings.some((words) => {
      fill(title, ...words);
      return shrink(title, SMALLEST, fits);
    }),
  );
}
