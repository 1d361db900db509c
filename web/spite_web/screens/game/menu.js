// The menu over a game, and the sheets that it opens.

import { news } from "../../connection/news.js";
import { SPEEDS } from "../../connection/pace.js";
import { isSlow } from "../../connection/time.js";
import { lazy } from "../../platform/loading.js";
import { remember, settings } from "../../platform/settings.js";
import { isLarge, peopleAt } from "../../rules/seats.js";
import { homeLink, languageButton } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { confirmSheet, menuItem, openSheet } from "../../shell/sheet.js";
import { fitsDevice, sameTerms } from "../../shell/starting.js";
import { load } from "../../shell/tasks.js";
import { field, segments, settingSwitch } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { gameLink, linkBox } from "../../ui/share.js";
import { t } from "../../ui/words.js";
import { houseRulesOf, rulesText } from "../../widgets/rulebook.js";
import { moveLog } from "../../widgets/sidebar.js";
import { isUnratedMeeting } from "./rating.js";

/** @import { GameScreen } from "./game.js" */

const SWITCHES = /** @type {const} */ (["sound", "numbers", "sorted", "marks", "one_tap", "ask", "phrases"]);

/** @param {GameScreen} screen */
export function openMenu(screen) {
  // Few games have these, so the menu does not wait for them.
  const searching = load(async () => news.search && lazy("shell/searching.js"));
  const push = load(async () => (isSlow(screen.view) ? lazy("widgets/push.js") : undefined));
  openSheet(t("menu.title"), (menu) => {
    const { view } = screen;
    const { url, qr } = gameLink(view.id);
    /** @param {string} symbol @param {string} title @param {() => Child} content */
    const opens = (symbol, title, content) => menuItem(menu, symbol, title, () => openSheet(title, content));
    return [
      searching.value?.searchPanel(),
      isUnratedMeeting(view) && el("p", "quiet", t("rating.none")),
      screen.panels(),
      can(view, "resign") && push.value?.pushSwitch(),
      el(
        "div",
        "items",
        homeLink("raised"),
        opens("help", t("rules.title"), () => [houseRulesOf(view), rulesText("h3", view.rules)]),
        opens("list", t("log.title"), () => moveLog(screen.view, screen.log)),
        !(view.daily || view.offline) && opens("eye", t("menu.spectators"), () => linkBox(t("share.link"), url, qr)),
        menuItem(menu, "keys", t("keys.title"), openKeys),
        languageButton("raised"),
        menuItem(menu, "note", t("report.title"), () => report(view)),
        can(view, "resign") && menuItem(menu, "flag", t("resign.title"), () => askToResign(screen)),
      ),
      choiceOf("speed", t("menu.speed"), Object.keys(SPEEDS), (name) => t(`speed.${name}`)),
      choiceOf("theme", t("menu.theme"), ["", "felt", "light"], (name) => t(`theme.${name || "device"}`)),
      el(
        "div",
        "",
        SWITCHES.map(settingSwitch),
        view.opponent === "here" && peopleAt(view).length === 2 && settingSwitch("opposite"),
        fitsDevice(sameTerms(view)) && settingSwitch("on_device"),
      ),
      houseRulesOf(view),
    ];
  });
}

/** @param {View} view */
const report = async ({ id, offline }) => (await lazy("widgets/report.js")).askReport(offline ? {} : { game: id });

/** @param {"speed" | "theme"} setting @param {string} label @param {string[]} values @param {(value: string) => string} words */
const choiceOf = (setting, label, values, words) =>
  field(
    label,
    segments(label, values, settings[setting], words, (value) => remember({ [setting]: value })),
  );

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
  /** @param {string[]} entry */
  const item = ([key, does]) => [el("dt", "", el("kbd", "", key)), el("dd", "", does)];
  openSheet(t("keys.title"), () => el("dl", { class: "keys", tabindex: 0 }, keys.map(item)));
}

/** @param {GameScreen} screen */
function askToResign(screen) {
  function question() {
    const { view } = screen;
    const cost = isLarge(view) ? "stand_in" : view.daily ? "daily" : view.rated ? "rated" : "sure";
    return t(`resign.${can(view, "call_off") ? "void" : cost}`);
  }
  const words = { title: t("resign.title"), question, no: t("resign.no"), yes: t("resign.yes") };
  confirmSheet(
    words,
    () => screen.connection.act({ type: "resign" }),
    () => can(screen.view, "resign"),
  );
}
