// Offering, declining and following a rematch.

import { asPlayer } from "../../connection/player.js";
import { hasLiveClock } from "../../connection/time.js";
import { around, isLarge, nearSeat } from "../../rules/seats.js";
import { can } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { beforeDraw, taskButton } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { el, icon } from "../../ui/dom.js";
import { namesOf, t } from "../../ui/words.js";

/** @import { GameScreen } from "./game.js" */

/** For a spectator. @param {string | undefined} next The players' next game. @param {HTMLElement} otherwise */
export const followLink = (next, otherwise) =>
  next ? link("gold", `/g/${next}`, icon("eye"), t("rematch.follow")) : otherwise;

/** Gives its view. @param {GameScreen} screen */
export function rematch(screen) {
  const { connection } = screen;
  /** Whether you want one. Only then does its start take you there: an old game can be looked at in peace. */
  let asked = false;
  let declined = false;
  let withdrawn = false;
  const offers = () => connection.rematch.offered.filter((seat) => !screen.view.players[seat].cpu);
  /** @param {number} seat */
  const isAway = (seat) => connection.presence?.online[seat] === false;

  /** @param {"POST" | "DELETE"} method */
  async function answer(method) {
    asked = false;
    const told = await asPlayer(`${method} /games/{id}/rematch`, { id: screen.view.id }).catch((error) => {
      if (error.code !== "withdrawn") throw error;
      withdrawn = true;
      return { offered: [], game: null };
    });
    if (!connection.rematch.game) connection.rematch = told;
    asked = method === "POST";
    declined = false;
  }

  beforeDraw(screen.signal, () => {
    const { game } = connection.rematch;
    if (game && asked) go(`/g/${game}`);
    // With a clock, your offer also lapses while your own line is down.
    declined = !offers().length && (declined || (asked && !isAway(nearSeat(screen.view))));
    asked = !game && offers().some((seat) => seat === screen.view.you);
  });

  return () => {
    const { view } = screen;
    const { game, next } = connection.rematch;
    const offered = offers();
    const people = around(view).filter((seat, i) => i > 0 && !view.players[seat].cpu);
    /** A larger table does not wait for those who have left it. */
    const awaited = people.filter((seat) => !(view.players[seat].former || view.players[seat].stand_in));
    if (!can(view, "rematch")) return followLink(next, link("gold", "/watch", t("watch.title")));
    if (game) return link("gold", `/g/${game}`, t("rematch.go"));
    if (withdrawn || (!isLarge(view) && people.length > awaited.length))
      return [el("p", "", t("rematch.erased")), link("gold", "/", t("home"))];
    /** @param {string} words */
    const refuse = (words) => taskButton("plain", () => answer("DELETE"), el("u", "", words));
    if (offered.some((seat) => seat === view.you)) {
      const lacking = awaited.filter((seat) => !offered.includes(seat));
      const away = lacking.filter(isAway);
      const waits = away.length
        ? el("p", "", t(hasLiveClock(view) ? "rematch.away_timed" : "rematch.away", namesOf(view, away)))
        : el("p", "waiting", t("bar.waiting", namesOf(view, lacking)));
      return [waits, refuse(t("rematch.cancel"))];
    }
    return [
      offered.length > 0 && el("p", "", t("rematch.offered", namesOf(view, offered))),
      declined &&
        el("p", "", t(isLarge(view) ? "rematch.someone_declined" : "rematch.declined", namesOf(view, awaited))),
      taskButton("gold", () => answer("POST"), icon("again"), t("rematch.title")),
      view.opponent === "anyone" && el("p", "quiet", t("rating.rematch")),
      offered.length > 0 && refuse(t("rematch.decline")),
    ];
  };
}
