// What every screen but the table has around it, and the lists of games.

import { player } from "../connection/player.js";
import { isSlow } from "../connection/time.js";
import { lazy } from "../platform/loading.js";
import { hasPartners, isLarge, isYourTurn, others, teams } from "../rules/seats.js";
import { avatar, el, icon, refill } from "../ui/dom.js";
import { dateText, listOf, momentText, nameOf, t } from "../ui/words.js";
import { present, setTitle, taskButton } from "./navigation.js";

/** @param {string} kind @param {string} href @param {...Child} children */
export const link = (kind, href, ...children) => el("a", { class: kind, href }, ...children);

/** Shows a screen under the page's header. @param {string | undefined} title @param {string} kind @param {...Child} content */
export function framed(title, kind, ...content) {
  setTitle(title);
  const logo = link("logo", "/", avatar("cat"), avatar("mouse"), el("span", "", t("name")));
  const nav = el(
    "nav",
    "",
    link("plain", "/rules", icon("help"), t("rules.title")),
    languageButton("plain"),
    ownLink(),
  );
  const frame = el("div", `frame ${kind}`, el("header", "", logo, nav), el("main", "", ...content));
  frame.classList.toggle("duel-page", Boolean(frame.querySelector(".duel")));
  present(frame);
}

/** The way to one's own page. */
export const ownLink = () =>
  link(
    "plain own-link",
    "/me",
    avatar("mouse"),
    nameLabel(() => [player ? nameOf(player) : t("me.page")]),
  );

/** A label that follows the player's name for as long as it is on the page. @param {() => Child[]} words */
export function nameLabel(words) {
  const label = el("span");
  const draw = () => refill(label, player ?? null, words);
  const again = () => (label.isConnected ? draw() : removeEventListener("news", again));
  addEventListener("news", again);
  draw();
  return label;
}

/** @param {string} kind */
export const languageButton = (kind) =>
  taskButton(kind, async () => (await lazy("shell/languages.js")).openLanguages(), icon("globe"), t("language"));

/** @param {string} heading @param {...Child} content */
export const panel = (heading, ...content) => el("section", "panel", el("h2", "", heading), ...content);

/** @param {Api.Summary[]} games @param {(game: Api.Summary) => Child[]} row */
export const gameList = (games, row) =>
  el("ul", "games", ...games.map((game) => el("li", "", link("", `/g/${game.id}`, ...row(game), icon("next")))));

/** @param {Api.Summary} game */
export function ownGameRow(game) {
  if (game.status === "waiting" && game.opponent === "anyone")
    return [el("span", "avatar", icon("people")), lines(t("home.stranger"), t("search.title"))];
  if (game.status === "waiting") {
    const seats = { taken: game.players.filter(({ name }) => name !== null).length, seats: game.players.length };
    const title = game.players[Number(game.you)].host ? t("invite.row") : t("invite.guest_row");
    return [
      el("span", "avatar", icon("link")),
      lines(title, t(isLarge(game) ? "invite.taken" : "invite.waiting", seats)),
    ];
  }
  const company = companyText(others(game), hasPartners(game));
  if (game.rematch_offered) {
    const wish = t(isLarge(game) ? "home.rematch_offered" : "home.rematch");
    return [avatar("cat"), lines(company, wish), el("span", "badge", t("rematch.title"))];
  }
  const yours = isYourTurn(game);
  return [
    avatar("cat"),
    lines(game.daily ? dailyName(game.daily) : company, t("home.to_go", { count: cardsToGo(game)[0] })),
    el("span", yours ? "badge" : "quiet", t(yours ? "turn.yours" : "home.their_turn")),
    deadlineLine(game),
  ];
}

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

/** Players in a list, in which several CPUs are counted and not named. @param {Named[]} players */
export function namesText(players) {
  const count = players.filter(({ cpu }) => cpu).length;
  const named = players.filter(({ cpu }) => !cpu || count === 1).map(fullName);
  return listOf(count > 1 ? [...named, t("cpus", { count })] : named);
}

/** Whom you play with. @param {Named[]} company In turn order after you. @param {boolean} [partners] */
export function companyText(company, partners) {
  if (!partners) return namesText(company);
  return t("team.company", { partner: fullName(company[1]), others: namesText([company[0], company[2]]) });
}

/** @param {string} date */
export const dailyName = (date) => t("daily.of", { date: dateText(date).replaceAll(" ", "\u00a0") });

/** @param {Named} named */
export const fullName = (named) => nameOf({ ...named, by_level: true, number: 0 });

/** @param {string} first @param {Child} second */
export const lines = (first, second) => el("span", "lines", el("b", "", first), el("span", "quiet", second));

/** A row of radio buttons. @param {string} label @param {[string, Child][]} options Values and their words.
 * @param {string} chosen @param {(value: string) => void} choose */
export function segments(label, options, chosen, choose) {
  const buttons = options.map(([value, words]) => {
    const input = el("input", {
      type: "radio",
      name: label,
      value,
      checked: value === chosen,
      onchange: () => choose(value),
    });
    return el("label", "", input, el("span", "", icon("tick"), words));
  });
  return el("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...buttons);
}
