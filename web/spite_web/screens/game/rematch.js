// Offering, declining and following a rematch.

import { asPlayer } from "../../connection/player.js";
import { hasLiveClock } from "../../connection/time.js";
import { around, isLarge, nearSeat } from "../../rules/seats.js";
import { link } from "../../shell/frame.js";
import { go, taskButton } from "../../shell/navigation.js";
import { el, icon, refill } from "../../ui/dom.js";
import { namesOf, t } from "../../ui/words.js";

/** For a spectator. @param {string | undefined} next The players' next game. @param {HTMLElement} otherwise */
export const wayOn = (next, otherwise) =>
  next ? link("gold", `/g/${next}`, icon("eye"), t("rematch.follow")) : otherwise;

/** Gives the function that draws the rematch as it stands. @param {import("./game.js").GameScreen} screen @param {View} view @param {HTMLElement} element */
export function rematcher({ connection, signal }, view, element) {
  const people = around(view).filter((seat, i) => i > 0 && !view.players[seat].cpu);
  /** A larger table does not wait for those who have left it. */
  const awaited = people.filter((seat) => !(view.players[seat].former || view.players[seat].stand_in));
  /** Whether you want one. Only then does its start take you there: an old game can be looked at in peace. */
  let asked = false;
  let declined = false;
  let erased = !isLarge(view) && people.length > awaited.length;

  /** @param {"POST" | "DELETE"} method */
  async function answer(method) {
    asked = false;
    const rematch = await asPlayer(`${method} /games/{id}/rematch`, { id: view.id }).catch((error) => {
      if (error.code !== "withdrawn") throw error;
      erased = true;
      return { offered: [], game: null };
    });
    if (!connection.rematch.game) connection.rematch = rematch;
    asked = method === "POST";
    declined = false;
    if (!signal.aborted) draw();
  }

  function draw() {
    const { game, next } = connection.rematch;
    const offered = connection.rematch.offered.filter((seat) => !view.players[seat].cpu);
    if (game && asked) {
      asked = false;
      return void go(`/g/${game}`);
    }
    const yours = view.you !== null && offered.includes(view.you);
    // With a clock, your offer also lapses while your own line is down.
    declined = !offered.length && (declined || (asked && connection.presence?.online[nearSeat(view)] !== false));
    asked = yours && !game;
    const lacking = awaited.filter((seat) => !offered.includes(seat));
    const away = lacking.filter((seat) => connection.presence?.online[seat] === false);
    refill(element, [offered, game, next, declined, erased, yours && away], () => {
      if (view.you === null) return [wayOn(next, link("gold", "/watch", t("watch.title")))];
      if (game) return [link("gold", `/g/${game}`, t("rematch.go"))];
      if (erased) return [el("p", "", t("rematch.erased")), link("gold", "/", t("home"))];
      if (yours)
        return [
          away.length
            ? el("p", "", t(hasLiveClock(view) ? "rematch.away_timed" : "rematch.away", namesOf(view, away)))
            : el("p", "waiting", t("bar.waiting", namesOf(view, lacking))),
          taskButton("plain", () => answer("DELETE"), el("u", "", t("rematch.cancel"))),
        ];
      return [
        offered.length > 0 && el("p", "", t("rematch.offered", namesOf(view, offered))),
        declined &&
          el("p", "", t(isLarge(view) ? "rematch.someone_declined" : "rematch.declined", namesOf(view, awaited))),
        taskButton("gold", () => answer("POST"), icon("again"), t("rematch.title")),
        view.opponent === "anyone" && el("p", "quiet", t("rating.rematch")),
        offered.length > 0 && taskButton("plain", () => answer("DELETE"), el("u", "", t("rematch.decline"))),
      ];
    });
  }
  return draw;
}
