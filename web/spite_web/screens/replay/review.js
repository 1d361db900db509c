// The review of your side of a game, as a sheet over its replay.

import { Refusal, request } from "../../connection/api.js";
import { openSheet } from "../../shell/sheet.js";
import { button, el, fill, icon } from "../../ui/dom.js";
import { errorText, t } from "../../ui/words.js";
import { Attempt } from "./attempt.js";
import { chanceChart } from "./chances.js";
import { factTexts } from "./facts.js";
import { Lines } from "./lines.js";

const ASK_EVERY = 600;

/** @typedef {import("./replay.js").Replay} Replay */
/** @typedef {import("./lines.js").Line | "try"} Way */
/** Where one can go from a turn that is on the table. @typedef {Record<"review" | "better" | "attempt", () => void>} Exits */

/** So that the sheet comes back at once after each turn that is looked at. @type {WeakMap<Replay, Review>} */
const reviews = new WeakMap();

/** @param {Replay} replay @param {string} place As a turn on the table puts it in the address. */
export function openReview(replay, place = "") {
  const [, turn, way, at] = /^#review-(\d+)-(better|played|try)(?:-(\d+))?/.exec(place) ?? [];
  if (!turn) replay.keepPlace("#review");
  const body = el("div", "review");
  const status = el("p", { class: "unseen", role: "status" });
  const sheet = openSheet(t("review.title"), body, status);

  /** @param {Api.Mistake} [mistake] Without one, the whole game. @param {Way} [way] @param {number} [at] */
  function show(mistake, way, at) {
    sheet.close();
    if (!mistake) return replay.lend();
    const exits = {
      review: () => openReview(replay),
      better: () => show(mistake),
      attempt: () => show(mistake, "try"),
    };
    replay.lend(way === "try" ? new Attempt(replay, mistake, exits) : new Lines(replay, mistake, exits, way, at));
  }

  async function load() {
    try {
      const review = reviews.get(replay) ?? (await awaitReview(replay.id, body));
      if (!review) return;
      reviews.set(replay, review);
      const returnedTo = review.mistakes.find((mistake) => mistake.turn === Number(turn));
      if (returnedTo) return show(returnedTo, /** @type {Way} */ (way), Number(at ?? 0));
      fill(body, ...findings(review, replay.views[0], show));
      sheet.classList.toggle("charted", review.chances.length > 0);
      fill(status, body.querySelector(".verdict")?.textContent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(body, el("p", "", errorText(error.code)), button("raised", load, icon("again"), t("review.retry")));
      fill(status, errorText(error.code));
      addEventListener("online", () => body.isConnected && load(), { once: true });
    }
  }
  load();
}

/** Shows the progress, for as long as the sheet is open. @param {string} id @param {HTMLElement} body @returns {Promise<Review | undefined>} */
async function awaitReview(id, body) {
  const bar = el("progress");
  const count = el("span", "quiet");
  fill(body, el("label", "working", t("review.working"), bar, count));
  while (body.isConnected) {
    const { chances, mistakes, done, total } = await request("POST /games/{id}/review", { id });
    if (chances && mistakes) return { chances, mistakes };
    Object.assign(bar, { max: total, value: done });
    fill(count, t("review.progress", { done, total }));
    await new Promise((wake) => setTimeout(wake, ASK_EVERY));
  }
  return undefined;
}

/** @param {Review} review @param {View} view @param {(mistake?: Api.Mistake, way?: Way) => void} show */
function findings(review, view, show) {
  const { chances, mistakes } = review;
  const whole = button("plain", () => show(), icon("play"), el("u", "", t("review.whole")));
  if (!chances.length) return [el("div", "", el("p", "verdict", t("review.no_turns")), whole)];
  const rows = mistakes.map((mistake, i) =>
    el(
      "li",
      "",
      row(mistake, i + 1, view, () => show(mistake)),
      button("raised again", () => show(mistake, "try"), icon("again"), t("try.turn", { turns: mistake.turn })),
    ),
  );
  const verdict = rows.length
    ? [el("h3", "verdict", t("review.costliest", { count: rows.length })), el("ol", "", ...rows)]
    : [el("p", "verdict finding good", icon("tick"), t("review.flawless"))];
  return [
    el("div", "", el("div", "panel paper chart", ...chanceChart(review)), el("p", "quiet", t("review.fair"))),
    el("div", "", ...verdict, whole),
  ];
}

/** @param {Api.Mistake} mistake @param {number} number As on the chart. @param {View} view @param {() => void} show */
function row(mistake, number, view, show) {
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
