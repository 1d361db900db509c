// Games to watch: a featured one on a live table, and the list of all.

import { request } from "../../connection/api.js";
import { Connection } from "../../connection/connection.js";
import { Pace } from "../../connection/pace.js";
import { socketTransport } from "../../connection/socket.js";
import { teams } from "../../rules/seats.js";
import { cardsToGo, framed, gameList, lines, namesText, panel } from "../../shell/frame.js";
import { complain, every } from "../../shell/navigation.js";
import { story } from "../../table/narration.js";
import { Table } from "../../table/table.js";
import { el, fill, icon, refill } from "../../ui/dom.js";
import { listOf, t } from "../../ui/words.js";
import { newGameButton } from "../../widgets/missing.js";

const RESULT_STAYS = 4000;
/** A game that has not moved for this long may have been left, so the server is asked for a better one. */
const STILL_FOR = 20_000;

/** @type {PageScreen} */
export function watch(_, signal) {
  const list = el("div");
  const [row, stage] = [el("div"), el("div", "stage")];
  const featured = el("section", "panel featured", el("h2", "", t("watch.featured")), row, stage);
  const all = el("div", "stack", panel(t("home.playing_now"), list), newGameButton());
  framed(t("watch.title"), "watch", el("h1", "", t("watch.title")), featured, all);

  async function refresh() {
    const { games } = await request("GET /games", {});
    refill(list, games, () => [gameList(games, watchedGameRow)]);
  }
  // Not while a row is about to be chosen: the list's order changes with every move.
  const busy = () => list.querySelector("a:focus") || (matchMedia("(hover)").matches && list.querySelector("a:hover"));
  every(5000, signal, () => busy() || refresh().catch(() => {}));

  let shown = "";
  let visit = new AbortController();
  let moveOnAt = 0;
  signal.addEventListener("abort", () => visit.abort());

  async function feature() {
    if (Date.now() < moveOnAt) return;
    moveOnAt = Date.now() + RESULT_STAYS;
    const { id } = await request("POST /featured", {});
    if (id === shown || signal.aborted) return;
    shown = id;
    visit.abort();
    visit = new AbortController();
    show(id, row, stage, visit.signal, (ms) => (moveOnAt = Date.now() + ms));
    await refresh();
  }
  feature().catch(complain);
  every(1000, signal, () => feature().catch(() => {}));
}

/**
 * The table here is only a picture, so that a finger on it scrolls the page. The row above it tells the score and leads to the game.
 * @param {string} id @param {HTMLElement} row @param {HTMLElement} stage @param {AbortSignal} signal @param {(ms: number) => unknown} keepFor
 */
function show(id, row, stage, signal, keepFor) {
  /** @type {Table | undefined} */
  let table;
  const pace = new Pace((frame, flight) => {
    const { view, v } = frame;
    if (table) table.show(frame, flight);
    else {
      table = new Table(view, { onIntent() {}, signal });
      table.freeze();
      fill(stage, el("a", { href: `/g/${id}`, "aria-label": t("watch.open") }, table.element));
      table.draw();
    }
    table.caption({ story: story(connection.log.slice(0, v + 1).flat(), view) });
    const players = view.players.map((each) => ({ ...each, payoff_left: each.payoff.count }));
    const summary = { ...view, players };
    if (!row.matches(":focus-within")) fill(row, gameList([summary], watchedGameRow));
    // The CPUs play only until people do, so their moves do not put off the next question.
    if (view.result) keepFor(RESULT_STAYS);
    else if (!view.players.every(({ cpu }) => cpu)) keepFor(STILL_FOR);
  }, signal);
  const connection = new Connection(
    socketTransport(id),
    { frame: (frame) => pace.add(frame), status() {}, refused: () => keepFor(RESULT_STAYS) },
    signal,
  );
}

/** @param {Api.Summary} game */
function watchedGameRow(game) {
  const [first, second, third] = teams(game).map((team) => namesText(team.map((seat) => game.players[seat])));
  const names = third ? namesText(game.players) : t("watch.pair", { first, second });
  const score = t("watch.score", { cards: listOf(cardsToGo(game).map(String)), turns: game.turns });
  return [el("span", "avatar", icon("eye")), lines(names, score)];
}
