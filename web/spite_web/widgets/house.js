// The controls for a game's house rules, made from the server's list of them.

import { boot, presetOf, remember, ruleIn, tableOf } from "../platform/settings.js";
import { atTable, dealable, largestPayoff, presetFor, TABLE_RULES } from "../rules/house.js";
import { dropDown, field, segments, titledField, toggle } from "../ui/controls.js";
import { el, icon } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { choiceText, ruleText } from "./rulebook.js";

/** More choices than this do not fit in a row on a phone. */
const MOST_SEGMENTS = 4;

/** Controls that edit the same rules, which can always be dealt.
 * @param {Rules} rules @param {(rules: Rules) => void} onChange @param {RulesControl[]} controls */
export function rulesForm(rules, onChange, controls = [seatsControl, presetTiles, moreRules]) {
  /** @param {Rules} changed */
  function change(changed) {
    showCardsFor(rules, dealable(changed));
    onChange(dealable(changed));
  }
  return el(
    "div",
    "stack",
    controls.map((control) => control(rules, change)),
  );
}

/** Two to six seats, or pairs. @type {RulesControl} */
export function seatsControl(rules, onChange) {
  const label = t("house.seats");
  const choose = (/** @type {string} */ table) => onChange(atTable(rules, table));
  const tables = segments(label, Object.keys(boot.presets), tableOf(rules), String, choose, "tables");
  return titledField(label, t("house.teams"), tables);
}

/** None is ticked once a switch has been changed. @type {RulesControl} */
export function presetTiles(rules, onChange) {
  const [label, names] = [t("house.presets"), Object.keys(boot.presets[tableOf(rules)])];
  /** @param {string} name */
  const note = (name) => t(`preset.${name}.note`, { payoff: presetFor(rules, name).payoff });
  /** @param {string} name */
  const tile = (name) => el("p", "", el("b", "", t(`preset.${name}`)), el("small", "", note(name)));
  const tiles = segments(label, names, presetOf(rules), tile, (name) => onChange(presetFor(rules, name)), "tiles");
  return titledField(label, "", tiles);
}

/** Every other rule. They start folded away if a preset is in force. @type {RulesControl} */
export function moreRules(rules, onChange) {
  const controls = boot.rules
    .filter(({ name }) => !TABLE_RULES.includes(name))
    .map((rule) => controlOf(rule, rules, (value) => onChange({ ...rules, [rule.name]: value })));
  const summary = el("summary", "plain", t("house.more"), icon("down"));
  return el("details", { open: !presetOf(rules) }, summary, el("div", "switches", controls));
}

/** A switch for a rule that is on or off, a switch for each choice of a list, or else one choice among several.
 * @param {HouseRule} rule @param {Rules} rules @param {(value: RuleValue) => void} choose */
function controlOf(rule, rules, choose) {
  const [value, label] = [ruleIn(rules, rule), ruleText(rule)];
  if (typeof value === "boolean") return toggle(label, value, () => choose(!value));
  if (Array.isArray(value)) {
    /** @param {RuleChoice} choice */
    const flip = (choice) => choose(rule.choices.filter((each) => value.includes(each) !== (each === choice)));
    return rule.choices.map((choice) => toggle(ruleText(rule, [choice]), value.includes(choice), () => flip(choice)));
  }
  const choices = rule.choices.filter((choice) => rule.name !== "payoff" || Number(choice) <= largestPayoff(rules));
  if (rule.choices.length <= MOST_SEGMENTS)
    return field(
      label,
      segments(label, choices, value, (choice) => choiceText(rule, choice), choose),
    );
  const options = choices.map((each) =>
    el("option", { value: String(each), selected: each === value }, choiceText(rule, each)),
  );
  return el(
    "label",
    "row",
    label,
    el("select", { onchange: ({ target }) => choose(choices[target.selectedIndex]) }, options),
  );
}

/** @param {string} label @param {Rules} rules @param {number} cards @param {(cards: number) => unknown} choose */
export function headStartRow(label, { payoff }, cards, choose) {
  const options = Array.from({ length: payoff }, (_, count) => [String(count), t("head_start.choice", { count })]);
  const chosen = String(Math.min(cards, payoff - 1));
  return el(
    "label",
    "row head-start-row",
    el("span", "", label),
    dropDown(options, chosen, (value) => choose(Number(value))),
  );
}

/** The cards become numbers with that preset, and are cards again when it is left for another. @param {Rules} old @param {Rules} rules */
function showCardsFor(old, rules) {
  const [before, preset] = [old, rules].map(presetOf);
  if (preset && preset !== before && (preset === "numbers" || before === "numbers" || !before))
    remember({ numbers: preset === "numbers" });
}
