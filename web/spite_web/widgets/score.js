// A room's running score: in the room, and at the head of a result.

import { calm } from "../table/motion.js";
import { meter } from "../ui/controls.js";
import { avatar, el } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { t } from "../ui/words.js";
import { animalIn, fromYou, isYou, memberName, seatsOf } from "./members.js";

const MOST_ROWS = 6;
const COUNTS_UP_IN = 600;

/**
 * @param {Api.RoomView} room
 * @param {{heading: string, scored: Api.ScoredView, why: string, counted: number}} [result] The game that has just changed it,
 * and the share of its points that has been counted up.
 */
export function scoreCard(room, result) {
  /** @param {Api.MemberView} member */
  const seatOf = ({ id }) => result?.scored.players.find(({ player }) => player === id);
  /** A won match has set everyone back to 0 already. @param {Api.MemberView} member */
  const pointsOf = (member) => seatOf(member)?.total ?? member.points;

  /** @param {Api.MemberView} member */
  function standing(member) {
    const gain = (seatOf(member)?.won && result?.scored.points) || 0;
    const points = Math.round(pointsOf(member) - gain * (1 - (result?.counted ?? 1)));
    const animal = animalIn(room, member.id, result && seatsOf(result.scored));
    return el(
      "div",
      { class: `standing-of ${animal}`, key: member.id },
      el("p", "who", avatar(animal), el("span", "", memberName(member))),
      el("p", "points", el("b", "", String(points)), gain > 0 && el("span", "gain", `+${gain}`)),
      meter(points / room.match_target),
      !isPair && el("p", "record", t("score.record", { matches: member.matches, wins: member.wins })),
    );
  }

  const isPair = room.members.length === 2;
  const ranked = isPair ? fromYou(room) : [...room.members].sort((a, b) => pointsOf(b) - pointsOf(a));
  /** @param {Api.MemberView} member @param {number} place */
  const matters = (member, place) => (result ? seatOf(member) || (place === 0 && member.points) : place < MOST_ROWS);
  const shown = ranked.filter((member, place) => matters(member, place) || isYou(member.id));
  /** @param {"matches" | "wins"} count @param {string} label */
  const tally = (count, label) => el("p", "", el("b", "", shown.map((each) => each[count]).join("–")), label);
  return el(
    "section",
    "panel paper match",
    el(
      "div",
      "legend",
      el("h2", "", result?.heading ?? t("score.match", { number: room.match })),
      el("span", "", t("score.first_to", { points: room.match_target })),
    ),
    el("div", isPair ? "duo" : "ranks", ...shown.map(standing)),
    result?.why && el("p", "why", result.why),
    isPair && el("div", "all-time", tally("matches", t("score.matches")), tally("wins", t("score.games"))),
  );
}

/** @param {(share: number) => void} count Is told the share that has been counted, frame by frame. */
export function countUp(count) {
  const began = performance.now();
  (function step() {
    const share = calm() ? 1 : Math.min(1, (performance.now() - began) / COUNTS_UP_IN);
    count(share);
    redraw();
    if (share < 1) requestAnimationFrame(step);
  })();
}
