// A card's picture and its names. Its size is the `--w` of whatever holds it.

import { fetchFile } from "../platform/files.js";
import { settings } from "../platform/settings.js";
import { last } from "../platform/values.js";
import { isWild, RUN } from "../rules/moves.js";
import { art, el } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { label } from "./fit.js";

/** @typedef {import("../ui/words.js").Term} Term */

/** As printed on this language's cards. @param {string} rank */
export function rankSign(rank) {
  if (settings.numbers) return isWild(rank) ? t("rank.wild") : String(RUN.indexOf(rank) + 1);
  return /[AJQK]/.test(rank) ? t(`letter.${rank}`) : ({ T: "10", X: "★" }[rank] ?? rank);
}

/** For a sentence. @param {string} rank @returns {Term} */
export function rankTerm(rank) {
  const number = rankSign(rank);
  return (form = "") => t(/\d/.test(number) ? "rank.number" : `rank.${rank}`, { form, number });
}

/** For a sentence. @param {Card} card @returns {Term} */
export function cardTerm(card) {
  const rank = rankTerm(card[0]);
  if (settings.numbers || card === "XX") return rank;
  return (form = "") => {
    const name = t("card.name", { form, rank, suit: t(`suit.${card[1]}`) });
    return isWild(card) ? t("card.wild", { card: name }) : name;
  };
}

/** By itself, or in a list. @param {string} rank */
export const rankName = (rank) => rankTerm(rank)();

/** By itself, or in a list. @param {Card} card */
export const cardName = (card) => cardTerm(card)();

/** @param {Card | null | undefined} card None for a back. @param {string} [standsFor] Its rank on a centre pile. */
export function drawCard(card, standsFor) {
  if (!card) return picture("back", art("cat"));
  const { numbers } = settings;
  if (!isWild(card)) {
    const court = "JQ".includes(card[0]) && art(`court-${card[0]}`, "court");
    return picture(inkOf(card), ...(numbers ? [] : [court, art(`suit-${card[1]}`, "suit")]), drawRank(card[0]));
  }
  const band = standsFor && !numbers ? `${rankSign(card[0])} = ${rankSign(standsFor)}` : t("card.band");
  return picture("wild", drawRank(standsFor ?? (numbers ? "X" : card[0])), art("crown", "suit"), label("band", band));
}

/** From this width a jack or a queen has its picture. cards.css has the same number. */
export const PICTURED = 72;

let courtsAskedFor = false;

/** The pictures come after the first card, and only to a screen with room for them. Cards on show then gain theirs. */
export async function fetchCourts() {
  if (courtsAskedFor) return;
  courtsAskedFor = true;
  const drawings = await fetchFile("pictures/courts.svg");
  document.body.prepend(new DOMParser().parseFromString(drawings, "image/svg+xml").documentElement);
}

/** @param {Card} card */
export function inkOf(card) {
  if (isWild(card)) return "wild";
  return settings.numbers ? "number" : "HD".includes(card[1]) ? "red" : "black";
}

/** A pile's top card, as it shows there. @param {Card[]} pile */
export const drawCentreCard = (pile) => drawCard(last(pile), RUN[pile.length - 1]);

/** @param {string} kind @param {...Child} parts */
const picture = (kind, ...parts) => el("span", { class: `card ${kind}`, "aria-hidden": "true" }, ...parts);

/** @param {string} rank */
function drawRank(rank) {
  const sign = rank === "X" ? rank : rankSign(rank);
  return el("span", `rank rank-${sign.length > 1 ? "T" : sign}`, /[JQX]/.test(sign) ? art(`rank-${sign}`) : sign);
}
