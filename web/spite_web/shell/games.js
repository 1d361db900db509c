// What can be done in a game, and how it and its players are told in a list.

import { isSlow } from "../connection/time.js";
import { isYourTurn, teams } from "../rules/seats.js";
import { el } from "../ui/dom.js";
import { dateText, listOf, momentText, nameOf, t } from "../ui/words.js";

/** The server decides, and the page only asks. @template {string} Ability
 * @param {{can?: Ability[]}} subject A game or a room. @param {NoInfer<Ability>} ability */
export const can = (subject, ability) => Boolean(subject.can?.includes(ability));

/** When a daily game closes, or a slow game's turn ends. @param {Api.Summary} game */
export function deadlineLine(game) {
  const text = deadlineText(game);
  return text && el("span", "quiet due", text);
}

/** @param {Api.Summary} game */
function deadlineText(game) {
  if (game.closes_at) return t("daily.deadline", { when: momentText(game.closes_at) });
  if (!game.deadline || !isSlow(game)) return undefined;
  return t(isYourTurn(game) ? "home.deadline" : "home.their_deadline", { when: momentText(game.deadline) });
}

/** Each team's pay-off cards. @param {Api.Summary} game */
export const cardsToGo = (game) =>
  teams(game).map((team) => team.reduce((sum, seat) => sum + game.players[seat].payoff_left, 0));

/** @param {{players: Named[]}} game */
export const freeSeats = ({ players }) => players.filter(({ name }) => name === null).length;

/** Players in a list, in which several CPUs are counted and not named. @param {Named[]} players */
export function namesText(players) {
  const count = players.filter(({ cpu }) => cpu).length;
  const named = players.filter(({ cpu }) => !cpu || count === 1).map(fullName);
  return listOf(count > 1 ? [...named, t("cpus", { count })] : named);
}

/** Whom you play with. @param {Named[]} players In turn order after you. @param {boolean} [partners] */
export function othersText(players, partners) {
  if (!partners) return namesText(players);
  const partner = players[(players.length - 1) / 2];
  const rivals = players.filter((_, i) => i !== (players.length - 1) / 2);
  return t("team.company", { partner: fullName(partner), others: namesText(rivals) });
}

/** @param {string} date */
export const dailyName = (date) => t("daily.of", { date: dateText(date).replaceAll(" ", "\u00a0") });

/** @param {Named} named */
export const fullName = (named) => nameOf({ ...named, by_level: true, number: 0 });

/** @param {string} id */
export const isOnShow = (id) => location.pathname.replace(/\/$/, "") === `/g/${id}`;
