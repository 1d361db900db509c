// "Practise your mistakes": the turns that your reviews have found, one at a time, until each is played well.

import { read } from "../../connection/api.js";
import { message, opening } from "../../shell/frame.js";
import { reopen } from "../../shell/navigation.js";
import { load } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { errorText, t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";
import { Attempt } from "./attempt.js";
import { fetchReplay } from "./replay.js";
import { SteppedTurn } from "./turn.js";

/** @type {PageScreen} */
export function practice(signal) {
  const loaded = load(async () => {
    const { next, mastered } = (await read("GET /me/progress", {}, signal)).practice;
    const replay = next && (await fetchReplay(next.game, String(next.seat), false, signal));
    if (next && replay) begin(replay, next.mistake);
    return { replay, mastered };
  });
  return () => {
    const { value, refusal } = loaded;
    if (refusal === "unauthorized") return nothingLeft(0);
    if (refusal) return deadEnd(t("practice.title"), errorText(refusal));
    if (!value) return opening(t("game.opening"));
    return value.replay ? { ...value.replay.draw(), title: t("practice.title") } : nothingLeft(value.mastered);
  };
}

/** Only the first try counts, since any other comes after the coach has spoken.
 * @param {import("./replay.js").Replay} replay @param {Api.Mistake} mistake */
function begin(replay, mistake) {
  /** @type {import("./review.js").Exits} */
  const exits = {
    better: () => replay.showTurn(new SteppedTurn(replay, mistake, exits)),
    attempt: () => replay.showTurn(new Attempt(replay, mistake, exits, isFirstTry())),
    leave: { symbol: "next", short: t("practice.next_short"), words: t("practice.next"), go: reopen },
    home: true,
  };
  const isFirstTry = () => !replay.turn || (replay.turn instanceof Attempt && replay.turn.isPractice);
  exits.attempt();
}

/** @param {number} count How many have been mastered. */
const nothingLeft = (count) =>
  message(
    ["mouse"],
    t("practice.title"),
    el("p", "", count ? t("practice.done", { count }) : t("practice.none"), " ", t("practice.how")),
    link("gold", "/puzzles", t("puzzle.all")),
    link("raised", "/me", t("me.page")),
  );
