// The end of a game, and the way to a rematch.

import { asPlayer } from "../connection/api.js";
import { art, avatar, button, el, icon, refill, stylesheet } from "../dom.js";
import { resultText } from "../table/narration.js";
import { nearSeat } from "../table/rules.js";
import { nameOf, t } from "../words.js";
import { chart } from "./chart.js";
import { link } from "./frame.js";
import { newGame } from "./home.js";
import { go, taskButton } from "./navigation.js";
import { openDialog } from "./sheet.js";

await stylesheet("result");

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** The dialog is built once, so that a rematch is followed while it is closed too. @type {WeakMap<GameScreen, HTMLDialogElement>} */
const dialogs = new WeakMap();

/** @param {GameScreen} screen */
export function openResult(screen) {
  const dialog = dialogs.get(screen) ?? build(screen);
  dialogs.set(screen, dialog);
  if (dialog.open) return;
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {GameScreen} screen */
function build(screen) {
  const { view } = /** @type {Frame} */ (screen.frame);
  const { title, reason } = resultText(view);
  const winner = view.result?.winner ?? null;
  const won = winner !== null && winner === view.you;
  const animals = /** @type {const} */ (["mouse", "cat"]).filter(
    (_, i) => winner === null || (winner === nearSeat(view)) === (i === 0),
  );
  const figure = el("div", "panel paper chart");
  const rematch = el("div", { class: "rematch", "aria-live": "polite" });

  const dialog = openDialog(
    "result",
    title,
    link("plain", "/", icon("home"), t("home")),
    el(
      "div",
      "outcome",
      el("div", won ? "winner crowned" : "winner", ...animals.map(avatar), won && art("crown")),
      el("h2", { tabindex: -1, autofocus: true }, title),
      el("p", "", reason),
      won && confetti(),
    ),
    figure,
    el(
      "div",
      "next",
      rematch,
      el(
        "div",
        "pair",
        button("raised", () => dialog.close(), icon("eye"), t("result.table")),
        taskButton("raised", () => newGame("cpu"), t("home.new_game")),
      ),
    ),
  );

  const drawRematch = rematcher(screen, view, rematch);
  const draw = () => {
    refill(figure, screen.log.flat().length, () => chart(view, screen.log.flat()));
    drawRematch();
  };
  screen.changes.addEventListener("change", draw);
  draw();
  return dialog;
}

/** Gives the function that draws the rematch as it stands. @param {GameScreen} screen @param {View} view @param {HTMLElement} element */
function rematcher({ connection, signal }, view, element) {
  const name = nameOf(view.players[1 - nearSeat(view)]);
  /** Whether you want one. Only then does its start take you there: an old game can be looked at in peace. */
  let asked = false;
  let declined = false;

  /** @param {string} method */
  async function answer(method) {
    asked = false;
    const rematch = await asPlayer(method, `/games/${view.id}/rematch`);
    if (!connection.rematch.game) connection.rematch = rematch;
    asked = method === "POST";
    declined = false;
    if (!signal.aborted) draw();
  }

  function draw() {
    const { offered, game } = connection.rematch;
    if (game && asked) {
      asked = false;
      return void go(`/g/${game}`);
    }
    const yours = view.you !== null && offered.includes(view.you);
    declined = !offered.length && (declined || asked);
    asked = yours && !game;
    refill(element, [offered, game, declined], () => {
      if (game) return [link("gold", `/g/${game}`, t("rematch.go"))];
      if (view.you === null) return [link("gold", "/watch", t("watch.title"))];
      if (yours)
        return [
          el("p", "waiting", t("bar.waiting", { name })),
          taskButton("plain", () => answer("DELETE"), el("u", "", t("rematch.cancel"))),
        ];
      return [
        offered.length > 0 && el("p", "", t("rematch.offered", { name })),
        declined && el("p", "", t("rematch.declined", { name })),
        taskButton("gold", () => answer("POST"), icon("again"), t("rematch.title")),
        offered.length > 0 && taskButton("plain", () => answer("DELETE"), el("u", "", t("rematch.decline"))),
      ];
    });
  }
  return draw;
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
