// A game with a free seat, as its host and as a guest see it.

import { asPlayer } from "../../connection/player.js";
import { framed } from "../../shell/frame.js";
import { go, taskButton } from "../../shell/navigation.js";
import { avatar, el } from "../../ui/dom.js";
import { gameLinkBox } from "../../ui/share.js";
import { nameOf, t } from "../../ui/words.js";
import { noGame } from "../../widgets/missing.js";
import { nameButton } from "../../widgets/name.js";
import { houseRulesOf } from "../../widgets/rulebook.js";

/** @param {View} view */
export function invitation(view) {
  if (view.status === "over") noGame("withdrawn");
  else if (view.opponent === "anyone") noGame("not_invited");
  else if (view.you === null) guest(view);
  else host(view);
}

/** @param {View} view */
function host(view) {
  const withdraw = () => asPlayer("POST /games/{id}/withdraw", { id: view.id }).then(() => go("/"));
  framed(
    t("invite.waiting"),
    "narrow",
    el("h1", "", t("invite.title")),
    el("p", "", t("invite.how")),
    el("div", "panel", gameLinkBox(view.id)),
    el("p", "waiting", t("invite.waiting")),
    houseRulesOf(view),
    el("div", "foot", nameButton(), taskButton("plain", withdraw, t("invite.withdraw"))),
  );
}

/** @param {View} view */
function guest(view) {
  const join = () => asPlayer("POST /games/{id}/join", { id: view.id });
  const title = t("invite.from", { name: nameOf(view.players[0]) });
  framed(
    title,
    "narrow",
    el("div", "duel", avatar("cat"), avatar("mouse")),
    el("h1", "", title),
    el("p", "quiet", t("home.tagline"), el("br"), t("home.free")),
    houseRulesOf(view),
    taskButton("gold big", join, el("b", "", t("invite.join"))),
    el("div", "foot", nameButton()),
  );
}
