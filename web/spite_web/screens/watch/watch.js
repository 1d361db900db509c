// Games to watch: a featured one on a live table, and the list of all.

import { request } from "../../connection/api.js";
import { Connection } from "../../connection/connection.js";
import { Pace } from "../../connection/pace.js";
import { socketTransport } from "../../connection/socket.js";
import { teams } from "../../rules/seats.js";
import { emblem, framed, lines, panel, row, rows } from "../../shell/frame.js";
import { cardsToGo, namesText } from "../../shell/games.js";
import { codeOf, complain, every, load } from "../../shell/tasks.js";
import { story } from "../../table/narration.js";
import { Table } from "../../table/table.js";
import { headline } from "../../ui/controls.js";
import { el } from "../../ui/dom.js";
import { afterDraw, foreign } from "../../ui/render.js";
import { listOf, t } from "../../ui/words.js";
import { newGameButton } from "../../widgets/missing.js";

const RESULT_STAYS = 4000;
/** A game that has not moved for this long may have been left, so the server is asked for a better one. */
const STILL_FOR = 20_000;

/** @type {PageScreen} */
export function watch(signal) {
  const list = load(() => request("GET /games", {}));
  // Not while a row is about to be chosen: the list's order changes with every move.
  const isChoosing = () =>
    document.querySelector(`.stack li :is(a:focus${matchMedia("(hover)").matches ? ", a:hover" : ""})`);
  every(5000, signal, () => isChoosing() || list.reload());

  /** @type {ReturnType<typeof feature> | undefined} */
  let featured;
  let moveOnAt = 0;
  signal.addEventListener("abort", () => featured?.stop());

  async function moveOn() {
    if (Date.now() < moveOnAt) return;
    moveOnAt = Date.now() + RESULT_STAYS;
    const { id } = await request("POST /featured", {});
    if (id === featured?.id || signal.aborted) return;
    featured?.stop();
    featured = feature(id, (ms) => (moveOnAt = Date.now() + ms));
    await list.reload();
  }
  moveOn().catch(complain);
  every(1000, signal, () => moveOn().catch(codeOf));

  return () =>
    framed(
      t("watch.title"),
      "watch",
      headline(t("watch.title")),
      el(
        "section",
        "panel featured",
        el("h2", "", t("watch.featured")),
        featured?.draw() ?? [el("div"), el("div", "stage")],
      ),
      el("div", "stack", panel(t("home.playing_now"), rows(list.value?.games.map(gameRow))), newGameButton()),
    );
}

/**
 * The table here is only a picture, so that a finger on it scrolls the page. The row above it tells the score and leads to the game.
 * @param {string} id @param {(ms: number) => unknown} keepFor
 */
function feature(id, keepFor) {
  const life = new AbortController();
  const { signal } = life;
  /** @type {Table | undefined} */
  let table;
  const pace = new Pace((frame, flight) => {
    const { view, v } = frame;
    if (table) table.show(frame, flight);
    else {
      table = new Table(view, { onIntent() {}, signal });
      table.freeze();
    }
    afterDraw(() => table?.caption({ story: story(connection.log.slice(0, v + 1).flat(), view) }));
    // The CPUs play only until people do, so their moves do not put off the next question.
    if (view.result) keepFor(RESULT_STAYS);
    else if (!view.players.every(({ cpu }) => cpu)) keepFor(STILL_FOR);
  }, signal);
  const listener = { frame: pace.add.bind(pace), status() {}, refused: () => keepFor(RESULT_STAYS) };
  const connection = new Connection(socketTransport(id), listener, signal);

  function draw() {
    if (!table) return undefined;
    const { view, element } = table;
    const players = view.players.map((each) => ({ ...each, payoff_left: each.payoff.count }));
    const opens = { key: id, href: `/g/${id}`, "aria-label": t("watch.open"), onmount: () => table?.draw() };
    return [el("div", "", rows(gameRow({ ...view, players }))), el("div", "stage", el("a", opens, foreign(element)))];
  }
  return { id, draw, stop: () => life.abort() };
}

/** @param {Api.Summary} game */
function gameRow(game) {
  const [first, second, third] = teams(game).map((team) => namesText(team.map((seat) => game.players[seat])));
  const names = third ? namesText(game.players) : t("watch.pair", { first, second });
  const score = t("watch.score", { cards: listOf(cardsToGo(game).map(String)), turns: game.turns });
  return row(`/g/${game.id}`, emblem("eye"), lines(names, score));
}
