// Fingers and mice: tells taps from drags and holds, and drops the second half of a double tap.

import { fly, upright } from "./motion.js";
import { topCard } from "./piles.js";

const DRAG_AFTER = 8;
const DOUBLE_TAP = { ms: 400, px: 24 };
const CAP_HEIGHT = 44;
const HOLD_MS = 500;

/** @typedef {import("./choice.js").Tapped} Tapped */
/**
 * @typedef {object} Gestures
 * @property {(tapped: Tapped) => void} touch A tap by a finger or a mouse.
 * @property {(tapped: Tapped) => void} tap One by something that can neither hold nor drag.
 * @property {(tapped: Tapped) => boolean} hold Says whether it did anything, which then takes the place of the tap.
 * @property {(place: Place) => boolean} lift Picks a card up, if it may be.
 * @property {(to: Place) => void} drop
 */

/** @param {EventTarget | null} target */
export const slotOf = (target) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(".slot") : null);

/** @param {EventTarget | null} target */
function farSeatOf(target) {
  const farSeat = target instanceof Element && target.closest("[data-far-seat]")?.getAttribute("data-far-seat");
  return farSeat ? Number(farSeat) : undefined;
}

/** With no pointer, a far side pile is spread where it lies, and the pay-off pile opens its seat.
 * @param {HTMLElement} slot @returns {Tapped} */
export const pressed = (slot) => ({
  place: slot.dataset.place,
  farSeat: slot.matches(".stand") ? farSeatOf(slot) : undefined,
});

/** @param {HTMLElement} table @param {Gestures} on @param {AbortSignal} signal */
export function listenToPointers(table, on, signal) {
  /** @type {{down: PointerEvent, slot: HTMLElement | null, at: Tapped, card?: HTMLElement, held?: boolean} | undefined} */
  let press;
  /** @type {PointerEvent | undefined} */
  let lastTap;
  let releasedAt = -Infinity;
  let holding = 0;

  /** @param {PointerEvent} down */
  const repeats = (down) =>
    lastTap && down.timeStamp - lastTap.timeStamp < DOUBLE_TAP.ms && distance(down, lastTap) < DOUBLE_TAP.px;

  /** @param {PointerEvent} down */
  function start(down) {
    releasedAt = -Infinity;
    const control = down.target instanceof Element && down.target.closest("button:not(.slot)");
    // The second half of a double tap must not reach "End turn" either.
    if (control && repeats(down)) releasedAt = down.timeStamp;
    if (!down.isPrimary || down.button !== 0 || control) return;
    finish();
    // Phones bend a touch towards the nearest button, which could turn a near miss into a discard.
    const target = down.pointerType === "touch" ? document.elementFromPoint(down.x, down.y) : down.target;
    const slot = slotOf(target);
    const at = { place: slot?.dataset.place, part: partOf(slot, down.y), farSeat: farSeatOf(target) };
    press = { down, slot, at };
    holding = setTimeout(hold, HOLD_MS);
  }

  function hold() {
    if (press && !press.card) press.held = on.hold(press.at);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, slot } = press;
    if (!press.card) {
      if (distance(down, event) < DRAG_AFTER || !slot || !on.lift(slot.dataset.place ?? "")) return;
      press.card = topCard(slot);
      press.card?.classList.add("dragged");
    }
    // A finger would hide the card, so it rides above.
    const rise = down.pointerType === "touch" ? 28 : 0;
    const shift = `translate(${(event.x - down.x) * upright()}px, ${(event.y - down.y) * upright() - rise}px)`;
    press.card?.style.setProperty("transform", `${shift} rotate(5deg) scale(1.1)`);
  }

  /** @param {PointerEvent} up */
  function release(up) {
    if (up.pointerId !== press?.down.pointerId) return;
    const { down, at, card, held } = press;
    releasedAt = up.timeStamp;
    if (card?.isConnected) {
      const { x, y, width, height } = card.getBoundingClientRect();
      const place = slotOf(document.elementFromPoint(x + width / 2, y + height / 2))?.dataset.place;
      // A card that has hardly moved is a clumsy tap, even if it now pokes over the next pile.
      if (place && distance(down, up) > DOUBLE_TAP.px) on.drop(place);
    } else if (!card && !held && distance(down, up) <= DOUBLE_TAP.px && !repeats(down)) {
      lastTap = down;
      on.touch(at);
    }
    finish();
  }

  /** Ends the press. A card that has not been played flies home. */
  function finish() {
    const card = press?.card;
    press = undefined;
    clearTimeout(holding);
    if (!card?.isConnected) return;
    const from = card.getBoundingClientRect();
    card.style.removeProperty("transform");
    card.classList.remove("dragged");
    fly(card, from);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const slot = slotOf(event.target);
    // The click that follows a tap must not press a button which that tap has just brought up.
    if (event.timeStamp - releasedAt < 500) event.stopPropagation();
    // Assistive technology may click with no pointer at all.
    else if (slot) on.tap(pressed(slot));
    releasedAt = -Infinity;
  }

  table.addEventListener("pointerdown", start);
  table.addEventListener("click", click, { capture: true });
  table.addEventListener("keydown", () => (releasedAt = -Infinity));
  table.addEventListener("contextmenu", (event) => press && event.preventDefault());
  addEventListener("pointermove", drag, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", (event) => event.pointerId === press?.down.pointerId && finish(), { signal });
  addEventListener("blur", finish, { signal });
  document.addEventListener("visibilitychange", finish, { signal });
}

/** @param {PointerEvent} a @param {PointerEvent} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {HTMLElement | null} slot @param {number} y @returns {Tapped["part"]} */
function partOf(slot, y) {
  if (!slot?.classList.contains("capped")) return undefined;
  /** How far down an element the tap was, as its reader sees it. @param {Element} element */
  function depthIn(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return upright() > 0 ? y - top : bottom - y;
  }
  if (depthIn(slot) < CAP_HEIGHT) return "cap";
  return depthIn(topCard(slot) ?? slot) < 0 ? "strips" : undefined;
}
