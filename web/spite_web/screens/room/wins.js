// The games that each has won, in large figures, over the match in play.

import { dotted } from "../../shell/frame.js";
import { meter } from "../../ui/controls.js";
import { avatar, el } from "../../ui/dom.js";
import { numberText, t } from "../../ui/words.js";
import { animalIn, fromYou, isYou, memberName, seasonName } from "../../widgets/members.js";

const MOST_ROWS = 4;

/** @param {Api.RoomView} room */
export function winsCard(room) {
  const { members, season, match_target: target } = room;
  const isPair = members.length === 2;
  const ranked = isPair ? fromYou(room) : [...members].sort((a, b) => b.wins - a.wins || b.points - a.points);
  const listed = ranked.slice(0, MOST_ROWS);
  // You take the last row, so that Deal stays in sight on a phone.
  const shown = listed.some(({ id }) => isYou(id)) ? listed : [...listed.slice(0, -1), fromYou(room)[0]];
  const rows = shown.map(({ points, ...member }) =>
    winsOf(room, member, meter(points / target), el("p", "record", t("book.of_points", { points, target }))),
  );
  const matches = isPair && shown.some((each) => each.matches) && shown.map((each) => numberText(each.matches));
  return el(
    "section",
    "panel paper match proud",
    el("div", "legend", el("h2", "", t("score.games")), season.number > 1 && el("span", "", seasonName(season))),
    el("div", isPair ? duoKind(shown) : "ranks", rows),
    el(
      "p",
      "running",
      dotted(t("score.match", { number: room.match }), matches && `${t("score.matches")} ${matches.join("–")}`),
    ),
  );
}

/** @param {Api.RoomView} room @param {Api.MemberId & {wins: number}} member @param {...Child} below */
export function winsOf(room, member, ...below) {
  const animal = animalIn(room, member.id);
  return el(
    "div",
    { class: `standing-of ${animal}`, key: member.id },
    el("p", "who", avatar(animal), el("span", "", memberName(member))),
    el("p", "points", el("b", "", numberText(member.wins))),
    below,
  );
}

/** Thousands need smaller figures. @param {{wins: number}[]} pair */
export const duoKind = (pair) => (pair.some(({ wins }) => wins >= 1000) ? "duo thousands" : "duo");
