// The game in words: for the bar, the screen reader and the result.

import { isDiscard, split } from "../rules/moves.js";
import {
  around,
  cardsLeft,
  headStartOf,
  isLarge,
  isYourTurn,
  nearSeat,
  ownEntry,
  teams,
  winners,
} from "../rules/seats.js";
import { listOf, nameOf, namesOf, t } from "../ui/words.js";
import { cardName, cardTerm, rankSign, rankTerm } from "./card.js";
import { centreLabel, payoffLabel, sideLabel } from "./piles.js";

/** @param {View} view @param {number} seat */
export const who = (view, seat) => (seat === view.you ? t("you") : nameOf(view.players[seat]));

/** @param {View} view @param {number} seat */
const standInName = (view, seat) =>
  seat === view.you ? t("stand_in.for_you") : t("stand_in.for", { name: nameOf(view.players[seat]) });

/** Who made a move: a stand-in's is not put down to the player. @param {Api.GameEvent & {seat: number}} event @param {View} view */
const maker = (event, view) =>
  "by" in event && event.by === "stand_in" ? standInName(view, event.seat) : nameOf(view.players[event.seat]);

/** @param {View} view */
export function turnText(view) {
  if (isYourTurn(view)) return t("turn.yours");
  return view.turn === view.you ? t("stand_in.yours") : t("turn.theirs", { name: nameOf(view.players[view.turn]) });
}

/** Who was dealt fewer pay-off cards, if anyone was. @param {View} view */
export function headStartText(view) {
  const given = around(view).flatMap((seat) => {
    const count = headStartOf(view.rules, seat);
    return count ? t("head_start.of", { name: who(view, seat), count }) : [];
  });
  return given.length ? t("head_start.given", { list: given.join(", ") }) : undefined;
}

/** Who won, and why. @param {View} view */
export function resultText(view) {
  const { result, you, players } = view;
  const { winner = null, reason } = result ?? {};
  const { forfeited } = ownEntry(view) ?? {};
  if (forfeited) return { title: t("stand_in.lost"), reason: t(`reason.${forfeited}.lost`) };
  if (winner === null) {
    if (reason === "payoff") return { title: t("result.draw"), reason: t("result.outlasted") };
    if (reason === "stock") return { title: t("result.draw"), reason: t("result.ran_out") };
    if (reason === "time") return { title: t("result.draw"), reason: t("result.level") };
    return { title: t(isLarge(view) || view.void ? "result.nobody" : "result.draw"), reason: t("result.left") };
  }
  const won = view.void ? [winner] : winners(view);
  const { name, count } = namesOf(view, won);
  const names = { winner: name, count, loser: nameOf(players[around(view, winner)[1]]) };
  const side = you === null ? "watched" : won.includes(you) ? "won" : "lost";
  const why = t(`reason.${reason}.${side}`, names);
  if (view.void)
    return {
      title: t("result.void"),
      reason: [...(reason === "timeout" ? [] : [why]), t("result.void_why")].join(" "),
    };

  const title = t(`outcome.${side}`, names);
  const team = teams(view).find((seats) => seats.includes(winner)) ?? [];
  if (reason === "payoff" && cardsLeft(view, team)) return { title, reason: t("result.outlasted") };
  return { title, reason: team.length > 1 ? t(`team.${reason}.${side === "won" ? "ours" : "theirs"}`) : why };
}

/** Where a card lies, as a text's values: the kind of place, and a side pile's number. @param {Place} from */
export function sourceOf(from) {
  const [source, i] = split(from);
  return { source, from: i + 1 };
}

/** A move's two places, as a text's values. @param {Move} move */
export const placesOf = ({ from, to }) => ({ ...sourceOf(from), pile: split(to)[1] + 1 });

/** A move that is pointed out, for someone who cannot see that. @param {Move} move @param {Card} card */
export const hintText = (move, card) =>
  t(isDiscard(move) ? "told.hint_discard" : "told.hint_play", { card: cardTerm(card), ...placesOf(move) });

/** One event as a whole sentence. @param {Api.GameEvent} event @param {View} view */
export function sentence(event, view) {
  if (event.type === "recycle") return t("told.recycle", { pile: event.pile + 1 });
  const details = "card" in event ? { card: cardTerm(event.card), ...placesOf(event) } : {};
  const count = event.type === "draw" ? event.count : 0;
  const by = "by" in event && event.by;
  const kind = by === "clock" ? `clock_${event.type}` : event.type;
  const own = event.seat === view.you && by !== "stand_in";
  return t(own ? `you.${kind}` : `they.${kind}`, { name: maker(event, view), count, ...details });
}

/** Who has just left their seat to the stand-in, or taken it back. @param {View} before @param {View} view */
export function comingsAndGoings(before, view) {
  if (view.result) return [];
  return view.players.flatMap((player, seat) => {
    const was = before.players[seat];
    if (player.stand_in === was.stand_in && player.forfeited === was.forfeited) return [];
    if (seat === view.you) return [t(player.stand_in ? "stand_in.yours" : "stand_in.you_are_back")];
    const change = player.forfeited ? "left" : player.stand_in ? "away" : "back";
    return [t(`stand_in.${change}`, { name: nameOf(player) })];
  });
}

/** All that a change brought, in order, for someone who cannot see it. @param {View} before @param {View} view @param {Api.GameEvent[]} events */
export function news(before, view, events) {
  // The move that ends a puzzle, or a turn at a shared device, is still the hearer's own.
  const asMover = { ...view, you: view.you ?? before.you };
  const lines = [...comingsAndGoings(before, view), ...events.map((event) => sentence(event, asMover))];
  for (const [seat, { payoff }] of view.players.entries()) {
    if (turnedUp(before, view, seat)) lines.push(payoffLabel(payoff));
  }
  const drew = events.some((event) => event.type === "draw" && event.seat === view.you);
  if (drew || (before.you === null && view.you !== null)) lines.push(handText(view));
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
    const partner = seat === teams(view)[0][1] && view.you !== null;
    const notes = [...(partner ? [t("seat.partner")] : []), ...(player.stand_in ? [t("seat.stand_in")] : [])];
    return [whose, ...notes, payoffLabel(player.payoff), ...player.sides.map(sideLabel)];
  };
  return [
    view.result ? resultText(view).title : turnText(view),
    ...view.centre.map(centreLabel),
    ...(view.you === null ? [] : [handText(view)]),
    ...around(view).flatMap(piles),
    t("pile.stock", { count: view.stock }),
  ].join(". ");
}

/**
 * What another player has just done, from the longest wording to the shortest. Nothing once you have moved since.
 * @param {Api.GameEvent[]} events The game so far. @param {View} view @returns {string[]}
 */
export function story(events, view) {
  const moves = events.filter((event) => event.type !== "draw" && event.type !== "recycle");
  const last = moves[moves.length - 1];
  if (!last) return [];
  if (last.type === "undo") return last.seat === view.you ? [] : [sentence(last, view)];
  if (last.by === "clock")
    return [sentence(last, view), t(`story.clock_${last.type}`, { rank: rankSign(last.card[0]) })];
  if (last.seat === view.you && !last.by) return [];
  const name = maker(last, view);

  if (last.type === "play") {
    const values = { name, rank: rankTerm(last.card[0]), ...placesOf(last) };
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
const handText = (view) => t("told.hand", { cards: listOf((view.players[nearSeat(view)].hand ?? []).map(cardName)) });
