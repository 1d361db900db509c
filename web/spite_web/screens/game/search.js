// The screen that waits for a stranger.

import { news } from "../../connection/news.js";
import { framed } from "../../shell/frame.js";
import { every, go, taskButton } from "../../shell/navigation.js";
import { ledToGame, SECONDS_TO_ANSWER, searchOf } from "../../shell/searching.js";
import { findStranger, newGame } from "../../shell/starting.js";
import { avatar, el, refill } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";

/** @param {string} [why] */
const ended = (why) =>
  deadEnd(t("search.ended"), why ?? t("search.ended_why"), taskButton("gold", findStranger, t("search.again")));

/** @param {import("./game.js").GameScreen} screen */
export function search(screen) {
  const { connection, signal } = screen;
  const { view } = /** @type {Frame} */ (screen.frame);
  /** The server also ends a search in order to seat its player elsewhere. @param {string} [why] */
  async function over(why) {
    const seated = await ledToGame(view.id);
    if (location.pathname !== `/g/${view.id}`) return;
    if (seated)
      go("/", "replaceState"); // they have come back here from that game
    else ended(why);
  }
  if (view.status === "over") return over();
  const searching = searchOf(view.id);

  let leaving = false;
  async function cancel() {
    leaving = true;
    const inTime = await searching.withdraw().finally(() => {
      leaving = false;
    });
    if (inTime) await go("/", "replaceState");
  }

  const status = el("p", { class: "waiting", role: "status" });
  const offer = el(
    "div",
    "offer",
    taskButton("gold", playTheCpu, t("search.cpu")),
    el("p", "quiet", t("search.will_ask")),
  );
  framed(
    t("search.title"),
    "narrow",
    el("div", "duel searching", avatar("mouse"), avatar("cat")),
    el("h1", "", t("search.title")),
    el("p", "quiet", t("search.terms")),
    status,
    offer,
    taskButton("raised", cancel, t("search.cancel")),
    el("div", "foot", nameButton()),
  );

  // Anyone else who waits is standing by, or you would have been paired.
  let someoneWasAsked = false;
  /** Someone who closes the question stands by still, and has said no. */
  let answerBy = 0;
  function drawStatus() {
    someoneWasAsked ||= news.waiting > 0;
    answerBy = news.waiting ? answerBy || performance.now() + SECONDS_TO_ANSWER * 1000 : 0;
    const asking = performance.now() < answerBy;
    const state = asking ? "search.asking" : someoneWasAsked ? "search.declined" : "search.waiting";
    const words = t(connection.lost ? "game.reconnecting" : state);
    refill(status, words, () => [words]);
  }
  addEventListener("news", drawStatus, { signal });
  every(1000, signal, drawStatus);
  screen.keepDrawn(status, (now) => {
    drawStatus();
    if (now.status === "over" && !leaving) over(searching.ended);
  });
}

/** Whoever comes back from one such game, to look again, wants that one. */
function playTheCpu() {
  const open = news.games.find(({ opponent, daily }) => opponent === "cpu" && !daily);
  return open ? go(`/g/${open.id}`) : newGame();
}
