// The controls for a game's house rules, made from the server's list of them.

import { boot, presetOf, remember, ruleIn, tableOf } from "../platform/settings.js";
import { atTable, dealable, largestPayoff, presetFor, TABLE_RULES } from "../rules/house.js";
import { segments } from "../shell/frame.js";
import { field, toggle } from "../shell/sheet.js";
import { el, fill, icon, refill } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { choiceText, ruleText } from "./rulebook.js";

/** More choices than this do not fit in a row on a phone. */
const MOST_SEGMENTS = 4;

/**
 * Controls that edit the same rules, which can always be dealt.
 * @param {Rules} rules @param {(rules: Rules) => void} onChange @param {RulesControl[]} controls
 */
export function rulesForm(rules, onChange, controls = [seatsControl, presetTiles, moreRules]) {
  const { element, show } = together("stack", controls)(rules, (changed) => {
    // First, since it may turn the cards into numbers, and the form names cards.
    onChange(dealable(changed));
    show(dealable(changed));
  });
  show(rules);
  return element;
}

/** @param {string} kind @param {RulesControl[]} controls @returns {RulesControl} */
const together = (kind, controls) => (rules, onChange) => {
  const parts = controls.map((control) => control(rules, onChange));
  return {
    element: el("div", kind, ...parts.map(({ element }) => element)),
    show(now) {
      for (const part of parts) part.show(now);
    },
  };
};

/** Two, three or four seats, or two teams. @type {RulesControl} */
export function seatsControl(rules, onChange) {
  const tables = Object.keys(boot.presets).map((table) => /** @type {[string, string]} */ ([table, table]));
  const row = segments(t("house.seats"), tables, tableOf(rules), (table) => onChange(atTable(rules, table)));
  const label = el("p", "legend", el("b", "", t("house.seats")), el("span", "quiet", t("house.teams")));
  return {
    element: el("div", "field", label, row),
    show(now) {
      rules = now;
      check(row, tableOf(now));
    },
  };
}

/** None is ticked once a switch has been changed. @type {RulesControl} */
export function presetTiles(rules, onChange) {
  const names = Object.keys(boot.presets[tableOf(rules)]);
  const notes = names.map(() => el("small"));
  /** @type {[string, Child][]} */
  const tiles = names.map((name, i) => [name, el("p", "", el("b", "", t(`preset.${name}`)), notes[i])]);
  const row = segments(t("house.presets"), tiles, "", (name) => onChange(presetFor(rules, name)));
  row.classList.add("tiles");
  /** @param {Rules} now */
  function show(now) {
    rules = now;
    check(row, presetOf(now));
    for (const [i, name] of names.entries())
      fill(notes[i], t(`preset.${name}.note`, { payoff: presetFor(now, name).payoff }));
  }
  show(rules);
  return { element: el("div", "field", el("p", "legend", el("b", "", t("house.presets"))), row), show };
}

/** Every other rule. They are folded away while a preset is in force. @type {RulesControl} */
export function moreRules(rules, onChange) {
  const controls = boot.rules.filter(({ name }) => !TABLE_RULES.includes(name)).flatMap(controlsOf);
  const { element, show } = together("switches", controls)(rules, onChange);
  const summary = el("summary", "plain", t("house.more"), icon("down"));
  return { element: el("details", { open: !presetOf(rules) }, summary, element), show };
}

/** A switch for a rule that is on or off, and one for each choice of a list. @param {HouseRule} rule @returns {RulesControl[]} */
function controlsOf(rule) {
  if (typeof rule.default === "boolean") return [switchOf(rule, true, () => ruleText(rule))];
  if (Array.isArray(rule.default))
    return rule.choices.map((choice) => switchOf(rule, choice, () => ruleText(rule, [choice])));
  return [oneOf(rule)];
}

/** @param {HouseRule} rule @param {RuleChoice} choice @param {() => string} words @returns {RulesControl} */
const switchOf = (rule, choice, words) => (rules, onChange) => {
  const label = el("span");
  const chosen = () => [ruleIn(rules, rule)].flat();
  const element = toggle(label, chosen().includes(choice), (on) => {
    const listed = rule.choices.filter((each) => (each === choice ? on : chosen().includes(each)));
    onChange({ ...rules, [rule.name]: Array.isArray(rule.default) ? listed : on });
  });
  return {
    element,
    show(now) {
      rules = now;
      fill(label, words());
      check(element, chosen().includes(choice) ? "on" : "");
    },
  };
};

/** @param {HouseRule} rule @returns {RulesControl} */
const oneOf = (rule) => (rules, onChange) => {
  const label = ruleText(rule);
  /** @param {string} value */
  const pick = (value) => onChange({ ...rules, [rule.name]: rule.choices.find((each) => String(each) === value) });
  /** @returns {[string, string][]} */
  const options = () =>
    rule.choices
      .filter((choice) => rule.name !== "payoff" || Number(choice) <= largestPayoff(rules))
      .map((choice) => [String(choice), choiceText(rule, choice)]);
  const list = rule.choices.length > MOST_SEGMENTS && el("select", { onchange: ({ target }) => pick(target.value) });
  const element = list ? el("label", "row", label, list) : field(label, segments(label, options(), "", pick));
  /** @param {Rules} now */
  function show(now) {
    rules = now;
    const chosen = String(ruleIn(now, rule));
    if (!list) return check(element, chosen);
    refill(list, options(), () => options().map(([value, words]) => el("option", { value }, words)));
    list.value = chosen;
  }
  show(rules);
  return { element, show };
};

/** Ticks the input that has this value, and no other. @param {HTMLElement} holder @param {string} [value] */
function check(holder, value) {
  for (const input of holder.querySelectorAll("input")) input.checked = input.value === value;
}

/** The cards become numbers with that preset, and are cards again when it is left for another. @param {Rules} old @param {Rules} rules */
export function showCardsFor(old, rules) {
  const [before, preset] = [old, rules].map(presetOf);
  if (preset && preset !== before && (preset === "numbers" || before === "numbers" || !before))
    remember({ numbers: preset === "numbers" });
}
