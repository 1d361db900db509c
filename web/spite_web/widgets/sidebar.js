// Beside the table on a wide screen: the score and the move log. On a small one the menu has the log.

import { remember, settings } from "../platform/settings.js";
import { isWild, nearSeat } from "../rules/moves.js";
import { link } from "../shell/frame.js";
import { rankSign } from "../table/card.js";
import { placesOf, sentence } from "../table/narration.js";
import { button, el, fill, icon, refill } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";

/** @param {View} view @param {number} seat */
export const who = (view, seat) => (seat === view.you ? t("you") : nameOf(view.players[seat]));

/** @param {View} view @param {number} seat */
const colour = (view, seat) => (seat === nearSeat(view) ? "near" : "far");

/** How much of a pay-off pile has gone. @param {number} left @param {Rules} rules */
export function progress(left, { payoff }) {
  const bar = el("span", "progress");
  bar.style.setProperty("--done", `${100 - (100 * left) / payoff}%`);
  return bar;
}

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
    refill(this.#score, [left, view.turns], () => [
      el(
        "p",
        "quiet",
        el("b", "", t("score.turn", { turns: view.turns }), view.seeded && ` · ${t("house.seeded")}`),
        t("score.left"),
      ),
      ...[nearSeat(view), 1 - nearSeat(view)].map((seat) => {
        return el(
          "p",
          `runner ${colour(view, seat)}`,
          el("span", "", who(view, seat)),
          el("b", "", String(left[seat])),
          progress(left[seat], view.rules),
        );
      }),
    ]);
    this.#log.draw(view, log);
  }
}

export class MoveLog {
  #list = el("ol");
  element = el("div", { class: "log", role: "group", tabindex: 0, "aria-label": t("log.title") }, this.#list);
  /** @type {Api.GameEvent[]} */
  #shown = [];

  /** @param {View} view @param {Api.GameEvent[][]} log */
  draw(view, log) {
    const events = log.flat().filter(({ type }) => type !== "draw");
    // The log mostly grows at its end, but after a reconnection its earlier part arrives late.
    const kept = this.#shown.every((event, i) => event === events[i]) ? this.#shown.length : 0;
    if (!kept) fill(this.#list);
    this.#list.append(...events.slice(kept).map((event) => row(event, view)));
    this.#shown = events;
  }
}

/** @param {Api.GameEvent} event @param {View} view */
function row(event, view) {
  if (!("card" in event)) return el("li", "quiet", sentence(event, view));
  const { card, seat, type, by } = event;
  const kind = isWild(card) ? "wild" : "HD".includes(card[1]) ? "red" : "black";
  const chip = el("span", `chip ${kind}`, rankSign(card[0]));
  return el(
    "li",
    "",
    el("b", colour(view, seat), who(view, seat)),
    " ",
    chip,
    " ",
    el("span", "", t(`log.${by ?? type}`, placesOf(event))),
  );
}
