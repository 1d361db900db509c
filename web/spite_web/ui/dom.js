// Building elements. Strings only ever become text nodes.

import { listen, nodesOf } from "./render.js";

/** @typedef {string | number | boolean | undefined | Record<string, string> | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes A class list; or attributes, where `onclick` and the like are listeners,
 * `style` has properties, and `key` tells the items of a list apart.
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** As `el`, for SVG. @param {string} tag @param {string | Attributes} attributes @param {...Child} children */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** One of the drawings in pages/shell.html. @param {string} name */
export const art = (name, kind = "art") =>
  svg("svg", { class: kind, "aria-hidden": "true" }, svg("use", { href: `#${name}` }));

/** @param {string} name */
export const icon = (name) => art(`line-${name}`, "icon");

/** You are the mouse, and the others follow in turn order. @param {Animal} animal */
export const avatar = (animal) => el("span", `avatar ${animal}`, art(animal));

/** @param {string} kind @param {(event: MouseEvent) => unknown} onclick @param {...Child} children */
export const button = (kind, onclick, ...children) =>
  el("button", { type: "button", class: kind, onclick }, ...children);

/** Replaces an element's children, for the table, which draws itself.
 * @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element only if `state` differs from last time, so that a card in flight or in a hand stays the same element.
 * @param {Element} element @param {unknown} state @param {() => Child[]} children
 */
export function refill(element, state, children) {
  const key = JSON.stringify(state);
  if (drawn.get(element) !== key) fill(element, ...children());
  drawn.set(element, key);
}

/** @template {HTMLElement | SVGElement} E @param {E} element @param {string | Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") listen(element, name.slice(2), value);
    else if (typeof value === "object")
      for (const [key, each] of Object.entries(value)) element.style.setProperty(key, each);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}
