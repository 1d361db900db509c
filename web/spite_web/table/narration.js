// The game in words: for the bar, the screen reader and the result.

import { nearSeat, split } from "../rules/moves.js";
import { listOf, nameOf, t } from "../ui/words.js";
import { aRank, cardName, rankSign } from "./card.js";
import { centreLabel, payoffLabel, sideLabel } from "./piles.js";

/** @param {View} view */
export function turnText(view) {
  return view.turn === view.you ? t("turn.yours") : t("turn.theirs", { name: nameOf(view.players[view.turn]) });
}

/** Who won, and why. @param {View} view */
export function resultText({ result, you, players, void: isVoid }) {
  const { winner = null, reason } = result ?? {};
  if (winner === null)
    return { title: t("result.draw"), reason: t(reason === "stock" ? "result.ran_out" : "result.left") };
  const names = { winner: nameOf(players[winner]), loser: nameOf(players[1 - winner]) };
  const side = you === null ? "watched" : winner === you ? "won" : "lost";
  if (isVoid) {
    const ending = reason === "timeout" ? [] : [t(`reason.${reason}.${side}`, names)];
    return { title: t("result.void"), reason: [...ending, t("result.void_why")].join(" ") };
  }
  return { title: t(`outcome.${side}`, names), reason: t(`reason.${reason}.${side}`, names) };
}

/** A move's two places, in words and as a number. @param {Move} move */
export function placesOf({ from, to }) {
  const [kind, i] = split(from);
  return { source: t(`source.${kind}`, { pile: i + 1 }), pile: split(to)[1] + 1 };
}

/** One event as a whole sentence. @param {Api.GameEvent} event @param {View} view */
export function sentence(event, view) {
  if (event.type === "recycle") return t("told.recycle", { pile: event.pile + 1 });
  const name = nameOf(view.players[event.seat]);
  const details = "card" in event ? { card: cardName(event.card), ...placesOf(event) } : {};
  const count = event.type === "draw" ? event.count : 0;
  const deed = "by" in event ? event.by : event.type;
  return t(event.seat === view.you ? `you.${deed}` : `they.${deed}`, { name, count, ...details });
}

/** All that a change brought, in order, for someone who cannot see it. @param {View} before @param {View} view @param {Api.GameEvent[]} events */
export function news(before, view, events) {
  const lines = events.map((event) => sentence(event, view));
  for (const [seat, { payoff }] of view.players.entries()) {
    if (turnedUp(before, view, seat)) lines.push(payoffLabel(payoff));
  }
  if (events.some((event) => event.type === "draw" && event.seat === view.you)) lines.push(handText(view));
  if (view.result && !before.result) lines.push(Object.values(resultText(view)).join(" "));
  else if (view.turns !== before.turns) lines.push(turnText(view));
  return lines;
}

/** Whether a new pay-off card shows. @param {View} before @param {View} view @param {number} seat */
export function turnedUp(before, view, seat) {
  const [old, { top, count }] = [before.players[seat].payoff, view.players[seat].payoff];
  return top !== null && (count < old.count || (count === old.count && old.top === null));
}

/** The whole table, read out. @param {View} view */
export function tableText(view) {
  /** @param {number} seat */
  const piles = (seat) => {
    const player = view.players[seat];
    const whose = seat === view.you ? t("zone.your_piles") : t("zone.piles", { name: nameOf(player) });
    return [whose, payoffLabel(player.payoff), ...player.sides.map(sideLabel)];
  };
  return [
    view.result ? resultText(view).title : turnText(view),
    ...view.centre.map(centreLabel),
    ...(view.you === null ? [] : [handText(view)]),
    ...piles(nearSeat(view)),
    ...piles(1 - nearSeat(view)),
    t("pile.stock", { count: view.stock }),
  ].join(". ");
}

/**
 * What the other player has just done, from the longest wording to the shortest. Nothing once you have moved since.
 * @param {Api.GameEvent[]} events The game so far. @param {View} view @returns {string[]}
 */
export function story(events, view) {
  const moves = events.filter((event) => event.type !== "draw" && event.type !== "recycle");
  const last = moves[moves.length - 1];
  if (last && "by" in last) return [sentence(last, view), t("story.clock", { rank: rankSign(last.card[0]) })];
  if (!last || last.seat === view.you) return [];
  if (last.type === "undo") return [sentence(last, view)];
  const name = nameOf(view.players[last.seat]);

  if (last.type === "play") {
    const values = { name, rank: aRank(last.card[0]), ...placesOf(last) };
    return [sentence(last, view), t("story.play", values), t("story.play_short", values)];
  }

  /** @type {string[]} */
  let played = [];
  for (const move of moves.slice(0, -1)) {
    if (move.type === "play") played.push(rankSign(move.card[0]));
    else played = move.type === "undo" ? played.slice(0, -1) : [];
  }
  const count = played.length;
  const values = { name, rank: rankSign(last.card[0]), played: listOf(played), count };
  if (!count) return [t("story.discard", values)];
  return [t("story.turn", values), t("story.turn_counted", values), t("story.turn_short", values)];
}

/** @param {View} view */
const handText = (view) => `${t("zone.your_hand")}: ${listOf((view.players[nearSeat(view)].hand ?? []).map(cardName))}`;
