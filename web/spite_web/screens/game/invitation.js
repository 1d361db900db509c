// A game with a free seat, as its host, a seated guest and a newcomer see it.

import { asPlayer } from "../../connection/player.js";
import { isLarge } from "../../rules/seats.js";
import { framed } from "../../shell/frame.js";
import { go, setTitle, taskButton } from "../../shell/navigation.js";
import { el, refill } from "../../ui/dom.js";
import { gameLink } from "../../ui/share.js";
import { errorText, listOf, nameOf, t } from "../../ui/words.js";
import { deadEnd, noGame } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";
import { houseRulesOf } from "../../widgets/rulebook.js";
import { isHost, seating, takeSeat } from "../../widgets/seating.js";

/** @param {import("./game.js").GameScreen} screen */
export function invitation(screen) {
  const { view } = /** @type {Frame} */ (screen.frame);
  const { id } = view;
  if (view.status === "over") return withdrawn(screen);
  if (view.opponent === "anyone") return noGame("not_invited");

  const title = el("h1", { "aria-live": "polite" });
  const about = el("p", "quiet");
  const join = taskButton("gold big", () => takeSeat(id), el("b", "", t("invite.join")));
  const seats = seating(gameLink(id));
  const withdraw = () => asPlayer("POST /games/{id}/withdraw", { id }).then(() => go("/"));
  const leave = taskButton("plain", withdraw);
  screen.keepDrawn(title, (now) => {
    // The table is about to take over.
    if (now.status !== "waiting") return;
    const seated = now.you !== null;
    const words = titleOf(now);
    setTitle(words);
    refill(title, words, () => [words]);
    refill(about, seated, () => [seated ? t("invite.how") : `${t("home.tagline")} ${t("home.free")}`]);
    refill(leave, isHost(now), () => [t(isHost(now) ? "invite.withdraw" : "invite.leave")]);
    if (seated && document.activeElement === join) title.focus();
    join.hidden = seated || !mayJoin(now);
    leave.hidden = !seated;
    seats.show(now, { hostAway: screen.connection.presence?.host_away });
  });
  const foot = el("div", "foot", nameButton(), leave);
  framed(
    titleOf(view),
    "narrow invitation",
    el("div", "", title, about),
    join,
    seats.element,
    houseRulesOf(view),
    foot,
  );
}

/** Whoever watches goes on to the game that has taken its place. @param {import("./game.js").GameScreen} screen */
function withdrawn(screen) {
  const { view } = /** @type {Frame} */ (screen.frame);
  deadEnd(
    t("missing.game"),
    view.withdrawn && view.you !== null ? t(`withdrawn.${view.withdrawn}`) : errorText("withdrawn"),
  );
  screen.keepDrawn(/** @type {HTMLElement} */ (document.querySelector("h1")), () => {
    const { next } = screen.connection.rematch;
    if (next && location.pathname === `/g/${view.id}`) go(`/g/${next}`, "replaceState");
  });
}

/** @param {View} view */
const mayJoin = ({ players }) => players.some(({ name, kept_for: kept }) => name === null && !kept);

/** @param {View} view */
function titleOf(view) {
  const { players, you } = view;
  if (you === null && mayJoin(view))
    return t("invite.from", { name: nameOf(players.find(({ host }) => host) ?? players[0]) });
  const kept = players.flatMap(({ kept_for: name }) => (name ? nameOf({ name }) : []));
  if (kept.length) return t("room.waiting_for", { name: listOf(kept), count: kept.length });
  return isLarge(view)
    ? t("invite.more", { count: players.filter(({ name }) => name === null).length })
    : t("invite.waiting");
}
