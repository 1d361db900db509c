// The tutorial: a short, real game against `easy`, with a coach above the table.
// The coach reads the table and follows no script, so the player may stray from its advice, or reload.

import { remember, STANDARD_RULES } from "../platform/settings.js";
import { cardAt, isWild, mayMove, rankOrder, split, targets } from "../rules/moves.js";
import { level, startGame } from "../shell/starting.js";
import { taskButton } from "../shell/tasks.js";
import { rankTerm } from "../table/card.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/words.js";

/** On this deal the coach's advice meets every lesson and wins. `isTutorial` knows it by its hash.
 * @type {Wanted} */
const GAME = { opponent: "cpu", level: "easy", seed: "tutorial-254372", rules: { payoff: 5 }, listed: false };

export function startTutorial() {
  remember({ taught: true });
  return startGame(GAME);
}

/** The lesson has told of the standard game, whatever house rules this browser remembers. */
export const realGameButton = () =>
  taskButton("gold", () => startGame({ opponent: "cpu", rules: STANDARD_RULES, level: level() }), t("tutorial.real"));

/** @returns {GameFeature} */
export const attach = () => ({
  caption: (view) => ({ pointed: advise(view).move }),
  banner(view) {
    const { lesson, move } = advise(view);
    const rank = rankTerm((move && cardAt(view, move.from)?.[0]) ?? "A");
    const goal = rankTerm(view.players[0].payoff.top?.[0] ?? "A");
    return el("p", { class: "coach", "aria-live": "polite" }, t(`coach.${lesson}`, { rank, goal }));
  },
});

/** @param {View} view @returns {{lesson: string, move?: Move}} */
function advise(view) {
  const { hand, sides, payoff } = view.players[0];
  if (view.result && view.result.reason !== "payoff") return { lesson: "stopped" };
  if (view.result || !payoff.count) return { lesson: "over" };
  if (!mayMove(view)) return { lesson: "theirs" };
  if (!hand?.length) return { lesson: "bonus" };
  if (!payoff.top) return { lesson: "turned" };

  const held = [...hand.keys()].sort((a, b) => rankOrder(hand[a]) - rankOrder(hand[b])).map((i) => `hand:${i}`);
  /** @param {Place} place */
  const height = (place) => view.centre[split(place)[1]].length;
  for (const from of ["payoff", ...sides.map((_, i) => `side:${i}`), ...held]) {
    const [to] = targets(view, from).sort((a, b) => height(b) - height(a));
    if (to) return { lesson: lessonOf(view, from), move: { from, to } };
  }
  const heights = sides.map((pile) => pile.length);
  return {
    lesson: "discard",
    move: { from: held[held.length - 1], to: `side:${heights.indexOf(Math.min(...heights))}` },
  };
}

/** @param {View} view @param {Place} from Its card fits. */
function lessonOf(view, from) {
  const card = cardAt(view, from) ?? "";
  const { hand_count: held, payoff } = view.players[0];
  if (from === "payoff") return payoff.count === 1 ? "win" : "payoff";
  if (from.startsWith("side")) return "side";
  if (held === 1) return "last";
  if (isWild(card)) return "wild";
  if (card[0] !== "A") return "build";
  return view.centre.some((pile) => pile.length) || view.turns > 1 ? "ace" : "goal";
}
