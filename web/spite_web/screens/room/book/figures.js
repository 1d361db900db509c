// The book's tables: everyone's figures, and one member's against each of the others.

import { player } from "../../../connection/player.js";
import { dropDown } from "../../../ui/controls.js";
import { button, el } from "../../../ui/dom.js";
import { nameOf, numberText, t } from "../../../ui/words.js";
import { fromYou, isYou, memberName } from "../../../widgets/members.js";
import { ranked, standingsTable } from "../../../widgets/standings.js";
import { duoKind, winsOf } from "../wins.js";

const MOST_ROWS = 10;

/** Gives the view, which remembers whether a long table has been opened out. */
export function figures() {
  let whole = false;
  /** @param {Api.RoomView} room @param {Api.Stats} stats @param {string} title Of the period.
   * @param {Api.SeasonSummary} [league] Its table counts only its own meetings. */
  return (room, stats, title, league) => {
    if (stats.members.length === 2 && !league) return pairFigures(room, fromYou(stats), title);
    const standings = stats.members.map((each) => ({
      ...each,
      note: each.played || each.matches ? recordOf(each) : undefined,
    }));
    const all = league?.standings ?? ranked({ standings });
    const shown = all.filter(({ id }, i) => whole || i < MOST_ROWS || isYou(id));
    return el(
      "section",
      "panel paper league",
      standingsTable(shown, { title }),
      shown.length < all.length && button("raised", () => (whole = true), t("board.all", { count: all.length })),
    );
  };
}

/** @param {Api.MemberStats} member */
const recordOf = ({ played, matches, best_run: run }) => t("book.record", { played, matches, run });

/** @param {Api.RoomView} room @param {Api.MemberStats[]} pair @param {string} title */
function pairFigures(room, pair, title) {
  /** @param {string} label @param {(member: Api.MemberStats) => number} count */
  function line(label, count) {
    const [own, theirs] = pair.map((each) => el("td", "", numberText(count(each))));
    return pair.some(count) && el("tr", { key: label }, own, el("th", { scope: "row" }, label), theirs);
  }
  const [own, theirs] = pair.map((each) => el("th", { scope: "col" }, el("span", "unseen", memberName(each))));
  const lines = [
    line(t("score.matches"), (each) => each.matches),
    line(t("evening.points"), (each) => each.points),
    line(t("book.run"), (each) => each.best_run),
    line(t("book.brought"), (each) => each.brought?.wins ?? 0),
  ];
  return el(
    "section",
    "panel paper match proud",
    el("div", "legend", el("h2", "", t("score.games")), el("span", "", title)),
    el(
      "div",
      duoKind(pair),
      pair.map((each) => winsOf(room, each)),
    ),
    lines.some(Boolean) &&
      el("table", "side-by-side", el("thead", "", el("tr", "", own, el("td"), theirs)), el("tbody", "", lines)),
  );
}

/** Gives the view, which remembers whose games it shows. */
export function headToHead() {
  let chosen = player?.id;
  /** @param {Api.Stats} stats */
  return ({ members, pairs }) => {
    const haveMet = new Set(pairs.flatMap(({ players }) => players));
    const among = fromYou({ members }).filter(({ id }) => haveMet.has(id));
    if (members.length <= 2 || !among.length) return undefined;
    const { id } = among.find((each) => each.id === chosen) ?? among[0];

    /** @param {Api.PairStats} pair */
    function line({ players, wins }) {
      const side = players.indexOf(id);
      const other = members.find((each) => each.id === players[1 - side]);
      const name = el("th", { scope: "row" }, other ? memberName(other) : nameOf({ name: null, former: true }));
      const counts = [wins[side], wins[1 - side]].map((count) => el("td", "", numberText(count)));
      return el("tr", { key: players[1 - side] }, name, counts);
    }
    const own = pairs.filter(({ players }) => players.includes(id)).sort((a, b) => b.played - a.played);
    const heads = [t("book.against"), t("evening.won"), t("book.lost")].map((words) =>
      el("th", { scope: "col" }, words),
    );
    const names = among.map((each) => [each.id, memberName(each)]);
    return el(
      "section",
      "panel paper head-to-head",
      el(
        "label",
        "row",
        el("h2", "", t("book.head")),
        dropDown(names, id, (member) => (chosen = member)),
      ),
      el("table", "", el("thead", "", el("tr", "", heads)), el("tbody", "", own.map(line))),
    );
  };
}
