// Cards in motion. The table is always drawn as it now stands, and a card then flies in from where it was: so motion
// never holds up input, and to cut it short leaves nothing out of place.

import { last } from "../platform/values.js";
import { originOf, RUN } from "../rules/moves.js";
import { el } from "../ui/dom.js";
import { drawCard } from "./card.js";
import { turnedUp } from "./narration.js";
import { topCard } from "./piles.js";

/** @typedef {import("./zone.js").Zone} Zone */

const EASE = "cubic-bezier(0.2, 0.7, 0.3, 1)";
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {HTMLElement | undefined} card @param {Keyframe[]} frames @param {number} duration */
function move(card, frames, duration, delay = 0) {
  if (!card) return;
  if (calm()) return void card.animate({ opacity: [0, 1] }, 120);
  card.classList.add("flying");
  const animation = card.animate(frames, { duration, delay, easing: EASE, fill: "backwards" });
  animation.onfinish = animation.oncancel = () => card.classList.remove("flying");
}

/** -1 while the page is upside down, so that a way across the screen runs the other way for an element. */
export const upright = () => (document.body.matches(".turned") ? -1 : 1);

/** The transform that lays an element over a rectangle. @param {Element} element @param {DOMRect} rect */
function over(element, rect) {
  const own = element.getBoundingClientRect();
  const x = rect.x + rect.width / 2 - own.x - own.width / 2;
  const y = rect.y + rect.height / 2 - own.y - own.height / 2;
  return `translate(${x * upright()}px, ${y * upright()}px) scale(${rect.width / own.width})`;
}

/** @param {HTMLElement | undefined} card @param {DOMRect | undefined} from */
export function fly(card, from, duration = 220, delay = 0) {
  // One that waits its turn must not lie face up on the stock meanwhile.
  if (card?.offsetWidth && from)
    move(card, [{ transform: over(card, from), opacity: delay ? 0 : 1, offset: 0 }], duration, delay);
}

/** @param {Element | null} holder */
export function shake(holder) {
  if (!calm()) holder?.animate({ transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) }, 240);
}

/**
 * Notes where the cards lie. Call what it returns once the next view is drawn, and they fly from there.
 * @param {HTMLElement} table @param {Zone[]} zones By seat. @param {View} before
 */
export function notePositions(table, zones, before) {
  /** @param {Place} place */
  const holder = (place) => table.querySelector(`[data-place="${place}"]`);
  /** A hand that is not drawn has its cards at its owner's face. @param {HTMLElement} slot */
  const spot = (slot) =>
    [topCard(slot), slot.closest(".bar")?.querySelector(".avatar")].find((each) => each?.getClientRects().length);
  const holders = /** @type {HTMLElement[]} */ ([...table.querySelectorAll("[data-place]")]);
  const was = new Map(holders.map((each) => [each.dataset.place, spot(each)?.getBoundingClientRect()]));
  const hands = zones.map((zone) => zone.cards.map((card, i) => ({ card, place: zone.held[i].dataset.place })));

  /** @param {View} view @param {Api.GameEvent[]} events @param {number} flight */
  return (view, events, flight) => {
    const moved = events.find((event) => "card" in event);
    const left = moved && originOf(view, moved);
    if (moved) {
      const to = holder(moved.type === "play" ? moved.to : zones[moved.seat].prefix + moved.to);
      const finished = events.some(({ type }) => type === "recycle");
      if (finished) sweep(table, moved.card, was.get(left), to, flight);
      else fly(topCard(to), was.get(left), flight);
    }

    // An undo or a refusal has no move to show: a card comes back from whichever pile has shrunk.
    const [old, now] = [before, view].map((each) => heights(each, zones));
    const origin = moved ? undefined : [...now.keys()].find((place) => Number(now.get(place)) < Number(old.get(place)));
    for (const [place, height] of now) {
      if (origin && height > Number(old.get(place))) fly(topCard(holder(place)), was.get(origin));
    }

    for (const [z, zone] of zones.entries()) {
      const stayed = hands[z].filter(({ place }) => place !== left);
      let drawn = 0;
      for (const [i, card] of zone.cards.entries()) {
        const at = stayed.findIndex((each) => !card || each.card === card);
        const element = topCard(zone.held[i]);
        if (at < 0) fly(element, was.get(origin ?? "stock"), 200, (moved ? flight : 0) + 60 * drawn++);
        else {
          const [{ place }] = stayed.splice(at, 1);
          if (hands[z][i]?.place !== place && !calm()) fly(element, was.get(place), 160);
        }
      }
    }

    for (const seat of zones.keys()) {
      const flip = [{ transform: "perspective(400px) rotateY(90deg)", offset: 0 }];
      if (turnedUp(before, view, seat)) move(topCard(zones[seat].payoff), flip, 300, moved ? flight / 2 : 0);
    }
  };
}

/** Every pile's height, by place. @param {View} view @param {Zone[]} zones */
function heights(view, zones) {
  const all = new Map(view.centre.map((pile, i) => [`centre:${i}`, pile.length]));
  for (const [seat, { sides, payoff }] of view.players.entries()) {
    all.set(`${zones[seat].prefix}payoff`, payoff.count);
    for (const [i, pile] of sides.entries()) all.set(`${zones[seat].prefix}side:${i}`, pile.length);
  }
  return all;
}

/**
 * A finished pile is gone from the view at once, so a copy of its last card lands, rests and goes to the stock.
 * @param {HTMLElement} table @param {Card} card @param {DOMRect | undefined} from @param {Element | null} pile @param {number} flight
 */
function sweep(table, card, from, pile, flight) {
  const stack = pile?.querySelector(".heap")?.getBoundingClientRect();
  const stock = table.querySelector(".stock .heap")?.getBoundingClientRect();
  if (!stack || !stock || !from) return;
  const ghost = el("span", "ghost", drawCard(card, last(RUN)));
  ghost.style.setProperty("--w", `${stack.width}px`);
  table.append(ghost);
  const [start, rest, end] = [from, stack, stock].map((rect) => over(ghost, rect));
  const duration = flight + 400 + 450;
  const frames = calm()
    ? [{ transform: rest }, { opacity: 1, offset: 1 - 120 / duration }, { transform: rest, opacity: 0 }]
    : [
        { transform: start, easing: EASE },
        { transform: rest, offset: flight / duration },
        { transform: rest, offset: (flight + 400) / duration, easing: EASE, opacity: 1 },
        { transform: end, opacity: 0.3 },
      ];
  ghost.animate(frames, duration).onfinish = () => ghost.remove();
}
