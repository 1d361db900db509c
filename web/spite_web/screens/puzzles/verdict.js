// What is said when a puzzle's turn has ended: whether it was solved, where it went wrong, and the rating.

import { batch, verdicts } from "../../connection/puzzles.js";
import { offline } from "../../platform/network.js";
import { boot } from "../../platform/settings.js";
import { closeDialogs } from "../../shell/dialogs.js";
import { menuItem, openSheet } from "../../shell/sheet.js";
import { sentence } from "../../table/narration.js";
import { el } from "../../ui/dom.js";
import { linkBox } from "../../ui/share.js";
import { t } from "../../ui/words.js";
import { figure, ratingChange } from "../../widgets/figures.js";
import { goodMoves, solution } from "./solving.js";

/** @import { Puzzle } from "./puzzles.js" */

/** @param {Puzzle} puzzle @param {boolean} isFirst Whether this was the try that counts. */
export function tellVerdict(puzzle, isFirst) {
  const { line, id } = puzzle;
  const words = line.paysOff ? [praise(line)] : fault(line);
  const waits = () => offline && batch().tries.some((each) => each.id === id);
  closeDialogs();
  openSheet(t(line.paysOff ? "puzzle.solved" : "puzzle.failed"), (sheet) => [
    words.map((sentences) => el("p", "", sentences)),
    ratings(puzzle, isFirst),
    (waits() || !isFirst) && el("p", "note quiet", t(isFirst ? "puzzle.rating_waits" : "puzzle.first_counts")),
    !line.paysOff && [
      menuItem(sheet, "play", t("puzzle.see"), puzzle.playSolution, "gold"),
      menuItem(sheet, "again", t("try.once_more"), puzzle.restart),
    ],
    menuItem(sheet, "next", t("puzzle.next"), puzzle.next, line.paysOff ? "gold" : "raised"),
  ]);
}

/** @param {Puzzle["line"]} line */
function praise({ start, steps }) {
  const [count, fewest] = [steps.length, solution(start).length];
  return count > fewest ? t("puzzle.longer", { count, fewest }) : t("puzzle.shortest", { count });
}

/** The move after which there was no way any more. @param {Puzzle["line"]} line */
function fault(line) {
  const good = goodMoves(line);
  const [event] = line.steps[good].events;
  const isLast = good === line.steps.length - 1;
  const why = event.type === "discard" ? "discard" : isLast ? "draws" : "spoilt";
  return [
    [el("b", "", t("puzzle.went_wrong", { number: good + 1 })), " ", sentence(event, line.start)],
    t(`puzzle.why_${why}`),
  ];
}

/** Yours, and the puzzle's. @param {Puzzle} puzzle */
export function ratings({ id, rating }, withChange = true) {
  const { rating: own } = batch();
  const change = withChange && verdicts.get(id)?.rating_change;
  return el(
    "div",
    { class: "panel paper figures ratings", role: "status" },
    own !== undefined && figure(t("puzzle.your_rating"), String(own), Boolean(change) && ratingChange(Number(change))),
    figure(t("puzzle.its_rating"), String(rating)),
  );
}

/** @param {string} id */
export const sharePuzzle = (id) =>
  openSheet(t("puzzle.share"), () => [
    el("p", "", t("puzzle.share_how")),
    linkBox(t("puzzle.link"), `${boot.origin}/p/${id}`),
  ]);
