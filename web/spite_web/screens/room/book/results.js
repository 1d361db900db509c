// The book's results, a page at a time, and striking or restoring one.

import { read } from "../../../connection/api.js";
import { askRoom } from "../../../connection/rooms.js";
import { inZone } from "../../../connection/zone.js";
import { dotted, emblem, lines, panel, rows } from "../../../shell/frame.js";
import { can, namesText } from "../../../shell/games.js";
import { openSheet } from "../../../shell/sheet.js";
import { load, onChange, taskButton } from "../../../shell/tasks.js";
import { link } from "../../../ui/controls.js";
import { button, el, icon } from "../../../ui/dom.js";
import { dateText, nameOf, t } from "../../../ui/words.js";
import { editionOf, faceIn, isAddressed, winnersText } from "../../../widgets/members.js";
import { stepper } from "../../../widgets/pager.js";

const AT_FIRST = 5;

/** @param {LiveRoom} latest @param {() => {year?: string, season?: string}} span @param {AbortSignal} signal */
export function resultList(latest, span, signal) {
  let page = 1;
  let whole = false;
  const results = load(() =>
    inZone((zone) => read("GET /rooms/{id}/past", { id: latest().id, ...span(), page: String(page), zone }, signal)),
  );
  onChange(signal, () => editionOf(latest()), results.reload);

  /** @param {number} to */
  function turn(to) {
    page = to;
    return results.reload();
  }

  /** @param {Api.RoomPast} shown */
  function pager({ page: at, pages }) {
    /** @param {number} to @param {...Child} words */
    const step = (to, ...words) => to >= 1 && to <= pages && taskButton("plain", () => turn(to), words);
    const here = el("span", { class: "quiet", role: "status" }, t("pager.at", { page: at, pages }));
    return (
      pages > 1 &&
      stepper(step(at - 1, icon("back"), t("pager.back")), here, step(at + 1, t("pager.next"), icon("next")))
    );
  }

  function view() {
    const shown = results.value;
    if (!shown?.past.length) return undefined;
    const isCut = !whole && shown.past.length > AT_FIRST;
    return panel(t("book.results"), [
      !isCut && pager(shown),
      el("div", isCut ? "results cut" : "results", rows(shown.past.map((result) => resultRow(latest(), result)))),
      isCut && button("plain all", () => (whole = true), t("book.all_results"), icon("down")),
    ]);
  }
  return { view, restart: () => turn(1) };
}

/** @param {Api.ScoredView} result */
const winnersOf = ({ players }) => players.filter(({ won }) => won).map((each) => ({ ...each, id: each.player }));

/** @param {Api.ScoredView} result */
const titleOf = (result) => winnersText(winnersOf(result));

/** A line for the game, and one for how it came into the book. @param {Api.ScoredView} result */
function factsOf({ at, players, match, written_by: writer, on_device: onDevice, struck }) {
  const rest = players.filter(({ won }) => !won);
  const against = rest.length < players.length ? t("room.against", { name: namesText(rest) }) : namesText(rest);
  const ended = players.some((each) => each.won_match) && t("room.ended_match", { number: match });
  const written = writer && (isAddressed(writer.id) ? t("book.by_you") : t("book.by", { name: nameOf(writer) }));
  const origin = dotted(struck && t("book.struck"), onDevice && t("past.on_device"), written);
  return [dotted(against, dateText(at, { dateStyle: "medium" }), ended), origin];
}

/** @param {Api.RoomView} room @param {Api.ScoredView} result */
function resultRow(room, result) {
  const [winner] = winnersOf(result);
  const cells = [
    winner ? faceIn(room, winner.id) : emblem("people"),
    lines(titleOf(result), ...factsOf(result)),
    winner?.id && el("b", "", `+${result.points}`),
  ];
  const opens = result.replay || result.can.length > 0;
  const content = opens ? button("", () => openResult(room, result), cells, icon("next")) : el("div", "", cells);
  return el("li", { key: result.id, class: result.struck && "struck" }, content);
}

/** @param {Api.RoomView} room @param {Api.ScoredView} result */
function openResult({ id }, result) {
  const given = { id, result: result.id };
  const strike = () => askRoom("DELETE /rooms/{id}/results/{result}", given).then(sheet.close);
  const restore = () => askRoom("POST /rooms/{id}/results/{result}/restore", given).then(sheet.close);
  const sheet = openSheet(titleOf(result), () => [
    factsOf(result).map((line) => line && el("p", "", line)),
    result.replay && link("gold", `/g/${result.id}/replay`, icon("play"), t("book.replay")),
    result.can.length > 0 && el("p", "quiet", t("book.strike_how")),
    can(result, "strike") && taskButton("raised danger", strike, t("book.strike")),
    can(result, "restore") && taskButton("raised", restore, icon("undo"), t("book.restore")),
  ]);
}
