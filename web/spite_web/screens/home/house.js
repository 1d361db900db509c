// The form for the house rules, made from the server's list of them.

import { boot, remember, STANDARD_RULES, settings } from "../../platform/settings.js";
import { segments } from "../../shell/frame.js";
import { field, openSheet, toggle } from "../../shell/sheet.js";
import { button, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { choiceText, ruleText } from "../../widgets/rulebook.js";

/** More choices than this do not fit in a row on a phone. */
const MOST_SEGMENTS = 4;

export function askHouseRules() {
  function reset() {
    remember({ rules: STANDARD_RULES });
    dialog.close();
  }
  const dialog = openSheet(
    t("house.title"),
    el("p", "quiet", t("house.intro")),
    ...controls(),
    el(
      "div",
      "pair",
      button("raised", reset, t("house.reset")),
      button("gold", () => dialog.close(), t("house.done")),
    ),
  );
}

/** Switches that follow each other share a block, so that no gap comes between them. */
function controls() {
  const blocks = [];
  let block;
  for (const rule of boot.rules) {
    const rows = switches(rule);
    if (rows && block) block.append(...rows);
    else {
      block = rows && el("div", "", ...rows);
      blocks.push(block ?? oneOf(rule));
    }
  }
  return blocks;
}

/** Rules that were remembered before this one existed lack it. @param {HouseRule} rule @returns {HouseRule["default"]} */
const chosen = (rule) => settings.rules[rule.name] ?? rule.default;

/** @param {HouseRule} rule @param {HouseRule["default"]} value */
const choose = ({ name }, value) => remember({ rules: { ...settings.rules, [name]: value } });

/** One for a rule that is on or off, and one for each choice of a list. @param {HouseRule} rule */
function switches(rule) {
  if (typeof rule.default === "boolean")
    return [toggle(ruleText(rule), chosen(rule) === true, (on) => choose(rule, on))];
  if (!Array.isArray(rule.default)) return undefined;
  const listed = () => [chosen(rule)].flat();
  return rule.choices.map((choice) =>
    toggle(ruleText(rule, [choice]), listed().includes(choice), (on) =>
      choose(
        rule,
        rule.choices.filter((each) => (each === choice ? on : listed().includes(each))),
      ),
    ),
  );
}

/** @param {HouseRule} rule */
function oneOf(rule) {
  const label = ruleText(rule);
  const current = String(chosen(rule));
  /** @type {[string, string][]} */
  const options = rule.choices.map((choice) => [String(choice), choiceText(rule, choice)]);
  /** @param {string} value */
  const pick = (value) => choose(rule, rule.choices[rule.choices.map(String).indexOf(value)]);
  if (options.length <= MOST_SEGMENTS) return field(label, segments(label, options, current, pick));
  const items = options.map(([value, words]) => el("option", { value, selected: value === current }, words));
  return el("label", "row", label, el("select", { onchange: ({ target }) => pick(target.value) }, ...items));
}
