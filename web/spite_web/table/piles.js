// The buttons that hold cards. Each lasts the whole game, so that neither the focus nor a hit area ever moves.

import { settings } from "../platform/settings.js";
import { last } from "../platform/values.js";
import { isWild, needs, RUN } from "../rules/moves.js";
import { el, icon, refill } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { cardName, drawCard, drawCentreCard, rankSign, rankTerm } from "./card.js";
import { label } from "./fit.js";
import { strips } from "./layout.js";

/** @param {string} kind @param {Place} place */
export const slot = (kind, place) =>
  el("button", { type: "button", class: `slot ${kind}`, "data-place": place, tabindex: -1 });

/** Tab stops once in a group, and the arrows move within it. @param {string} kind @param {HTMLElement[]} slots */
export function group(kind, slots) {
  slots[0].tabIndex = 0;
  return el("div", { class: kind, role: "toolbar" }, ...slots);
}

/** Gives an element the classes that hold, and takes away the others.
 * @param {Element} element @param {Record<string, unknown>} classes */
export function toggleClasses(element, classes) {
  for (const [name, holds] of Object.entries(classes)) element.classList.toggle(name, Boolean(holds));
}

/** The card that would leave a slot. @param {Element | null | undefined} holder */
export const topCard = (holder) =>
  /** @type {HTMLElement | undefined} */ (last(holder?.querySelectorAll(".card") ?? []));

/** @param {HTMLElement} holder @param {string} spoken @param {unknown} state @param {() => Child[]} children */
function draw(holder, spoken, state, children) {
  holder.setAttribute("aria-label", spoken);
  // The coach's mark is an element, since the pile's ::before and ::after show its other states.
  const pile = () => el("span", { class: "pile", "aria-hidden": "true" }, el("span", "mark"), ...children());
  refill(holder, [state, settings.numbers], () => [pile()]);
}

/** @param {HTMLElement} holder @param {Card | null | undefined} card Null for a back; undefined if there is none. */
export function drawHandCard(holder, card) {
  const spoken = card ? cardName(card) : t(card === null ? "card.hidden" : "pile.no_card");
  holder.classList.toggle("vacant", card === undefined);
  draw(holder, spoken, [String(card)], () => [card !== undefined && drawCard(card)]);
}

/** @param {Api.PayoffView} payoff */
export const payoffLabel = ({ count, top }) =>
  t("pile.payoff", { count, card: top ? cardName(top) : t(count ? "card.hidden" : "pile.no_card") });

/** @param {HTMLElement} holder @param {Api.PayoffView} payoff */
export function drawPayoff(holder, payoff, headStart = 0) {
  const { count, top } = payoff;
  const spoken = [payoffLabel(payoff), headStart && t("head_start.cards", { count: headStart })]
    .filter(Boolean)
    .join(". ");
  const tag = () => headStart > 0 && el("span", "head-start", `−${headStart}`);
  draw(holder, spoken, [payoff, headStart], () => [
    label("title", t("table.payoff")),
    el("span", `heap ${count > 1 ? "deep" : ""}`, count ? drawCard(top) : el("span", "empty"), tag()),
    el("span", "count", el("b", {}, String(count)), label("word", t("table.left", { count }))),
  ]);
}

/** @param {Card[]} pile @param {number} i */
export function sideLabel(pile, i) {
  const top = last(pile);
  return top
    ? t("pile.side", { pile: i + 1, count: pile.length, card: cardName(top) })
    : t("pile.side_empty", { pile: i + 1 });
}

/**
 * @param {HTMLElement} holder @param {Card[]} pile @param {number} i
 * @param {number} room For this many buried cards. With none, an edge or two shows the depth. @param {boolean} own
 */
export function drawSide(holder, pile, i, room, own) {
  const capped = room > 0 && pile.length - 1 > room;
  const shown = capped || !room ? pile.slice(-(room || 3)) : pile;
  holder.classList.toggle("capped", capped);
  draw(holder, sideLabel(pile, i), [pile, room, own], () => [
    capped && el("span", "cap", label("", `+${pile.length - shown.length}`), icon("down")),
    ...shown.map((card) => drawCard(card)),
    !pile.length && el("span", "empty", own && label("", t("table.new_pile"))),
  ]);
}

/** @param {Card[]} pile @param {number} i */
export function centreLabel(pile, i) {
  // A winning play may leave a finished pile on the table.
  if (!needs(pile)) return t("told.recycle", { pile: i + 1 });
  const values = { pile: i + 1, rank: rankTerm(needs(pile)) };
  if (!pile.length || !isWild(pile[pile.length - 1])) return t("pile.centre", values);
  return t("pile.centre_wild", { ...values, top: rankTerm(RUN[pile.length - 1]) });
}

/** @param {HTMLElement} holder @param {Card[]} pile @param {number} i */
export function drawCentre(holder, pile, i) {
  draw(holder, centreLabel(pile, i), pile, () => [
    el(
      "span",
      "heap",
      // What lies under the top card shows while that one is still in flight.
      pile.length > 1 ? drawCentreCard(pile.slice(0, -1)) : el("span", "empty", rankSign(RUN[0])),
      pile.length > 0 && drawCentreCard(pile),
    ),
    needs(pile)
      ? el("span", "tab", label("", t("table.next")), " ", el("b", {}, rankSign(needs(pile))))
      : el("span", "tab", icon("tick")),
  ]);
}

/** @param {number} stock */
export const runsLow = (stock) => stock < 10;

/** @param {HTMLElement} holder @param {number} count */
export function drawStock(holder, count) {
  holder.classList.toggle("low", runsLow(count));
  draw(holder, t("pile.stock", { count }), count, () => [
    el("span", `heap ${count > 1 ? "deep" : ""}`, count ? drawCard(null) : el("span", "empty")),
    el(
      "span",
      "count",
      el("b", {}, String(count)),
      label("word", t(runsLow(count) ? "table.stock_low" : "table.stock")),
    ),
  ]);
}

/** A far seat's side piles, in the room of your own.
 * @param {HTMLElement} holder @param {Card[][]} piles @param {import("./layout.js").ZoneSizes} yours */
export function drawOpened(holder, piles, yours) {
  const sizes = { ...yours, side: Math.floor(0.82 * yours.side), strip: yours.strip - 3, room: yours.room + 4 };
  holder.style.setProperty("--side", `${sizes.side}px`);
  holder.style.setProperty("--strip", `${sizes.strip}px`);
  refill(holder, null, () => piles.map((_, i) => el("span", { class: "slot side", "data-place": `opened:${i}` })));
  for (const [i, pile] of piles.entries())
    drawSide(/** @type {HTMLElement} */ (holder.children[i]), pile, i, strips(sizes), false);
}

/** A whole side pile, top card first: as large as it fits. @param {HTMLElement} holder @param {Card[]} pile */
export function drawSpread(holder, pile) {
  const width = holder.clientWidth - 12;
  const height = holder.clientHeight - 12;
  let across = 4;
  while (Math.ceil(pile.length / across) * ((width / across - 3) * 1.36 + 3) > height && across < 20) across += 1;
  holder.style.setProperty("--w", `${Math.floor(width / across - 3)}px`);
  refill(holder, [pile, settings.numbers], () =>
    [...pile].reverse().map((card, i) => {
      const top = i === 0 && el("span", "top", label("", t("table.top")));
      return el("li", {}, drawCard(card), top, el("span", "unseen", cardName(card)));
    }),
  );
}
