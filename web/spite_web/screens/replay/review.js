// The review of your side of a game, as a sheet over its replay.

import { request } from "../../connection/api.js";
import { openSheet } from "../../shell/sheet.js";
import { load, sleep } from "../../shell/tasks.js";
import { link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { redraw } from "../../ui/render.js";
import { errorText, t } from "../../ui/words.js";
import { Attempt } from "./attempt.js";
import { chanceChart } from "./chances.js";
import { factTexts } from "./facts.js";
import { SteppedTurn } from "./turn.js";

const ASK_EVERY = 600;

/** @typedef {import("./replay.js").Replay} Replay */
/** @typedef {import("./turn.js").Way | "try"} Mode */
/** Where one can go from a turn that is on the table.
 * @typedef {{better(): void, attempt(): void, leave: {symbol: string, short: string, words: string, go(): unknown}, home?: true}} Exits */

/** So that the sheet comes back at once after each turn that is looked at. @type {WeakMap<Replay, Review>} */
const reviews = new WeakMap();

/** @param {Replay} replay @param {string} place As a turn on the table puts it in the address. */
export function openReview(replay, place = "") {
  const [, turn, mode, at] = /^#review-(\d+)-(better|played|try)(?:-(\d+))?/.exec(place) ?? [];
  if (!turn) replay.keepPlace("#review");
  /** @type {Api.ReviewSoFar | undefined} */
  let soFar;

  /** @param {Api.Mistake} [mistake] Without one, the whole game. @param {Mode} [mode] @param {number} [at] */
  function show(mistake, mode, at) {
    sheet.close();
    if (!mistake) return replay.showTurn();
    const exits = {
      leave: { symbol: "lens", short: t("review.title"), words: t("try.back"), go: () => openReview(replay) },
      better: () => show(mistake),
      attempt: () => show(mistake, "try"),
    };
    replay.showTurn(
      mode === "try" ? new Attempt(replay, mistake, exits) : new SteppedTurn(replay, mistake, exits, mode, at),
    );
  }

  /** The server makes a review a few turns at a time, for as long as the sheet is open. */
  async function fetchReview() {
    while (!reviews.has(replay) && !sheet.signal.aborted) {
      soFar = await request("POST /games/{id}/review", { id: replay.id, seat: String(replay.seat) });
      const { chances, mistakes } = soFar;
      redraw();
      if (chances && mistakes) reviews.set(replay, { chances, mistakes });
      else await sleep(ASK_EVERY);
    }
    const returnedTo = reviews.get(replay)?.mistakes.find((mistake) => mistake.turn === Number(turn));
    if (returnedTo && !sheet.signal.aborted) show(returnedTo, /** @type {Mode} */ (mode), Number(at ?? 0));
  }

  function content() {
    const review = reviews.get(replay);
    const failure = fetched.refusal && errorText(fetched.refusal);
    const retry = failure && [el("p", "", failure), button("raised", fetched.reload, icon("again"), t("review.retry"))];
    return [
      el("div", "review", review ? findings(review, replay.views[0], show) : retry || working(soFar)),
      el("p", { class: "unseen", role: "status" }, review ? verdictOf(review) : failure),
    ];
  }

  const sheet = openSheet(t("review.title"), content, {
    kind: () => (reviews.get(replay)?.chances.length ? "charted" : ""),
  });
  const fetched = load(fetchReview);
  addEventListener("online", () => fetched.refusal && fetched.reload(), { signal: sheet.signal });
}

/** @param {Api.ReviewSoFar} [soFar] */
function working(soFar) {
  const count = soFar && el("span", "quiet", t("review.progress", { done: soFar.done, total: soFar.total }));
  return el("label", "working", t("review.working"), el("progress", { max: soFar?.total, value: soFar?.done }), count);
}

/** @param {Review} review */
function verdictOf({ chances, mistakes }) {
  if (!chances.length) return t("review.no_turns");
  return mistakes.length ? t("review.costliest", { count: mistakes.length }) : t("review.flawless");
}

/** @param {Review} review @param {View} view @param {(mistake?: Api.Mistake, mode?: Mode) => void} show */
function findings(review, view, show) {
  const { chances, mistakes } = review;
  const whole = button("plain", () => show(), icon("play"), el("u", "", t("review.whole")));
  if (!chances.length) return [el("div", "", el("p", "verdict", verdictOf(review)), whole)];
  const items = mistakes.map((mistake, i) =>
    el(
      "li",
      "",
      mistakeButton(mistake, i + 1, view, () => show(mistake)),
      button("raised again", () => show(mistake, "try"), icon("again"), t("try.turn", { turns: mistake.turn })),
    ),
  );
  const verdict = items.length
    ? [el("h3", "verdict", verdictOf(review)), el("ol", "", items)]
    : [el("p", "verdict finding good", icon("tick"), verdictOf(review))];
  return [
    el("div", "", el("div", "panel paper chart", ...chanceChart(review)), el("p", "quiet", t("review.fair"))),
    el("div", "", ...verdict, whole, items.length > 0 && link("plain", "/practice", el("u", "", t("practice.title")))),
  ];
}

/** @param {Api.Mistake} mistake @param {number} number As on the chart. @param {View} view @param {() => void} show */
function mistakeButton(mistake, number, view, show) {
  const { turn, cost } = mistake;
  const words = el(
    "span",
    "",
    el("b", "", t("score.turn", { turns: turn })),
    el("span", "cost", t("review.cost", { cost })),
    el("span", "", factTexts(mistake.fact, view)[0]),
  );
  const marker = el("span", { class: "marker", "aria-hidden": "true" }, String(number));
  return button("raised mistake", show, marker, words, el("span", "show", icon("next"), t("review.show")));
}
