// Fits words into a place that may not grow, whatever the language and the font.

import { el } from "../ui/dom.js";
import { listen } from "../ui/render.js";

/** A label that would be smaller than this, in pixels, is left out: the picture says enough. */
const SMALLEST_LABEL = 8.5;

/**
 * Makes an element's type smaller, a pixel at a time, until something fits. Says whether it does.
 * @param {HTMLElement} element @param {number} floor In pixels. @param {() => boolean} fits
 */
export function shrink(element, floor, fits) {
  element.style.removeProperty("font-size");
  if (fits()) return true;
  // Off the page there is no size, and the loop does not start.
  for (let size = pixels(element, "fontSize") - 1; size >= floor; size -= 1) {
    element.style.setProperty("font-size", `${size}px`);
    if (fits()) return true;
  }
  return false;
}

/**
 * The last resort: ends the names in an element with an ellipsis, ever sooner, until something fits.
 * @param {HTMLElement} element @param {() => boolean} fits
 */
export function clipNames(element, fits) {
  element.classList.remove("clipped");
  for (const ems of [11, 8, 5, 3]) {
    if (fits() || !element.querySelector("bdi")) return;
    element.classList.add("clipped");
    element.style.setProperty("--name", `${ems}em`);
  }
}

/** A word or two, scaled down whenever its box is too narrow. @param {string} kind @param {string} text */
export function label(kind, text) {
  const words = el("span", "", text);
  const box = el("span", `label ${kind}`, words);
  listen(box, "draw", ({ currentTarget }) => fitLabel(currentTarget)); // a patch takes the scale away
  for (const part of [box, words]) labels.observe(part);
  return box;
}

const labels = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    fitLabel(/** @type {HTMLElement} */ (target.closest(".label")));
    if (!target.isConnected) labels.unobserve(target);
  }
});

/** A transform moves nothing around it, so no label's answer changes another's room. @param {HTMLElement} box */
function fitLabel(box) {
  const words = /** @type {HTMLElement} */ (box.firstElementChild);
  const scale = pixels(box, "width") / pixels(words, "width");
  const tight = scale < 1;
  words.style.transform = tight ? `scale(${scale})` : "";
  words.style.visibility = tight && scale * pixels(words, "fontSize") < SMALLEST_LABEL ? "hidden" : "";
}

/** @param {Element} element @param {"width" | "fontSize"} property */
const pixels = (element, property) => Number.parseFloat(getComputedStyle(element)[property]);
