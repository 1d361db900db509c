// What a tap or a drop means. Each function gives the next choice, and perhaps a wish.

import { cardAt, isDiscard, isWild, mayMove, needs, sidePile, split, targets } from "../rules/moves.js";

/** @typedef {{choice: Choice, wish?: Wish}} Outcome */
/** Where a side pile with hidden cards was tapped: its upper end, or the strips below that. @typedef {"cap" | "strips"} Part */

/**
 * @param {View} view @param {Choice} choice
 * @param {{place?: Place, part?: Part}} tapped No place is the felt.
 * @param {boolean} ask Whether a doubtful discard waits.
 * @returns {Outcome}
 */
export function tap(view, { selected, spread, doubt }, { place = "felt", part }, ask) {
  if (spread) return { choice: { selected } };
  const [kind] = split(place);
  const discarding = selected && isDiscard({ from: selected, to: place });

  const looking = kind === "their-side" || (kind === "side" && !mayMove(view));
  const opening = part === "cap" || (part === "strips" && !discarding);
  if (looking || opening) return { choice: { selected, spread: sidePile(view, place).length ? place : undefined } };
  if (!mayMove(view)) return { choice: {}, wish: { type: "skip" } };

  if (kind === "centre") {
    return selected ? drop(view, { from: selected, to: place }, ask) : { choice: { refusal: { code: "pick_first" } } };
  }
  if (discarding && !doubt) return drop(view, { from: selected, to: place }, ask);
  if (discarding && doubt?.to !== place) return { choice: { selected } };
  if (cardAt(view, place)) return { choice: place === selected ? {} : { selected: place } };
  if (kind === "side") return { choice: { selected, refusal: { code: "hand_only", at: selected && place } } };
  return { choice: {} };
}

/** @param {View} view @param {Move} move @param {boolean} ask @returns {Outcome} */
export function drop(view, move, ask) {
  const { from: selected, to } = move;
  const [kind, pile] = split(to);
  /** @param {string} code */
  const refuse = (code) => ({ choice: { selected, refusal: { code, at: to } } });

  if (isDiscard(move)) {
    const why = ask && doubtAbout(view, to);
    if (why) return { choice: { selected, doubt: { to, why } } };
  } else if (kind === "centre") {
    const barred = isWild(cardAt(view, selected) ?? "") && needs(view.centre[pile]);
    if (!targets(view, selected).includes(to)) return refuse(barred ? "wild_barred" : "misfit");
  } else {
    return kind === "side" && to !== selected ? refuse("hand_only") : { choice: { selected } };
  }
  return { choice: {}, wish: { type: "move", ...move } };
}

/** What is left of a choice once the view has changed. @param {Choice} choice @param {View} before @param {View} view */
export function carriedOver(choice, before, view) {
  const { selected, spread } = choice;
  const held = selected && mayMove(view) && cardAt(view, selected) === cardAt(before, selected);
  // A doubt or a refusal stands only as long as its grounds do.
  const [then, now] = [before, view].map((each) => JSON.stringify([each.centre, cardAt(each, "payoff")]));
  if (held && then === now) return choice;
  return {
    selected: held ? selected : undefined,
    spread: spread && sidePile(view, spread).length ? spread : undefined,
  };
}

/** @param {View} view @param {Place} side */
function doubtAbout(view, side) {
  if (!cardAt(view, "payoff")) return "unseen";
  if (targets(view, "payoff").length) return "payoff";
  return targets(view, side).length ? "side" : undefined;
}
