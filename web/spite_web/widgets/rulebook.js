// The rules in words, with pictures drawn by the table's own piles; and how a game's house rules differ from them.

import { changedRules, ruleIn, STANDARD_RULES } from "../platform/settings.js";
import { TABLE_RULES } from "../rules/house.js";
import { drawCard, rankName } from "../table/card.js";
import { headStartText } from "../table/narration.js";
import { drawCentre, drawPayoff, drawSide } from "../table/piles.js";
import { el, icon } from "../ui/dom.js";
import { listOf, t } from "../ui/words.js";

/** @param {"h2" | "h3"} heading @param {Rules} rules */
export function rulesText(heading, rules) {
  const barred = rules.wild_barred.length > 0;
  const { payoff, centre_piles: piles, seats = 2, partners, forced = [] } = rules;
  const values = { payoff, piles, seats, ranks: listOf(rules.wild_barred.map(rankName)) };
  /** The sentences that depend on the house rules. @type {Record<string, (string | false)[]>} */
  const more = {
    goal: [
      t(partners ? "lesson.goal.team" : "lesson.goal.alone"),
      t("lesson.goal.start"),
      seats > 2 && t("lesson.goal.order"),
    ],
    play: [
      forced.length ? t("lesson.play.forced", { ranks: listOf(forced.map(rankName)) }) : t("lesson.play.free"),
      Boolean(partners) && t("lesson.play.partners"),
    ],
    wild: [t(barred ? "lesson.wild.barred" : "lesson.wild.any", values), rules.jokers && t("lesson.wild.jokers")],
    draw: [t(`lesson.draw.${rules.stock_out}`)],
  };
  /** @param {string} name @param {...Child} picture */
  const lesson = (name, ...picture) =>
    el(
      "section",
      "",
      el(heading, "", t(`lesson.${name}.title`)),
      el("p", "", [t(`lesson.${name}.text`, values), ...(more[name] ?? [])].filter(Boolean).join(" ")),
      picture.length > 0 && el("div", { class: "picture", "aria-hidden": "true" }, ...picture),
    );
  const run = ["AS", "2H", "3C", "4D", "5S", "6H", "7C", "KS"];
  const payoffPile = pile("stand", (slot) => drawPayoff(slot, { count: rules.payoff, top: "7H" }));
  const tips = [1, 2, 3, 4, 5].map((n) => el("li", "", t(`tip.${n}`)));

  return el(
    "div",
    { class: "rules", tabindex: heading === "h3" && 0 },
    lesson("goal", payoffPile),
    lesson("build", ...run.slice(0, 3).map((card) => drawCard(card)), el("b", "", "…"), drawCard("QD")),
    lesson("play", drawCard("4D"), icon("next"), centrePile("build target", run.slice(0, 3))),
    lesson("wild", drawCard("KS"), icon("next"), centrePile("build", run)),
    lesson("discard", drawCard("8D"), icon("next"), sidePile(["JS", "TH", "9C"], 0), sidePile([], 1)),
    lesson("draw", ...Array.from({ length: 5 }, () => drawCard(null))),
    // How to play on its own page tells of the larger tables, and in a game only of that one.
    heading === "h2" ? lesson("more") : seats > 2 && lesson("leaving"),
    el("section", "tips", el(heading, "", t("rules.tips")), el("ol", "", ...tips)),
  );
}

/** @param {string} kind @param {(slot: HTMLElement) => void} draw */
function pile(kind, draw) {
  const slot = el("span", `slot ${kind}`);
  draw(slot);
  return slot;
}

/** @param {string} kind @param {Card[]} cards */
const centrePile = (kind, cards) => pile(kind, (slot) => drawCentre(slot, cards, 0));

/** @param {Card[]} cards @param {number} index */
const sidePile = (cards, index) => pile("side open", (slot) => drawSide(slot, cards, index, 4, true));

/** @param {HouseRule} rule @param {RuleChoice} choice */
export const choiceText = ({ name }, choice) =>
  typeof choice === "number" ? String(choice) : t(`house.${name}.${choice}`);

/** @param {HouseRule} rule @param {RuleChoice[]} chosen For a list: the choices that its words name. */
export const ruleText = (rule, chosen = []) =>
  t(`house.${rule.name}`, { choices: listOf(chosen.map((choice) => choiceText(rule, choice))) });

/** @param {HouseRule} rule @param {RuleValue} value */
function settingText(rule, value) {
  if (Array.isArray(value)) return ruleText(rule, value);
  return value === true
    ? ruleText(rule)
    : t("house.setting", { rule: ruleText(rule), choice: choiceText(rule, value) });
}

/** How a game, or those of a room, differ from the standard one, if they do. @param {View | Api.RoomView} game */
export function houseRulesOf(game) {
  const { rules, hints } = game;
  const { seats = 2, partners } = rules;
  const changed = changedRules(rules, { ...STANDARD_RULES, seats: rules.seats }).filter(
    ({ name }) => !TABLE_RULES.includes(name),
  );
  const lines = changed.map((rule) => settingText(rule, ruleIn(rules, rule)));
  if (seats > 2) lines.unshift(t(partners ? "house.partners" : "house.players", { count: seats }));
  if (hints) lines.push(t("house.hints"));
  if ("players" in game)
    lines.push(...[headStartText(game), game.seeded && t("house.seeded")].flatMap((line) => line || []));
  const list = el("ul", "", ...lines.map((line) => el("li", "", line)));
  return lines.length > 0 && el("div", "house", el("b", "", t("house.title")), list);
}
