// The end of a game.

import { animalOf, around, isLarge, others, peopleAt, winners } from "../../rules/seats.js";
import { Dialog } from "../../shell/dialogs.js";
import { homeLink } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { openSheet } from "../../shell/sheet.js";
import { findStranger, isTutorial, newGame, sameTerms, startGame, staysOnDevice } from "../../shell/starting.js";
import { taskButton } from "../../shell/tasks.js";
import { headStartText, resultText } from "../../table/narration.js";
import { link } from "../../ui/controls.js";
import { art, avatar, button, el, icon, svg } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { chart } from "../../widgets/chart.js";
import { dailyOpens } from "../../widgets/figures.js";
import { realGameButton } from "../../widgets/tutorial.js";
import { dailyEnding } from "./daily.js";
import { phraseButtons } from "./presence.js";
import { ratingLine } from "./rating.js";
import { rematch } from "./rematch.js";

/** @import { GameScreen } from "./game.js" */

/** @type {Api.SayFrame["phrase"][]} */
const LAST_WORDS = ["well_played", "good_game", "thanks"];

/**
 * What a kind of game puts into the result: in its top corner, under the title, above the chart, and below it.
 * `kept` is the game's id on the server, once it has one.
 * @typedef {(screen: GameScreen) => (close: () => void) => Pieces} Ending
 * @typedef {{corner: Child, detail: Child, figures?: Child, main: Child, foot: Child, kept?: string}} Pieces
 */

/** An ending outlasts its dialog, so that a rematch is followed while that is closed too.
 * @type {WeakMap<GameScreen, {ending: ReturnType<Ending>, dialog: Dialog}>} */
const results = new WeakMap();

/** @param {GameScreen} screen */
export function openResult(screen) {
  const earlier = results.get(screen);
  if (earlier && !earlier.dialog.signal.aborted) return;
  const isRacer = screen.view.daily && screen.view.you !== null;
  const ending = earlier?.ending ?? (screen.source.ending ?? (isRacer ? dailyEnding : usualEnding))(screen);
  results.set(screen, { ending, dialog: new Dialog(({ close }) => result(screen, ending(close))) });
}

/** @param {GameScreen} screen @param {Pieces} pieces */
function result(screen, { corner, detail, figures, main, foot, kept }) {
  const { view } = screen;
  const { title } = resultText(view);
  const won = winners(view).some((seat) => seat === view.you || (view.shared && !view.players[seat].cpu));
  const inRoom = screen.features.find((feature) => feature.ending)?.ending?.(view);
  const waits = screen.connection.awaitsBooking && el("p", { class: "warning", role: "status" }, t("records.result"));
  const buttons = [
    inRoom?.button,
    kept && can(view, "review") && reviewButton(view, kept),
    kept && link("raised", `/g/${kept}/replay`, icon("play"), t("replay.title")),
    !(isTutorial(view) || inRoom) &&
      taskButton("raised", newGame, t(view.opponent === "cpu" ? "home.new_game" : "result.cpu")),
  ];
  const pair = el("div", buttons.filter(Boolean).length === 3 ? "pair three" : "pair", buttons);
  const drawn = el("div", "chart", chart(view, screen.log.flat(), inRoom && { height: 72 }));
  const panel = el("div", "panel paper", figures, drawn);
  const next = el("div", "next", inRoom?.main || main, pair, !inRoom && foot);
  const content = [
    el("div", "corners", inRoom?.back ?? homeLink(), corner),
    el(
      "div",
      "outcome",
      faces(view, won),
      el("h2", { tabindex: -1, autofocus: true }, title),
      detail,
      view.rules.head_start && el("p", "quiet", headStartText(view)),
      waits,
      won && confetti(),
    ),
    inRoom?.lead,
    // The figures of five or six would push the gold button off the screen.
    ...(view.players.length > 4 ? [next, panel] : [panel, next]),
  ];
  return { kind: inRoom ? "result in-room" : "result", label: title, content };
}

/** Each of those who shared a device has a review of their own. @param {View} view @param {string} id */
function reviewButton(view, id) {
  const words = [icon("lens"), t("review.title")];
  if (!view.shared) return link("raised", `/g/${id}/replay#review`, words);
  /** @param {number} seat */
  const own = (seat) =>
    link("raised", `/g/${id}/replay?seat=${seat}#review`, el("span", "", nameOf(view.players[seat])));
  return button("raised", () => openSheet(t("review.whose"), () => peopleAt(view).map(own)), words);
}

/** The winners', or after a draw everyone's. @param {View} view @param {boolean} won */
function faces(view, won) {
  const best = winners(view);
  const shown = around(view).filter((seat) => !best.length || best.includes(seat));
  const many = shown.length > 4 ? "several crowd" : isLarge(view) && shown.length > 1 ? "several" : "";
  const kind = `winner ${won ? "crowned" : ""} ${many}`;
  return el(
    "div",
    kind,
    shown.map((seat) => avatar(animalOf(view, seat))),
    won && art("crown"),
  );
}

/** @type {Ending} */
function usualEnding(screen) {
  const rating = ratingLine(screen);
  const rematchView = rematch(screen);
  return (close) => {
    const { view } = screen;
    const main = el("div", { class: "rematch", "aria-live": "polite" }, otherNextGame(view) ?? rematchView());
    const talks = can(view, "say") && !view.void && others(view).some(({ cpu, former }) => !cpu && !former);
    const secret = dailyOpens(view);
    const unchecked = view.on_device ? t("offline.unrated") : secret && t("shuffle.opens", { when: secret });
    return {
      kept: view.id,
      corner: button("plain", close, t("result.table")),
      detail: el(
        "div",
        "",
        el("p", "", resultText(view).reason),
        rating(),
        isTutorial(view) && el("p", "", t("tutorial.next")),
      ),
      main: el("div", "stack", talks && phraseButtons(screen.connection, LAST_WORDS), main),
      foot: unchecked
        ? el("p", "quiet", unchecked)
        : link("plain quiet", `/g/${view.id}/replay#shuffle`, el("u", "", t("shuffle.title"))),
    };
  };
}

/** The gold button, where that is no rematch on the server. @param {View} view */
function otherNextGame(view) {
  if (isTutorial(view)) return realGameButton();
  if (view.void && view.opponent === "anyone" && view.you !== null)
    return taskButton("gold", findStranger, icon("people"), t("search.another"));
  const isForDevice = can(view, "rematch") && !view.room && staysOnDevice(sameTerms(view));
  return isForDevice
    ? taskButton("gold", () => startGame(sameTerms(view)), icon("again"), t("rematch.title"))
    : undefined;
}

/** Suits that burst from the winner, and come to rest on either side. */
function confetti() {
  const pieces = [-96, 118, -150, 152, -116, 102, -142, 146, -62, 70].map((x, i) => {
    const y = [-22, -20, 0, 12, 24, 22, 48, 50, 4, -2][i];
    const style = { "--x": `${x}px`, "--y": `${y}px`, "--turn": `${((i * 53) % 90) - 45}deg` };
    return svg("svg", { style }, svg("use", { href: `#suit-${"SHDC"[Math.floor(i / 2 + i) % 4]}` }));
  });
  return el("div", { class: "confetti", "aria-hidden": "true" }, pieces);
}
