// Offering, declining and following a rematch.

import { asPlayer } from "../../connection/player.js";
import { nearSeat } from "../../rules/moves.js";
import { link } from "../../shell/frame.js";
import { go, taskButton } from "../../shell/navigation.js";
import { el, icon, refill } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";

/** Gives the function that draws the rematch as it stands. @param {import("./game.js").GameScreen} screen @param {View} view @param {HTMLElement} element */
export function rematcher({ connection, signal }, view, element) {
  const far = 1 - nearSeat(view);
  const name = nameOf(view.players[far]);
  /** Whether you want one. Only then does its start take you there: an old game can be looked at in peace. */
  let asked = false;
  let declined = false;
  let erased = Boolean(view.players[far].former);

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
    const { offered, game } = connection.rematch;
    if (game && asked) {
      asked = false;
      return void go(`/g/${game}`);
    }
    const yours = view.you !== null && offered.includes(view.you);
    // With a clock, your offer also lapses while your own line is down.
    declined = !offered.length && (declined || (asked && connection.presence?.online[nearSeat(view)] !== false));
    asked = yours && !game;
    const away = connection.presence?.online[far] === false;
    refill(element, [offered, game, declined, erased, yours && away], () => {
      if (game) return [link("gold", `/g/${game}`, t("rematch.go"))];
      if (view.you === null) return [link("gold", "/watch", t("watch.title"))];
      if (erased) return [el("p", "", t("rematch.erased")), link("gold", "/", t("home"))];
      if (yours)
        return [
          away
            ? el("p", "", t(view.turn_seconds ? "rematch.away_timed" : "rematch.away", { name }))
            : el("p", "waiting", t("bar.waiting", { name })),
          taskButton("plain", () => answer("DELETE"), el("u", "", t("rematch.cancel"))),
        ];
      return [
        offered.length > 0 && el("p", "", t("rematch.offered", { name })),
        declined && el("p", "", t("rematch.declined", { name })),
        taskButton("gold", () => answer("POST"), icon("again"), t("rematch.title")),
        offered.length > 0 && taskButton("plain", () => answer("DELETE"), el("u", "", t("rematch.decline"))),
      ];
    });
  }
  return draw;
}
