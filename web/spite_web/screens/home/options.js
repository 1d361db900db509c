// New Game, and under it the level and the house rules. They are remembered, so the screen says what they are.

import { presetOf, remember, settings, tableOf } from "../../platform/settings.js";
import { dotted } from "../../shell/frame.js";
import { newGame } from "../../shell/starting.js";
import { taskButton } from "../../shell/tasks.js";
import { segments } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

/** @param {{rules: Rules, level: Level}} terms @param {readonly Level[]} levels @param {string} against
 * @param {() => Promise<unknown>} askRules @param {"gold" | "raised"} kind New Game's. */
export function newGameOptions({ rules, level: chosen }, levels, against, askRules, kind = "gold") {
  const preset = presetOf(rules);
  const named = t("house.chosen", { count: tableOf(rules), rules: preset ? t(`preset.${preset}`) : t("house.own") });
  const about = dotted(named, settings.head_start > 0 && t("head_start.title"));
  return [
    taskButton(`${kind} big`, newGame, el("b", "", t("home.new_game")), el("span", "", against)),
    el(
      "div",
      "options",
      segments(
        t("home.level"),
        levels,
        chosen,
        (name) => t(`level.${name}`),
        (name) => remember({ level: name }),
      ),
      taskButton("plain house-rules", askRules, el("u", "", t("house.title")), " ", el("span", "quiet", about)),
    ),
  ];
}
