// What every screen but the table has around it, and the panels and rows that screens are made of.

import { player } from "../connection/player.js";
import { lazy } from "../platform/loading.js";
import { headline, link } from "../ui/controls.js";
import { avatar, el, icon } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";
import { taskButton } from "./tasks.js";

/** A screen under the page's header. @param {string | undefined} title @param {string} kind @param {...Child} content
 * @returns {Drawing} */
export function framed(title, kind, ...content) {
  const logo = link("logo", "/", avatar("cat"), avatar("mouse"), el("span", "", t("name")));
  const nav = el(
    "nav",
    "",
    link("plain", "/rules", icon("help"), t("rules.title")),
    languageButton("plain"),
    ownLink(),
  );
  return { title, element: el("div", `frame ${kind}`, el("header", "", logo, nav), el("main", "", content)) };
}

/** A short screen, with a face or two above its title.
 * @param {Parameters<typeof avatar>[0][]} faces @param {string} title @param {...Child} content */
export const message = (faces, title, ...content) =>
  framed(title, "narrow duel-page", el("div", "duel", faces.map(avatar)), headline(title), content);

/** For as long as a screen has nothing to show. @param {string} words */
export const opening = (words) =>
  framed(undefined, "narrow", el("div", { "aria-live": "polite" }, headline(words, "opening")));

/** The way to one's own page. */
export const ownLink = () =>
  link("plain own-link", "/me", avatar("mouse"), el("span", "", player ? nameOf(player) : t("me.page")));

export const homeLink = (kind = "plain") => link(kind, "/", icon("home"), t("home"));

/** @param {string} kind */
export const languageButton = (kind) =>
  taskButton(kind, async () => (await lazy("shell/languages.js")).openLanguages(), icon("globe"), t("language"));

/** @param {string} heading @param {Child} content @param {Child} [beside] The heading, such as the way to the whole list. */
export const panel = (heading, content, beside) =>
  el("section", "panel", el("div", "heading", el("h2", "", heading), beside), content);

/** @param {Child} items */
export const rows = (items) => el("ul", "games", items);

/** Without an address it leads nowhere. @param {string | false} href @param {...Child} cells */
export const row = (href, ...cells) =>
  el("li", { key: href }, href ? link("", href, cells, icon("next")) : el("div", "", cells));

/** @param {string} first @param {...Child} more */
export const lines = (first, ...more) =>
  el(
    "span",
    "lines",
    el("b", "", first),
    more.map((line) => el("span", "quiet", line)),
  );

/** A row's picture, where it has no face. @param {string} symbol */
export const emblem = (symbol) => el("span", "avatar", icon(symbol));

/** Several short facts on one line. @param {...(string | false | undefined)} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");
