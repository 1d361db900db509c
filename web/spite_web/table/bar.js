// The two bars. The far one names a player; the near one says what to do next.

import { cardAt, mayMove, nearSeat, needs, sidePile, split, targets } from "../rules/moves.js";
import { avatar, button, el, fill, icon } from "../ui/dom.js";
import { errorText, nameOf, t } from "../ui/words.js";
import { aRank, rankName } from "./card.js";
import { clipNames, shrink } from "./fit.js";
import { resultText, turnText } from "./narration.js";
import { runsLow } from "./piles.js";

/** @typedef {"undo" | "confirm" | "close" | "result" | "claim" | "hint"} Control */
/** The hints run from the longest wording to the shortest. @typedef {{title: string, hints: string[], control?: Control}} Says */

/** The smallest type in a bar, and the room for the far player's name, in pixels. */
const SMALLEST = 12;
const NAME_HEIGHT = 42;

/** @param {Element} element */
const narrowEnough = (element) => element.scrollWidth <= element.clientWidth;

export class Bars {
  #name = el("p", "title");
  #title = el("h2", "title");
  #hint = el("p", "hint");
  #pills = { near: el("span", "pills"), far: el("span", "pills") };
  #line = el("div", "line");
  #says = el("div", "says", this.#line, this.#hint);

  /** @param {(control: Control) => void} press */
  constructor(press) {
    this.controls = {
      undo: button("undo", () => press("undo"), icon("undo"), t("bar.undo")),
      confirm: button("solid", () => press("confirm"), t("bar.end_turn")),
      close: button("close", () => press("close"), icon("close"), t("close")),
      result: button("solid", () => press("result"), t("bar.result")),
      claim: button("solid", () => press("claim"), t("claim.button")),
    };
    this.ask = button("ask", () => press("hint"), el("span", "", icon("bulb"), t("bar.hint")));
    this.far = el("div", "bar", avatar("cat"), this.#name, this.#pills.far);
    this.#line.append(this.#title, this.ask, this.#pills.near);
    this.near = el("div", "bar", avatar("mouse"), this.#says, ...Object.values(this.controls));
  }

  /** @param {View} view @param {Choice} choice @param {Caption} caption */
  draw(view, choice, caption) {
    const { pill } = caption;
    for (const [side, holder] of Object.entries(this.#pills)) {
      const wanted = pill && (pill.seat === nearSeat(view)) === (side === "near") ? pill.element : null;
      if (holder.firstChild !== wanted) fill(holder, wanted);
    }
    this.far.classList.toggle("timed", Boolean(this.far.querySelector(".clock")));

    const { title, hints, control } = says(view, choice, caption);
    this.near.classList.toggle("troubled", Boolean(caption.trouble));
    for (const [name, element] of Object.entries(this.controls)) element.hidden = name !== control;
    this.near.classList.toggle("pressing", Boolean(this.near.querySelector(".solid:not([hidden])")));
    this.ask.hidden = !(caption.hints && control === "undo");
    // Not `disabled`, which would drop the focus after the last undo.
    this.controls.undo.setAttribute("aria-disabled", String(!view.can_undo));
    this.#say(title, hints);
    this.#nameFarPlayer(view);
  }

  /** The longest hint that fits; or else the shortest, in smaller type. @param {string} title @param {string[]} hints */
  #say(title, hints) {
    const fits = () =>
      this.#says.offsetHeight < this.near.clientHeight && [this.#title, this.#hint].every(narrowEnough);
    fill(this.#title, title);
    fill(this.#hint);
    clipNames(this.#says, () => {
      for (const part of [this.#line, this.#hint]) part.style.removeProperty("font-size");
      const whole = hints.some((hint) => {
        fill(this.#hint, hint);
        return fits();
      });
      return whole || shrink(this.#line, SMALLEST + 1, () => shrink(this.#hint, SMALLEST, fits));
    });
  }

  /** Where there is no room to say that it is their turn, the lit bar does. @param {View} view */
  #nameFarPlayer(view) {
    const far = view.players[1 - nearSeat(view)];
    const name = [nameOf(far), far.cpu && !far.by_level && el("span", "level", ` ${t(`level.${far.cpu}`)}`)];
    const wordings = !view.result && view.turn !== nearSeat(view) ? [[turnText(view)], [nameOf(far)]] : [name];
    const fits = () => this.#name.offsetHeight <= NAME_HEIGHT && narrowEnough(this.#name);
    clipNames(this.#name, () =>
      wordings.some((words) => {
        fill(this.#name, ...words);
        return shrink(this.#name, SMALLEST, fits);
      }),
    );
  }
}

/** @param {View} view @param {Choice} choice @param {Caption} caption @returns {Says} */
export function says(view, choice, { story, trouble, offer, warning, claim, tip, pointed }) {
  const { selected, spread, doubt } = choice;
  if (spread) return saysOfSpread(view, spread);
  if (selected && doubt) {
    const rank = rankName(cardAt(view, selected)?.[0] ?? "");
    return { title: t(`doubt.${doubt.why}`), hints: [t("bar.discard_anyway", { rank })], control: "confirm" };
  }
  if (trouble) return trouble;
  if (view.result) {
    const { title, reason } = resultText(view);
    return { title, hints: [offer ?? reason], control: "result" };
  }
  if (tip?.title) return { title: tip.title, hints: tip.words };
  if (view.you === null) {
    const title = view.turn === nearSeat(view) ? turnText(view) : nameOf(view.players[nearSeat(view)]);
    return { title, hints: story.length ? story : [t("bar.watching")] };
  }
  if (view.turn === view.you) {
    const heeded = !choice.refusal && (!selected || selected === pointed?.from);
    const hints = tip && heeded ? tip.words : advice(view, choice, story, warning);
    return { title: t("turn.yours"), hints, control: "undo" };
  }
  const name = nameOf(view.players[view.turn]);
  if (claim) return { title: t("claim.title", { name }), hints: claim, control: "claim" };
  return { title: t("bar.waiting", { name }), hints: warning ?? (story.length ? story : [t("bar.meanwhile")]) };
}

/** @param {View} view @param {Place} spread @returns {Says} */
function saysOfSpread(view, spread) {
  const [kind, i] = split(spread);
  const seat = kind === "side" ? nearSeat(view) : 1 - nearSeat(view);
  const title = t(seat === view.you ? "spread.yours" : "spread.theirs", {
    pile: i + 1,
    name: nameOf(view.players[seat]),
  });
  return { title, hints: [t("spread.hint", { count: sidePile(view, spread).length })], control: "close" };
}

/** @param {View} view @param {Choice} choice @param {string[]} story @param {string[]} [warning] */
function advice(view, { selected, refusal }, story, warning) {
  if (refusal) return [refusalText(view, refusal)];
  if (!mayMove(view)) return [];
  if (selected) {
    const rank = rankName(cardAt(view, selected)?.[0] ?? "");
    const kind = `${selected.startsWith("hand") ? "hand" : "pile"}_${targets(view, selected).length ? "fits" : "stuck"}`;
    return [t(`advice.${kind}`, { rank }), t(`advice.${kind}_short`)];
  }
  if (warning) return warning;
  if (runsLow(view.stock)) {
    const ending = view.rules.stock_out;
    return [t(`warning.${ending}`), t(`warning.${ending}_short`)];
  }
  const places = ["payoff", ...[0, 1, 2, 3].map((i) => `side:${i}`), ...[0, 1, 2, 3, 4].map((i) => `hand:${i}`)];
  const kind = places.some((place) => targets(view, place).length) ? "pick" : "discard";
  const next = [t(`advice.${kind}`), t(`advice.${kind}_short`)];
  if (!story.length) return next;
  // A first turn needs some advice even where there is little room.
  const first = view.turns <= 2 ? story.map((news) => `${news} ${t("advice.first")}`) : [];
  return [`${story[0]} ${next[0]}`, ...first, ...story];
}

/** @param {View} view @param {{code: string, at?: Place}} refusal */
export function refusalText(view, { code, at }) {
  if (at && (code === "misfit" || code === "wild_barred")) {
    return t(`refusal.${code}`, { rank: aRank(needs(view.centre[split(at)[1]])) });
  }
  return errorText(code);
}
