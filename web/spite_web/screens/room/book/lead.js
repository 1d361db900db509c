// The chart of the lead over time: for two, how far one is ahead, and for more, each leader's wins.

import { last } from "../../../platform/values.js";
import { ANIMALS } from "../../../rules/seats.js";
import { el, svg } from "../../../ui/dom.js";
import { dateText, nameOf, numberText, t } from "../../../ui/words.js";
import { fromYou, isAddressed, memberName } from "../../../widgets/members.js";
import { plotLabel, scale } from "../../../widgets/plot.js";

const PLOT = { left: 56, right: 288, top: 20, bottom: 122 };
const HEIGHT = 146;

/** @typedef {Api.MemberStats & {course: number[]}} Leader */

/** @param {Api.Stats} stats */
export function leadChart({ members, lead: { at, wins } }) {
  const leaders = fromYou({ members }).flatMap((each) => (wins[each.id] ? { ...each, course: wins[each.id] } : []));
  const days = at.map((moment) => dateText(moment, { dateStyle: "medium" }));
  if (leaders.length < 2 || days[0] === last(days)) return undefined;
  const isPair = leaders.length === 2;
  const [near, far] = leaders;
  const courses = isPair ? [near.course.map((count, i) => count - far.course[i])] : leaders.map(({ course }) => course);
  const [low, high] = [Math.min(0, ...courses.flat()), Math.max(0, ...courses.flat())];
  const [x, y] = [scale(at[0], Number(last(at)), PLOT.left, PLOT.right), scale(low, high, PLOT.bottom, PLOT.top)];
  const paths = courses.map((course) => `M${course.map((count, i) => [x(at[i]), y(count)].join(" ")).join("L")}`);
  // A level that lies too near the middle line would be printed over it.
  const levels = [0, ...[low, high].filter((level) => Math.abs(y(level) - y(0)) > 14)];

  /** @param {number} i */
  const standingAt = (i) => [days[i], ...leaders.map((each) => `${memberName(each)} ${each.course[i]}`)].join(" · ");
  const samples = new Set([0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * (at.length - 1))));
  const picture = svg(
    "svg",
    { viewBox: `0 0 296 ${HEIGHT}`, "aria-hidden": "true" },
    isPair && svg("path", { class: "area", d: `${paths[0]}V${y(0)}H${PLOT.left}z` }),
    levels.map((level) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${y(level)}H${PLOT.right}` }),
      plotLabel(PLOT.left - 7, y(level) + 4, numberText(Math.abs(level)), "end"),
    ]),
    plotLabel(2, HEIGHT - 4, days[0]),
    plotLabel(PLOT.right + 6, HEIGHT - 4, String(last(days)), "end"),
    paths.map((d, i) => svg("path", { class: colourOf(i), d })).reverse(),
  );
  return el(
    "section",
    "panel paper chart lead-chart",
    el("div", "legend", el("h2", "", t(isPair ? "book.lead" : "book.wins_chart")), isPair && leadText(near, far)),
    isPair ? el("p", "note quiet", t("book.lead_how", { name: nameOf(near), other: nameOf(far) })) : legend(leaders),
    picture,
    el(
      "ul",
      "unseen",
      [...samples].map((i) => el("li", "", standingAt(i))),
    ),
  );
}

/** @param {number} line */
const colourOf = (line) => `${line ? "far" : "near"} ${ANIMALS[line]}`;

/** @param {Leader[]} leaders */
const legend = (leaders) =>
  el(
    "div",
    "scores listed",
    leaders.map((each, i) => el("p", colourOf(i), el("span", "", memberName(each)))),
  );

/** @param {Leader} near @param {Leader} far */
function leadText(near, far) {
  const count = Math.abs(near.wins - far.wins);
  const leader = near.wins > far.wins ? near : far;
  if (!count) return el("b", "", t("book.level"));
  return el(
    "b",
    "",
    isAddressed(leader.id) ? t("book.you_lead", { count }) : t("book.leads", { name: nameOf(leader), count }),
  );
}
