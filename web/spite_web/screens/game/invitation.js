// A game with a free seat, as its host, a seated guest and a newcomer see it.

import { isLarge } from "../../rules/seats.js";
import { framed } from "../../shell/frame.js";
import { can, freeSeats } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { beforeDraw, taskButton } from "../../shell/tasks.js";
import { headline } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { gameLink } from "../../ui/share.js";
import { errorText, listOf, nameOf, t } from "../../ui/words.js";
import { deadEnd, noGame } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";
import { houseRulesOf } from "../../widgets/rulebook.js";
import { leaveButton, seating, takeSeat } from "../../widgets/seating.js";

/** @import { GameScreen } from "./game.js" */

/** Gives its view. @param {GameScreen} screen */
export function invitation(screen) {
  const { connection } = screen;
  // Whoever watches a game that is called off goes on to the one that has taken its place.
  beforeDraw(screen.signal, () => {
    const { next } = connection.rematch;
    if (next && freeSeats(screen.view)) go(`/g/${next}`, "replaceState");
  });

  return () => {
    const { view } = screen;
    const seated = view.you !== null;
    if (view.status === "over")
      return deadEnd(
        t("missing.game"),
        view.withdrawn && seated ? t(`withdrawn.${view.withdrawn}`) : errorText("withdrawn"),
      );
    if (view.opponent === "anyone") return noGame("not_invited");
    const title = titleOf(view);
    const about = el("p", "quiet", seated ? t("invite.how") : `${t("home.tagline")} ${t("home.free")}`);
    return framed(
      title,
      "narrow invitation",
      el("div", { "aria-live": "polite", key: "invitation" }, headline(title), about),
      can(view, "join") && taskButton("gold big", () => takeSeat(view.id), el("b", "", t("invite.join"))),
      seating(view, connection.presence?.host_away, gameLink(view.id)),
      houseRulesOf(view),
      el(
        "div",
        "foot",
        nameButton(),
        leaveButton(view, () => go("/")),
      ),
    );
  };
}

/** @param {View} view */
function titleOf(view) {
  const { players } = view;
  if (can(view, "join")) return t("invite.from", { name: nameOf(players.find(({ host }) => host) ?? players[0]) });
  const kept = players.flatMap(({ kept_for: name }) => (name ? nameOf({ name }) : []));
  if (kept.length) return t("room.waiting_for", { name: listOf(kept), count: kept.length });
  return isLarge(view) ? t("invite.more", { count: freeSeats(view) }) : t("invite.waiting");
}
