// The end of a game.

import { STANDARD_RULES } from "../../platform/settings.js";
import { animalOf, around, isLarge, others, winners } from "../../rules/seats.js";
import { link } from "../../shell/frame.js";
import { complain, taskButton } from "../../shell/navigation.js";
import { openDialog } from "../../shell/sheet.js";
import { findStranger, isTutorial, level, newGame, startGame } from "../../shell/starting.js";
import { resultText } from "../../table/narration.js";
import { art, avatar, button, el, icon, refill } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { chart } from "../../widgets/chart.js";
import { dailyOpens } from "../../widgets/figures.js";
import { dailyEnding } from "./daily.js";
import { phraseButtons } from "./presence.js";
import { isUnratedMeeting, showRating } from "./rating.js";
import { rematcher } from "./rematch.js";

/** @type {Api.SayFrame["phrase"][]} */
const LAST_WORDS = ["well_played", "good_game", "thanks"];

/** @typedef {import("./game.js").GameScreen} GameScreen */

/**
 * What a kind of game puts into the result: in its top corner, under the title, above the chart, and below it.
 * @typedef {{corner: HTMLElement, detail: HTMLElement, figures?: HTMLElement, main: HTMLElement, foot: HTMLElement}} Ending
 */

/** The dialog is kept, so that a rematch is followed while it is closed too. @type {WeakMap<GameScreen, HTMLDialogElement>} */
const dialogs = new WeakMap();

/** @param {GameScreen} screen */
export function openResult(screen) {
  const dialog = dialogs.get(screen) ?? keep(screen);
  if (dialog.open) return;
  document.body.append(dialog);
  dialog.showModal();
}

/** Builds the dialog, and builds it anew when someone in it is erased. @param {GameScreen} screen */
function keep(screen) {
  const life = new AbortController();
  const { signal } = life;
  const erased = () => String(screen.frame?.view.players.map(({ former }) => former));
  const [dialog, before] = [build(screen, signal), erased()];
  dialogs.set(screen, dialog);
  function renew() {
    if (erased() === before) return;
    life.abort();
    dialog.remove();
    const next = keep(screen);
    if (!dialog.open) next.close();
  }
  screen.changes.addEventListener("change", renew, { signal });
  screen.signal.addEventListener("abort", () => life.abort(), { signal });
  return dialog;
}

/** @param {GameScreen} screen @param {AbortSignal} signal */
function build(screen, signal) {
  const { view } = /** @type {Frame} */ (screen.frame);
  const { title } = resultText(view);
  const best = winners(view);
  const won = best.some((seat) => seat === view.you);
  const faces = around(view).flatMap((seat) =>
    !best.length || best.includes(seat) ? avatar(animalOf(view, seat)) : [],
  );
  const figure = el("div", "chart");
  const racer = view.daily && view.you !== null;
  const { corner, detail, figures, main, foot } = racer
    ? dailyEnding(view, signal)
    : ending(screen, view, signal, () => dialog.close());
  const inRoom = screen.parts.find((part) => part.ending)?.ending?.(view, signal);
  const ways = [
    inRoom?.way,
    view.you !== null &&
      !view.offline &&
      link("raised", `/g/${view.id}/replay#review`, icon("lens"), t("review.title")),
    !view.offline && link("raised", `/g/${view.id}/replay`, icon("play"), t("replay.title")),
    !(isTutorial(view) || inRoom) &&
      taskButton("raised", newGame, t(view.opponent === "cpu" ? "home.new_game" : "result.cpu")),
  ].filter(Boolean);

  const dialog = openDialog(
    inRoom ? "result in-room" : "result",
    title,
    el("div", "corners", inRoom?.back ?? link("plain", "/", icon("home"), t("home")), corner),
    el(
      "div",
      "outcome",
      el(
        "div",
        `winner ${won ? "crowned" : ""} ${isLarge(view) && faces.length > 1 ? "several" : ""}`,
        ...faces,
        won && art("crown"),
      ),
      el("h2", { tabindex: -1, autofocus: true }, title),
      detail,
      won && confetti(),
    ),
    inRoom?.lead,
    el("div", "panel paper", figures, figure),
    el(
      "div",
      "next",
      inRoom?.main ?? main,
      el("div", ways.length === 3 ? "pair three" : "pair", ...ways),
      !inRoom && foot,
    ),
  );

  const draw = () =>
    refill(figure, screen.log.flat().length, () => chart(view, screen.log.flat(), inRoom && { height: 72 }));
  screen.changes.addEventListener("change", draw, { signal });
  draw();
  return dialog;
}

/** @param {GameScreen} screen @param {View} view @param {AbortSignal} signal @param {() => void} close
 * @returns {Ending} */
function ending(screen, view, signal, close) {
  const rating = el("p", { class: "rated", "aria-live": "polite" });
  const mayBeRated = view.rated || (view.opponent === "cpu" && !(view.seeded || view.offline || isLarge(view)));
  if (mayBeRated && view.you !== null) showRating(view.id, rating, signal).catch(complain);
  else if (isUnratedMeeting(view) && !view.void) rating.append(t("rating.none"));
  const main = el("div", { class: "rematch", "aria-live": "polite" });
  const detail = el("div", "", el("p", "", resultText(view).reason), rating);
  if (isTutorial(view)) {
    detail.append(el("p", "", t("tutorial.next")));
    // The lesson has told of the standard game, whatever house rules this browser remembers.
    const standard = () => startGame({ opponent: "cpu", rules: STANDARD_RULES, level: level() });
    main.append(taskButton("gold", standard, t("tutorial.real")));
  } else if (view.void && view.opponent === "anyone" && view.you !== null) {
    main.append(taskButton("gold", findStranger, icon("people"), t("search.another")));
  } else if (view.offline) {
    const again = () =>
      startGame({ opponent: "cpu", rules: view.rules, level: /** @type {Level} */ (view.players[1].cpu) });
    main.append(taskButton("gold", again, icon("again"), t("rematch.title")));
  } else {
    const drawRematch = rematcher(screen, view, main);
    screen.changes.addEventListener("change", drawRematch, { signal });
    drawRematch();
  }
  const talks = view.you !== null && !view.void && others(view).some(({ cpu, former }) => !cpu && !former);
  const secret = dailyOpens(view);
  const unchecked = view.offline ? t("offline.uncounted") : secret && t("shuffle.opens", { when: secret });
  return {
    corner: button("plain", close, t("result.table")),
    detail,
    main: talks ? el("div", "stack", phraseButtons(screen.connection, LAST_WORDS), main) : main,
    foot: unchecked
      ? el("p", "quiet", unchecked)
      : link("plain quiet", `/g/${view.id}/replay#shuffle`, el("u", "", t("shuffle.title"))),
  };
}

/** Suits that burst from the winner, and come to rest on either side. */
function confetti() {
  const pieces = [-96, 118, -150, 152, -116, 102, -142, 146, -62, 70].map((x, i) => {
    const piece = art(`suit-${"SHDC"[Math.floor(i / 2 + i) % 4]}`);
    piece.style.setProperty("--x", `${x}px`);
    piece.style.setProperty("--y", `${[-22, -20, 0, 12, 24, 22, 48, 50, 4, -2][i]}px`);
    piece.style.setProperty("--turn", `${((i * 53) % 90) - 45}deg`);
    return piece;
  });
  return el("div", "confetti", ...pieces);
}
