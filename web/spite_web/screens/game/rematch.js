// Offering, declining and following a rematch.

import { asPlayer } from "../../connection/api.js";
import { el, icon, refill } from "../../dom.js";
import { nearSeat } from "../../table/rules.js";
import { nameOf, t } from "../../words.js";
import { link } from "../frame.js";
import { go, taskButton } from "../navigation.js";

/** Gives the function that draws the rematch as it stands. @param {import("./game.js").GameScreen} screen @param {View} view @param {HTMLElement} element */
export function rematcher({ connection, signal }, view, element) {
  const name = nameOf(view.players[1 - nearSeat(view)]);
  /** Whether you want one. Only then does its start take you there: an old game can be looked at in peace. */
  let asked = false;
  let declined = false;

  /** @param {string} method */
  async function answer(method) {
    asked = false;
    const rematch = await asPlayer(method, `/games/${view.id}/rematch`);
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
    declined = !offered.length && (declined || asked);
    asked = yours && !game;
    refill(element, [offered, game, declined], () => {
      if (game) return [link("gold", `/g/${game}`, t("rematch.go"))];
      if (view.you === null) return [link("gold", "/watch", t("watch.title"))];
      if (yours)
        return [
          el("p", "waiting", t("bar.waiting", { name })),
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
