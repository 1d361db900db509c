// Links, and the parts of a form. Each shows the value that it is given, and reports a change.

import { remember, settings } from "../platform/settings.js";
import { el, icon } from "./dom.js";
import { t } from "./words.js";

/** @param {string} kind @param {string} href @param {...Child} children */
export const link = (kind, href, ...children) => el("a", { class: kind, href }, children);

/** @param {string} href @param {string | true} download The file's name, unless the server gives it. @param {string} words */
export const fileLink = (href, download, words) => el("a", { class: "raised", href, download }, icon("save"), words);

/** A screen's title. It takes the focus, which tells a screen reader of the new screen. @param {Child} words */
export const headline = (words, kind = "") =>
  el("h1", { class: kind, tabindex: -1, onmount: ({ target }) => target.focus({ preventScroll: true }) }, words);

/** A bar that is partly filled. @param {number} share From 0 to 1. */
export const meter = (share, kind = "") =>
  el("span", { class: `progress ${kind}`, style: { "--done": `${100 * Math.max(0, Math.min(1, share))}%` } });

/** A row of radio buttons. @template T @param {string} label @param {readonly T[]} values @param {T | undefined} chosen
 * @param {(value: T) => Child} words @param {(value: T) => unknown} choose */
export function segments(label, values, chosen, words, choose, kind = "") {
  const buttons = values.map((value) => {
    const radio = { type: "radio", name: label, value: String(value), checked: value === chosen };
    return el(
      "label",
      "",
      el("input", { ...radio, onchange: () => choose(value) }),
      el("span", "", icon("tick"), words(value)),
    );
  });
  return el("div", { class: `segments ${kind}`, role: "radiogroup", "aria-label": label }, buttons);
}

/** @param {string[][]} options Each one's value and words. @param {string} chosen @param {(value: string) => unknown} choose */
export const dropDown = (options, chosen, choose) =>
  el(
    "select",
    { onchange: ({ target }) => choose(target.value) },
    options.map(([value, words]) => el("option", { value, selected: value === chosen }, new Text(words))),
  );

/** @param {Child} label @param {boolean} checked @param {(event: {target: HTMLInputElement}) => unknown} onchange */
export const toggle = (label, checked, onchange, disabled = false) =>
  el(
    "label",
    "row",
    typeof label === "string" ? el("span", "", label) : label,
    el("input", { type: "checkbox", role: "switch", checked, disabled, onchange }),
  );

/** @param {keyof typeof settings} name Of one that is on or off. */
export const settingSwitch = (name) =>
  toggle(t(`setting.${name}`), Boolean(settings[name]), () => remember({ [name]: !settings[name] }));

/** @param {string} label @param {Child} control */
export const field = (label, control) => el("div", "field", el("span", { "aria-hidden": "true" }, label), control);

/** A control under a bold title. @param {string} title @param {string} note @param {Child} control */
export const titledField = (title, note, control, kind = "") =>
  el("div", `field ${kind}`, el("p", "legend", el("b", "", title), note && el("span", "quiet", note)), control);

/** The state of a text field. `typed` holds its attributes. */
export function draft(text = "") {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (state.text = target.value);
  const state = { text, typed: { type: "text", value: text, oninput } };
  return state;
}

/** A field and its button. Enter sends it, but not one that is held down, or that only ends the spelling of a word.
 * @param {string} label @param {import("./dom.js").Attributes} attributes @param {HTMLElement} send */
export function textField(label, attributes, send) {
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function onkeydown({ key, repeat, isComposing, keyCode, target }) {
    // Safari ends a composition before the keydown, which it then marks by this code alone.
    if (key !== "Enter" || repeat || isComposing || keyCode === 229) return;
    target.closest("label")?.nextElementSibling?.dispatchEvent(new MouseEvent("click"));
  }
  return [el("label", "field", label, el("input", { ...attributes, autofocus: true, onkeydown })), send];
}
