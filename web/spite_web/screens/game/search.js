// The screen that waits for a stranger. While it is on show, the server pairs you without asking.

import { news } from "../../connection/news.js";
import { framed } from "../../shell/frame.js";
import { go } from "../../shell/navigation.js";
import { cancelSearch } from "../../shell/searching.js";
import { findStranger, newGame } from "../../shell/starting.js";
import { beforeDraw, taskButton } from "../../shell/tasks.js";
import { headline } from "../../ui/controls.js";
import { avatar, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";

/** @import { GameScreen } from "./game.js" */

/** Gives its view. @param {GameScreen} screen */
export function search(screen) {
  const { connection, signal } = screen;
  const { id, status } = screen.view;
  const own = () => (news.search?.id === id ? news.search : undefined);
  let leaving = false;
  let someoneWasAsked = false;

  beforeDraw(signal, () => {
    someoneWasAsked ||= own()?.state === "asking";
    if (screen.view.withdrawn !== "paired") return;
    // If it was over already, they have come back here from the game that it led to.
    const { next } = connection.rematch;
    if (status === "over") go("/", "replaceState");
    else if (next) go(`/g/${next}`, "replaceState");
  });

  async function cancel() {
    leaving = true;
    const inTime = await cancelSearch(id).finally(() => (leaving = false));
    leaving = inTime;
    if (inTime) await go("/", "replaceState");
  }

  return () => {
    const { view } = screen;
    if (view.status === "over" && view.withdrawn !== "paired" && !leaving) {
      const why = t(view.withdrawn === "unanswered" ? "search.unanswered" : "search.ended_why");
      return deadEnd(t("search.ended"), why, taskButton("gold", findStranger, t("search.again")));
    }
    const state = own()?.state === "asking" ? "search.asking" : someoneWasAsked ? "search.declined" : "search.waiting";
    return framed(
      t("search.title"),
      "narrow duel-page",
      el("div", "duel searching", avatar("mouse"), avatar("cat")),
      headline(t("search.title")),
      el("p", "quiet", t("search.terms")),
      el("p", { class: "waiting", role: "status" }, t(connection.lost || news.lost ? "game.reconnecting" : state)),
      el("div", "stack", taskButton("gold", playTheCpu, t("search.cpu")), el("p", "quiet", t("search.will_ask"))),
      taskButton("raised", cancel, t("search.cancel")),
      el("div", "foot", nameButton()),
    );
  };
}

/** Whoever comes back from one such game, to look again, wants that one. */
function playTheCpu() {
  const open = news.games.find(({ opponent, daily }) => opponent === "cpu" && !daily);
  return open ? go(`/g/${open.id}`) : newGame();
}
