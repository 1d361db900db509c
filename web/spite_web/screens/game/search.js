// Waiting for a stranger.

import { asPlayer } from "../../connection/api.js";
import { avatar, el, fill } from "../../dom.js";
import { t } from "../../words.js";
import { framed } from "../frame.js";
import { findStranger, newGame } from "../home/home.js";
import { complain, go, taskButton } from "../navigation.js";
import { deadEnd } from "../pages.js";
import { nameButton } from "../player/name.js";

const OFFER_CPU_AFTER = 20_000;

/** @param {import("./game.js").GameScreen} screen */
export function search(screen) {
  const { connection, signal } = screen;
  const here = location.pathname;
  let seen = /** @type {Frame} */ (screen.frame);
  const { rules, turn_seconds } = seen.view;
  /** The game that the server last gave for this search. */
  let asked = Promise.resolve(connection.id);
  let cancelled = false;

  /** Whoever began to wait while this socket was down is found only by asking again. */
  function askAgain() {
    const ask = async () => (await asPlayer("POST", "/games", { opponent: "anyone", rules, turn_seconds })).id;
    asked = asked.then((id) => (cancelled ? id : ask().catch(() => id)));
    asked.then((id) => {
      if (id !== connection.id && !cancelled && !signal.aborted) go(`/g/${id}`, "replaceState");
    });
  }

  /** Whether it was in time. If not, the game is on, and the page goes there. */
  async function withdraw() {
    cancelled = true;
    const id = await asked;
    try {
      await asPlayer("POST", `/games/${id}/withdraw`);
      return true;
    } catch (error) {
      if (/** @type {{code?: string}} */ (error).code !== "started") throw error;
      if (location.pathname !== `/g/${id}`) go(`/g/${id}`);
      return false;
    }
  }

  async function ended() {
    if ((await asked) !== connection.id || cancelled || signal.aborted) return;
    deadEnd(t("search.ended"), t("search.ended_why"), taskButton("gold", findStranger, t("search.again")));
  }
  if (seen.view.status === "over") return ended();

  const status = el("p", { class: "waiting", role: "status" });
  const offer = el("div", { class: "offer", "aria-live": "polite" });
  framed(
    t("search.title"),
    "narrow",
    el("div", "duel searching", avatar("mouse"), avatar("cat")),
    el("h1", "", t("search.title")),
    el("p", "quiet", t("search.terms")),
    status,
    offer,
    taskButton("raised", async () => (await withdraw()) && go("/", "replaceState"), t("search.cancel")),
    el("div", "foot", nameButton()),
  );
  const playCpu = async () => (await withdraw()) && newGame("cpu");
  const timer = setTimeout(
    () => fill(offer, el("p", "", t("search.nobody")), taskButton("gold", playCpu, t("search.cpu"))),
    OFFER_CPU_AFTER,
  );

  askAgain();
  screen.keepDrawn(status, (view) => {
    const words = t(connection.lost ? "game.reconnecting" : "search.waiting");
    if (status.textContent !== words) fill(status, words);
    if (!screen.frame || screen.frame === seen || view.players[1].name !== null) return;
    seen = screen.frame;
    if (view.status === "over") ended();
    else askAgain();
  });
  signal.addEventListener("abort", async () => {
    clearTimeout(timer);
    // Someone who has wandered off to another screen must not be paired, and lose on time.
    const left = location.pathname !== here && screen.frame?.view.status === "waiting";
    if (left && !cancelled && (await asked) === connection.id) withdraw().catch(complain);
  });
}
