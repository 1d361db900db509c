// "We played with real cards": writing a game into the book.

import { Refusal } from "../../../connection/api.js";
import { player } from "../../../connection/player.js";
import { askRoom } from "../../../connection/rooms.js";
import { serverNow } from "../../../connection/time.js";
import { boot } from "../../../platform/settings.js";
import { hex } from "../../../platform/values.js";
import { notify } from "../../../shell/notice.js";
import { openSheet } from "../../../shell/sheet.js";
import { setAlert } from "../../../shell/strip.js";
import { taskButton } from "../../../shell/tasks.js";
import { button, el, icon } from "../../../ui/dom.js";
import { t } from "../../../ui/words.js";
import { faceIn, fromYou, memberName } from "../../../widgets/members.js";
import { aloneNote, guestButton } from "../guests.js";
import { countDraft } from "./counts.js";

const MOST = { players: 6, cards: 99 };
const PARTNERS_FROM = 4;
const FIRST_DAY = "1970-01-02";

/** @param {LiveRoom} latest @param {string} [opponent] */
export function askResult(latest, opponent) {
  /** By which the server knows a second Save for the same game. */
  const key = hex(crypto.getRandomValues(new Uint8Array(16)));
  const ticked = new Set([player?.id, opponent]);
  /** Empty for a draw. @type {string[] | undefined} */
  let winners;
  const openedOn = dayOf(serverNow());
  let day = openedOn;
  /** @type {Record<string, ReturnType<typeof countDraft>>} */
  const cardsLeft = {};
  /** @param {string} id */
  const cardsOf = (id) => (cardsLeft[id] ??= countDraft(MOST.cards));
  const isPair = () => latest().members.length <= 2;
  const players = () => fromYou(latest()).filter(({ id }) => isPair() || ticked.has(id));

  function points() {
    const lead = players().reduce(
      (sum, { id }) => sum + (winners?.includes(id) ? -1 : 1) * (cardsOf(id).value() ?? 0),
      0,
    );
    return winners?.length ? boot.win_points + Math.max(0, lead) : 0;
  }

  function complaint() {
    const count = players().length;
    if (count < 2 || count > MOST.players) return t("book.pick_players");
    const allPlayed = winners?.every((id) => players().some((each) => each.id === id));
    if (!allPlayed || winners?.length === count) return t("book.pick_winner");
    if (day < FIRST_DAY || day > dayOf(serverNow()) || day.length > FIRST_DAY.length) return t("book.bad_date");
    return players()
      .map(({ id }) => cardsOf(id).complaint())
      .find(Boolean);
  }

  /** @param {boolean} unlessWritten */
  async function write(unlessWritten) {
    const at = day === openedOn ? undefined : momentOn(day);
    const game = { players: players().map(({ id }) => id), winners: winners ?? [], points: points(), at };
    const body = /** @type {Api.NewResult} */ ({ ...game, key, unless_written: unlessWritten });
    await askRoom("POST /rooms/{id}/results", { id: latest().id, body });
    sheet.close();
    setAlert("book", { text: t("book.saved") });
  }

  async function save() {
    const words = complaint();
    if (words) return notify(words);
    return write(true).catch((error) => {
      if (!(error instanceof Refusal && error.code === "already_written")) throw error;
      askIfSame(sheet.close, () => write(false));
    });
  }

  /** @param {Api.MemberView} member */
  const faced = (member) => [faceIn(latest(), member.id), memberName(member)];

  function whoPlayed() {
    /** @param {string} id */
    function tick(id) {
      if (!ticked.delete(id)) ticked.add(id);
      winners = undefined;
    }
    const choices = fromYou(latest()).map((member) =>
      choice("checkbox", member.id, ticked.has(member.id), () => tick(member.id), memberName(member)),
    );
    return group(t("book.who_played"), "many", choices);
  }

  function whoWon() {
    const inTeams = players().length >= PARTNERS_FROM;
    const type = inTeams ? "checkbox" : "radio";
    /** @param {string} id */
    function choose(id) {
      const others = inTeams ? (winners?.filter((each) => each !== id) ?? []) : [];
      const chosen = winners?.includes(id) ? others : [...others, id];
      winners = chosen.length ? chosen : undefined;
    }
    const isDraw = winners?.length === 0;
    return group(t("book.who_won"), "winners", [
      inTeams && el("p", "quiet", t("book.partners")),
      players().map((each) => choice(type, each.id, winners?.includes(each.id), () => choose(each.id), faced(each))),
      choice(type, "draw", isDraw, () => (winners = isDraw ? undefined : []), t("past.draw")),
    ]);
  }

  function details() {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (day = target.value);
    const date = el("input", { type: "date", value: openedOn, min: FIRST_DAY, max: dayOf(serverNow()), oninput });
    const cards = players().map((each) =>
      el("label", { class: "row", key: each.id }, memberName(each), cardsOf(each.id).input()),
    );
    return el(
      "details",
      "particulars",
      el("summary", "", t("book.more"), icon("down")),
      el("label", "row", t("book.date"), date),
      group(t("book.cards_left"), "cards-left", cards),
    );
  }

  const form = () => [
    aloneNote(latest()),
    !isPair() && whoPlayed(),
    latest().members.length !== 2 && guestButton(latest(), (id) => ticked.add(id)),
    players().length > 1 && [whoWon(), details()],
  ];
  const pinned = () => [
    el("p", { class: "quiet", role: "status" }, points() > 0 && t("book.worth", { count: points() })),
    taskButton("gold", save, t("me.save")),
  ];
  const sheet = openSheet(t("book.real"), form, { kind: "real-cards", pinned });
}

/** @param {() => void} giveUp @param {() => Promise<void>} writeAnyway */
function askIfSame(giveUp, writeAnyway) {
  function same() {
    sheet.close();
    giveUp();
  }
  const sheet = openSheet(t("book.same"), () => [
    el("p", "", t("book.same_why")),
    button("gold", same, t("book.same_yes")),
    taskButton("raised", () => writeAnyway().then(sheet.close), t("book.same_no")),
  ]);
}

/** @param {string} title @param {string} kind @param {Child} content */
const group = (title, kind, content) => el("fieldset", kind, el("legend", "", title), content);

/** @param {"radio" | "checkbox"} type @param {string} key @param {boolean | undefined} checked
 * @param {() => unknown} onchange @param {Child} words */
const choice = (type, key, checked, onchange, words) =>
  el(
    "label",
    { class: "choice", key },
    el("input", { type, name: type === "radio" && "winner", checked, onchange }),
    el("span", "", words, icon("tick")),
  );

/** In the device's zone, as a date field writes it. @param {number} moment */
function dayOf(moment) {
  const offset = new Date(moment).getTimezoneOffset() * 60_000;
  return new Date(moment - offset).toISOString().slice(0, 10);
}

/** At the present time of day, so that several games of one day keep the order in which they are written in.
 * @param {string} day */
function momentOn(day) {
  const [year, month, date] = day.split("-").map(Number);
  return new Date(serverNow()).setFullYear(year, month - 1, date);
}
