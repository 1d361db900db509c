// The menu over a game, and the sheets that it opens.

import { news } from "../../connection/news.js";
import { SPEEDS } from "../../connection/pace.js";
import { isSlow } from "../../connection/time.js";
import { lazy, withRoomStyles } from "../../platform/loading.js";
import { remember, settings } from "../../platform/settings.js";
import { isLarge, ownEntry } from "../../rules/seats.js";
import { languageButton, link, segments } from "../../shell/frame.js";
import { confirmSheet, field, openSheet, toggle } from "../../shell/sheet.js";
import { button, el, icon } from "../../ui/dom.js";
import { gameLinkBox } from "../../ui/share.js";
import { t } from "../../ui/words.js";
import { houseRulesOf, rulesText } from "../../widgets/rulebook.js";
import { MoveLog } from "../../widgets/sidebar.js";
import { isUnratedMeeting } from "./rating.js";

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen */
export function openMenu(screen) {
  const { view } = /** @type {Frame} */ (screen.frame);
  const slow = view.you !== null && isSlow(view) && !isOut(view);
  const search = news.games.find(({ status, opponent }) => status === "waiting" && opponent === "anyone");
  /** @param {string} symbol @param {string} label @param {() => void} open */
  const item = (symbol, label, open) => {
    const leave = () => {
      menu.close();
      open();
    };
    return button("raised", leave, icon(symbol), label);
  };
  const resign = item("flag", t("resign.title"), () => askToResign(screen));
  const speeds = Object.keys(SPEEDS).map((name) => /** @type {[string, string]} */ ([name, t(`speed.${name}`)]));
  const themes = ["", "felt", "light"].map(
    (name) => /** @type {[string, string]} */ ([name, t(`theme.${name || "device"}`)]),
  );
  const switches = /** @type {const} */ (["sound", "numbers", "sorted", "marks", "one_tap", "ask", "phrases"]).map(
    (name) => toggle(t(`setting.${name}`), settings[name], (on) => remember({ [name]: on })),
  );

  const menu = openSheet(
    t("menu.title"),
    search && later(lazy("shell/searching.js"), ({ searchPanel }) => searchPanel(search.id)),
    isUnratedMeeting(view) && el("p", "quiet", t("rating.none")),
    ...screen.parts.map((part) => part.panel?.()),
    slow && later(withRoomStyles(lazy("widgets/push.js")), ({ pushSwitch }) => pushSwitch()),
    el(
      "div",
      "items",
      link("raised", "/", icon("home"), t("home")),
      item("help", t("rules.title"), () =>
        openSheet(t("rules.title"), houseRulesOf(view), rulesText("h3", view.rules)),
      ),
      item("list", t("log.title"), () => openLog(screen)),
      !(view.daily || view.offline) &&
        item("eye", t("menu.spectators"), () => openSheet(t("menu.spectators"), gameLinkBox(view.id))),
      item("keys", t("keys.title"), openKeys),
      languageButton("raised"),
      view.you !== null && resign,
    ),
    field(
      t("menu.speed"),
      segments(t("menu.speed"), speeds, settings.speed, (speed) => remember({ speed })),
    ),
    field(
      t("menu.theme"),
      segments(t("menu.theme"), themes, settings.theme, (theme) => remember({ theme })),
    ),
    el("div", "", ...switches),
    houseRulesOf(view),
  );
  screen.keepDrawn(menu, (now) => isOut(now) && resign.remove());
}

/** For what few games have, and the menu does not wait for. @template T @param {Promise<T>} part @param {(part: T) => HTMLElement} build */
function later(part, build) {
  const holder = el("div");
  part.then((loaded) => holder.replaceWith(build(loaded)));
  return holder;
}

/** @param {View} view */
const isOut = (view) => view.result ?? ownEntry(view)?.forfeited;

export function openKeys() {
  const keys = [
    ["Tab", t("keys.tab")],
    ["← →", t("keys.arrows")],
    [t("keys.enter_key"), t("keys.enter")],
    [t("keys.escape_key"), t("keys.escape")],
    ["1–5", t("keys.hand")],
    ["6–9", t("keys.sides")],
    ["P", t("keys.payoff")],
    ["C", t("keys.centre")],
    ["S", t("keys.spread")],
    ["U", t("bar.undo")],
    ["H", t("keys.ask")],
    ["R", t("keys.read")],
    ["?", t("keys.list")],
  ];
  const rows = keys.flatMap(([key, does]) => [el("dt", "", el("kbd", "", key)), el("dd", "", does)]);
  openSheet(t("keys.title"), el("dl", { class: "keys", tabindex: 0 }, ...rows));
}

/** @param {GameScreen} screen */
function openLog(screen) {
  const log = new MoveLog();
  openSheet(t("log.title"), log.element);
  screen.keepDrawn(log.element, (view) => log.draw(view, screen.log));
}

/** @param {GameScreen} screen */
function askToResign(screen) {
  const { connection } = screen;
  const { view } = /** @type {Frame} */ (screen.frame);
  const unseen = view.opponent !== "cpu" && [0, 1].some((seat) => connection.isUnmoved(seat));
  const cost = isLarge(view) ? "stand_in" : view.daily ? "daily" : unseen ? "void" : view.rated ? "rated" : "sure";
  const words = { title: t("resign.title"), question: t(`resign.${cost}`), no: t("resign.no"), yes: t("resign.yes") };
  const sheet = confirmSheet(words, () => {
    connection.act({ type: "resign" });
    screen.refresh();
  });
  screen.keepDrawn(sheet, (now) => isOut(now) && sheet.close());
}
