// The keyboard, while a table is on show with no dialog over it.

import { pressed, slotOf } from "./pointer.js";

/** @type {Record<string, number>} */
const ARROWS = { arrowleft: -1, arrowup: -1, arrowright: 1, arrowdown: 1 };

/** @param {import("./table.js").Table} table @param {AbortSignal} signal */
export function listenToKeys(table, signal) {
  const { element, near } = table;

  /** @param {HTMLElement | null} slot */
  function tap(slot) {
    slot?.focus();
    if (slot) table.tap(pressed(slot));
    if (table.choice.doubt) table.bars.controls.confirm.focus();
  }

  /** @param {string} key @param {HTMLElement | null} focused @returns {(() => void) | undefined} */
  function command(key, focused) {
    if (/^[1-5]$/.test(key)) return () => tap(near.held[Number(key) - 1]);
    if (/^[6-9]$/.test(key)) {
      const side = near.sides[Number(key) - 6];
      // One slip of a finger on the number row must not end the turn.
      return () => (table.choice.selected?.startsWith("hand") ? side.focus() : tap(side));
    }
    if (focused && key in ARROWS) return () => step(focused, ARROWS[key]);
    if (focused && (key === "enter" || key === " ")) return () => tap(focused);
    return {
      p: () => tap(near.payoff),
      c: () => table.tap({ place: table.choice.selected ? firstTarget() : "centre:0" }),
      s: () => table.tap({ place: (focused?.matches(".side") ? focused : near.sides[0]).dataset.place, part: "cap" }),
      u: () => table.press("undo"),
      h: () => table.press("hint"),
      r: () => table.readOut(),
      "?": () => table.onIntent({ type: "keys" }),
      escape: () => table.tap({}),
    }[key];
  }

  /** With no gold pile, any one will say why the card does not fit. */
  const firstTarget = () => slotOf(element.querySelector(".centre .target"))?.dataset.place ?? "centre:0";

  /** @param {KeyboardEvent} event */
  function press(event) {
    const elsewhere = table.frozen || !element.isConnected || document.querySelector("dialog[open]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const run = command(keyOf(event), slotOf(event.target));
    if (run || (event.repeat && event.key === "Enter")) event.preventDefault();
    if (!event.repeat) run?.();
  }
  // On the document, so that they still work when the focus is on the menu's button or in the move log.
  document.addEventListener("keydown", press, { signal });

  // Tab comes back to where the focus last was in each group.
  element.addEventListener("focusin", ({ target }) => {
    const focused = slotOf(target);
    for (const slot of neighbours(focused)) slot.tabIndex = slot === focused ? 0 : -1;
  });
}

/** A layout with other letters, or with signs on its number row, goes by where the key lies. @param {KeyboardEvent} event */
function keyOf({ key = "", code = "" }) {
  const placed = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  return (/^[a-z0-9?]$/i.test(key) ? key : (placed ?? key)).toLowerCase();
}

/** @param {HTMLElement | null} slot */
const neighbours = (slot) => /** @type {HTMLElement[]} */ ([...(slot?.parentElement?.children ?? [])]);

/** @param {HTMLElement} from @param {number} by */
function step(from, by) {
  const slots = neighbours(from).filter((slot) => slot === from || !slot.matches(".vacant"));
  slots[(slots.indexOf(from) + by + slots.length) % slots.length]?.focus();
}
