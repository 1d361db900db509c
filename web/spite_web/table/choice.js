// What a tap or a drop means. Each function gives the next choice, and perhaps an intent.

import {
  cardAt,
  forcedPlace,
  isDiscard,
  isWild,
  locate,
  mayMove,
  needs,
  prefixOf,
  sidePile,
  split,
  targets,
} from "../rules/moves.js";
import { nearSeat, teams } from "../rules/seats.js";

/** @typedef {{choice: Choice, intent?: Intent}} Outcome */
/** Where a side pile with hidden cards was tapped: its upper end, or the strips below that. @typedef {"cap" | "strips"} Part */
/** No place is the felt. `farSeat` is the far seat that a tap would open.
 * @typedef {{place?: Place, part?: Part, farSeat?: number}} Tapped */

/**
 * @param {View} view @param {Choice} choice @param {Tapped} tapped
 * @param {boolean} ask Whether a doubtful discard waits.
 * @returns {Outcome}
 */
export function tap(view, { selected, spread, opened, doubt }, { place = "felt", part, farSeat }, ask) {
  const { seat, kind, i, inReach } = locate(view, place);
  if (opened !== undefined && kind === "opened" && part)
    return { choice: { selected, spread: `${prefixOf(view, opened)}side:${i}` } };
  if (spread || opened !== undefined) return { choice: { selected } };
  const playing = inReach && mayMove(view);
  if (farSeat !== undefined && !(playing && farSeat === seat)) return { choice: { selected, opened: farSeat } };
  const discarding = selected && isDiscard({ from: selected, to: place });

  // A partner's pile is small, so the whole of it takes the tap.
  const opening = farSeat === undefined && (part === "cap" || (part === "strips" && !discarding));
  if (kind === "side" && (opening || !playing))
    return { choice: { selected, spread: sidePile(view, place).length ? place : undefined } };
  if (!mayMove(view)) return { choice: {}, intent: { type: "skip" } };

  if (kind === "centre") {
    return selected ? drop(view, { from: selected, to: place }, ask) : { choice: { refusal: { code: "pick_first" } } };
  }
  if (discarding && !doubt) return drop(view, { from: selected, to: place }, ask);
  if (discarding && doubt?.to !== place) return { choice: { selected } };
  if (cardAt(view, place)) return { choice: place === selected ? {} : { selected: place } };
  if (kind === "side") return { choice: { selected, refusal: { code: whyNot(view, place), at: selected && place } } };
  return { choice: {} };
}

/**
 * The one thing that the card which a tap would pick up can do in the centre. Piles of one height are as good as each other.
 * @param {View} view @param {Choice} choice @param {Tapped} tapped @returns {Move | undefined}
 */
export function onlyPlay(view, choice, tapped) {
  const from = tap(view, choice, tapped, true).choice.selected;
  // A tap on the pile that a doubtful discard waits at may be meant as a yes.
  if (!from || from === choice.selected || choice.doubt) return undefined;
  const piles = targets(view, from);
  const heights = new Set(piles.map((to) => view.centre[split(to)[1]].length));
  return heights.size === 1 ? { from, to: piles[0] } : undefined;
}

/** @param {View} view @param {Move} move @param {boolean} ask @returns {Outcome} */
export function drop(view, move, ask) {
  const { from: selected, to } = move;
  const { kind, i: pile, inReach } = locate(view, to);
  /** @param {string} code */
  const refuse = (code) => ({ choice: { selected, refusal: { code, at: to } } });

  if (isDiscard(move)) {
    const forced = forcedPlace(view);
    if (forced) return { choice: { selected, refusal: { code: "forced", at: forced } } };
    const why = ask && doubtAbout(view, to);
    if (why) return { choice: { selected, doubt: { to, why } } };
  } else if (kind === "centre") {
    const barred = isWild(cardAt(view, selected) ?? "") && needs(view.centre[pile]);
    if (!targets(view, selected).includes(to)) return refuse(barred ? "wild_barred" : "misfit");
  } else {
    return kind === "side" && inReach && to !== selected ? refuse(whyNot(view, to)) : { choice: { selected } };
  }
  return { choice: {}, intent: { type: "move", ...move } };
}

/** Why a card may not go on a side pile. @param {View} view @param {Place} side */
const whyNot = (view, side) => (locate(view, side).seat === nearSeat(view) ? "hand_only" : "own_sides");

/** What is left of a choice once the view has changed. @param {Choice} choice @param {View} before @param {View} view */
export function carriedOver(choice, before, view) {
  const { selected, spread, opened } = choice;
  const held = selected && mayMove(view) && cardAt(view, selected) === cardAt(before, selected);
  // A doubt or a refusal stands only as long as its grounds do.
  const [then, now] = [before, view].map((each) => JSON.stringify([each.centre, teamPayoffs(each)]));
  if (held && then === now) return choice;
  return {
    selected: held ? selected : undefined,
    spread: spread && sidePile(view, spread).length ? spread : undefined,
    opened,
  };
}

/** @param {View} view */
const teamPayoffs = (view) => teams(view)[0].map((seat) => view.players[seat].payoff);

/** @param {View} view @param {Place} side */
function doubtAbout(view, side) {
  if (teamPayoffs(view).some(({ count, top }) => count && !top)) return "unseen";
  if (targets(view, "payoff").length) return "payoff";
  if (targets(view, "partner_payoff").length) return "partner";
  return targets(view, side).length ? "side" : undefined;
}
