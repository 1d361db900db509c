// Beside the table on a wide screen: the score and the move log. On a small one the menu has the log.

import { remember, settings } from "../platform/settings.js";
import { animalOf, cardsLeft, nearSeat, teams } from "../rules/seats.js";
import { link } from "../shell/frame.js";
import { inkOf, rankSign } from "../table/card.js";
import { placesOf, sentence, who } from "../table/narration.js";
import { avatar, button, el, fill, icon, refill } from "../ui/dom.js";
import { listOf, t } from "../ui/words.js";

/** The classes that give a seat's colour. @param {View} view @param {number} seat */
export const colour = (view, seat) => (seat === nearSeat(view) ? "near" : `far ${animalOf(view, seat)}`);

/** @param {View} view @param {number[]} team */
export const teamName = (view, team) => listOf(team.map((seat) => who(view, seat)));

/** How much of a pay-off pile has gone. @param {number} left @param {{payoff: number}} rules */
export function progress(left, { payoff }) {
  const bar = el("span", "progress");
  bar.style.setProperty("--done", `${100 - (100 * left) / payoff}%`);
  return bar;
}

/** They change when someone is erased. @param {View} view */
const namesIn = (view) => view.players.map((_, seat) => who(view, seat));

export class Sidebar {
  #score = el("div", "score");
  #log = new MoveLog();

  /** For whatever else the screen has to show there. */
  panels = el("div", "panels");

  /** @param {HTMLElement} menu @param {AbortSignal} signal @param {string} [title] */
  constructor(menu, signal, title) {
    const sound = button("plain", () => remember({ sound: !settings.sound }));
    const drawSound = () => {
      fill(sound, icon(settings.sound ? "sound" : "mute"), el("span", "unseen", t("setting.sound")));
      sound.setAttribute("aria-pressed", String(settings.sound));
    };
    drawSound();
    addEventListener("settings", drawSound, { signal });
    const lead = title ? el("h2", "", title) : link("plain", "/", icon("home"), t("home"));
    const top = el("div", "top", lead, sound, menu);
    this.element = el(
      "aside",
      "sidebar",
      top,
      this.#score,
      this.panels,
      el("h2", "", t("log.title")),
      this.#log.element,
    );
  }

  /** @param {View} view @param {Api.GameEvent[][]} log */
  draw(view, log) {
    const left = view.players.map(({ payoff }) => payoff.count);
    refill(this.#score, [left, view.turns, namesIn(view)], () => [
      el(
        "p",
        "quiet",
        el("b", "", t("score.turn", { turns: view.turns }), view.seeded && ` · ${t("house.seeded")}`),
        t("score.left"),
      ),
      ...teams(view).map((team) =>
        el(
          "p",
          `runner ${colour(view, team[0])}`,
          el("span", "faces-of", ...team.map((seat) => avatar(animalOf(view, seat)))),
          el("span", "name-of", teamName(view, team)),
          el("b", "", String(cardsLeft(view, team))),
          progress(cardsLeft(view, team), { payoff: team.length * view.rules.payoff }),
        ),
      ),
    ]);
    this.#log.draw(view, log);
  }
}

export class MoveLog {
  #list = el("ol");
  element = el("div", { class: "log", role: "group", tabindex: 0, "aria-label": t("log.title") }, this.#list);
  /** @type {Api.GameEvent[]} */
  #shown = [];
  /** What the rows on show were worded by. */
  #wording = "";

  /** @param {View} view @param {Api.GameEvent[][]} log */
  draw(view, log) {
    const events = log.flat().filter(({ type }) => type !== "draw");
    // The log mostly grows at its end, but after a reconnection its earlier part arrives late.
    const wording = String([settings.numbers, namesIn(view)]);
    const stands = this.#wording === wording && this.#shown.every((event, i) => event === events[i]);
    const kept = stands ? this.#shown.length : 0;
    this.#wording = wording;
    if (!kept) fill(this.#list);
    this.#list.append(...events.slice(kept).map((event) => row(event, view)));
    this.#shown = events;
  }
}

/** @param {Api.GameEvent} event @param {View} view */
function row(event, view) {
  if (!("card" in event)) return el("li", "quiet", sentence(event, view));
  const { card, seat, type, by } = event;
  const chip = el("span", `chip ${inkOf(card)}`, rankSign(card[0]));
  return el(
    "li",
    "",
    avatar(animalOf(view, seat)),
    el("b", colour(view, seat), who(view, seat)),
    " ",
    chip,
    " ",
    el("span", "", t(by ? `log.${by}_${type}` : `log.${type}`, placesOf(event))),
  );
}
