// One player's part of the table: their bar, pay-off pile, side piles and hand.

import { settings } from "../platform/settings.js";
import { prefixOf, rankOrder } from "../rules/moves.js";
import { animalOf, headStartOf, isLarge } from "../rules/seats.js";
import { el, icon } from "../ui/dom.js";
import { listOf, nameOf, t } from "../ui/words.js";
import { cardName } from "./card.js";
import { strips } from "./layout.js";
import { drawHandCard, drawPayoff, drawSide, group, slot } from "./piles.js";

export class Zone {
  /** The hand as it lies, left to right: null is a back. @type {(Card | null)[]} */
  cards = [];

  /** @param {View} view @param {number} seat @param {HTMLElement} bar */
  constructor(view, seat, bar) {
    this.seat = seat;
    this.prefix = prefixOf(view, seat);
    const kind = this.prefix ? "theirs" : "yours";
    this.payoff = slot("stand", `${this.prefix}payoff`);
    this.sides = [0, 1, 2, 3].map((i) => slot("side", `${this.prefix}side:${i}`));
    this.piles = group("piles", [this.payoff, ...this.sides]);
    // A far hand is only ever looked at, so it is one picture beside the name, and not five buttons.
    this.held = [0, 1, 2, 3, 4].map((i) =>
      kind === "yours" ? slot("held", `hand:${i}`) : el("span", { class: "held", "aria-hidden": "true" }),
    );
    this.hand = kind === "yours" ? group("hand", this.held) : el("div", { class: "hand", role: "img" }, ...this.held);
    this.element = el("div", `zone ${kind} ${animalOf(view, seat)}`, bar, this.piles);
    (kind === "yours" ? this.element : bar).append(this.hand);
    if (this.prefix) this.element.append(el("span", "onward", icon("down")));
    // Seats that share the far side have small piles, so a tap anywhere on one opens it.
    if (this.prefix && isLarge(view)) this.element.dataset.farSeat = String(seat);
  }

  /** @param {View} view @param {import("./layout.js").ZoneSizes} sizes */
  draw(view, sizes) {
    const { seat } = this;
    const player = view.players[seat];
    const own = seat === view.you;
    for (const [name, size] of Object.entries(sizes)) this.element.style.setProperty(`--${name}`, `${size}px`);
    this.element.classList.toggle("lit", !view.result && view.turn === seat);

    const name = nameOf(player);
    this.piles.setAttribute("aria-label", own ? t("zone.your_piles") : t("zone.piles", { name }));
    const held = own ? t("zone.your_hand") : t("zone.hand", { name, count: player.hand_count });
    // A far hand has no buttons to name its cards.
    const faces = this.prefix && player.hand;
    this.hand.setAttribute(
      "aria-label",
      faces ? t("zone.open_hand", { name, cards: listOf(faces.map(cardName)) }) : held,
    );
    this.hand.classList.toggle("faces", Boolean(faces));
    this.element.classList.toggle("open-handed", Boolean(faces));
    drawPayoff(this.payoff, player.payoff, headStartOf(view.rules, seat));
    for (const [i, pile] of player.sides.entries()) drawSide(this.sides[i], pile, i, strips(sizes), own);

    // A place keeps the server's number for its card, wherever sorting puts it.
    const order = [...Array(player.hand_count).keys()];
    const { hand } = player;
    if (hand && settings.sorted) order.sort((a, b) => rankOrder(hand[a]) - rankOrder(hand[b]));
    this.cards = order.map((i) => hand?.[i] ?? null);
    for (const [at, holder] of this.held.entries()) {
      holder.dataset.place = `${this.prefix}hand:${order[at] ?? at}`;
      drawHandCard(holder, this.cards[at]);
    }
  }
}
