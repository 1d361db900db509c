// The row of buttons under a table that is no game in play.

import { el, icon } from "../ui/dom.js";

/** @param {string} symbol @param {string} words @param {() => unknown} onclick @param {import("../ui/dom.js").Attributes} [more] */
export const control = (symbol, words, onclick, more) =>
  el("button", { type: "button", class: "plain", onclick, ...more }, icon(symbol), el("span", "", words));
