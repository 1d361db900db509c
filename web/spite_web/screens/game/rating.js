// What a result has done to your rating.

import { read } from "../../connection/api.js";
import { boot, remember } from "../../platform/settings.js";
import { can } from "../../shell/games.js";
import { newGame } from "../../shell/starting.js";
import { load, onChange, sleep, taskButton } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { ratingChange } from "../../widgets/figures.js";

/** @import { GameScreen } from "./game.js" */

/** Strangers expect their game to be rated, and a rematch is not. @param {View} view */
export const isUnratedMeeting = ({ opponent, rated, you }) => opponent === "anyone" && !rated && you !== null;

/** Gives its view. @param {GameScreen} screen */
export function ratingLine({ view, signal, connection }) {
  const mayChange = can(view, "review") && (view.rated || view.opponent === "cpu");
  const booked = load(async () => (mayChange ? awaitResult(view.id, signal) : undefined));
  onChange(
    signal,
    () => connection.awaitsBooking,
    (waits) => waits || booked.reload(),
  );
  return () => {
    const unrated = isUnratedMeeting(view) && !view.void && t("rating.none");
    return el("p", { class: "rated", "aria-live": "polite" }, booked.value ? wordsFor(...booked.value) : unrated);
  };
}

/** A result is booked a moment after the end. If that takes longer, the table is told.
 * @param {string} id @param {AbortSignal} signal @returns {Promise<[Api.Played, Api.Results] | undefined>} */
async function awaitResult(id, signal) {
  for (let pause = 250; pause < 10_000; pause *= 2) {
    const results = await read("GET /me/results", {}, signal);
    const game = results.past.find((each) => each.id === id);
    if (game) return [game, results];
    await sleep(pause);
  }
  return undefined;
}

/** @param {Api.Played} game @param {Api.Results} results @returns {Child[]} */
function wordsFor(game, results) {
  if (game.hinted) return [t("rating.hinted")];
  const [name, field] = /** @type {const} */ ([
    ["rating", "rating_change"],
    ["cpu_rating", "cpu_rating_change"],
  ])[Number(game.kind === "cpu")];
  const [rating, change] = [results[name], game[field]];
  if (!rating || typeof change !== "number") return [];
  // After a later rated game, the rating is no longer the one that this game led to.
  const latest = results.past.find((each) => typeof each[field] === "number") === game;
  const words = t(game.kind === "cpu" ? "rating.cpu" : rating.provisional ? "rating.provisional" : "rating.title");
  return [
    link("", "/me", `${words} `, latest && el("b", "", `${rating.value} `), ratingChange(change)),
    latest && "level" in rating && nextLevel(game, rating),
  ];
}

/** After a win, once the rating is nearer to a higher level's. @param {Api.Played} game @param {Api.CpuRating} rating */
function nextLevel({ outcome, opponent }, { level, provisional }) {
  const levels = /** @type {string[]} */ (boot.levels);
  const played = levels.indexOf(String(opponent.cpu));
  if (outcome !== "win" || provisional || levels.indexOf(level) <= played) return undefined;
  const next = boot.levels[played + 1];
  function start() {
    remember({ level: next });
    return newGame();
  }
  return taskButton("raised step-up", start, t("rating.step_up", { level: t(`level.${next}`) }));
}
