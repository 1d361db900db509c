// The sheet in which the seats and house rules of one's own games are chosen.

import { remember, settings } from "../../platform/settings.js";
import { openSheet } from "../../shell/sheet.js";
import { button, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { headStartRow, rulesForm } from "../../widgets/house.js";

/** @param {() => Rules} shown @param {string} intro @param {RulesControl[]} [controls] */
export function askHouseRules(shown = () => settings.rules, intro = t("house.intro"), controls) {
  openSheet(t("house.title"), ({ close }) => [
    el("p", "quiet", intro),
    rulesForm(shown(), (rules) => remember({ rules }), controls),
    headStartRow(t("head_start.yours"), shown(), settings.head_start, (cards) => remember({ head_start: cards })),
    settings.head_start > 0 && el("p", "note quiet", t("head_start.unrated")),
    button("gold", close, t("house.done")),
  ]);
}
