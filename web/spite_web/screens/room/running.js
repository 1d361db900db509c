// Running a room: its menu, its members and its rules. Only the host may change them, and anyone may leave.

import { news } from "../../connection/news.js";
import { player } from "../../connection/player.js";
import { askRoom } from "../../connection/rooms.js";
import { remember, settings } from "../../platform/settings.js";
import { languageButton, lines, link } from "../../shell/frame.js";
import { complain, go, taskButton } from "../../shell/navigation.js";
import { confirmSheet, openSheet, textField, toggle } from "../../shell/sheet.js";
import { button, el, icon, refill } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { rulesForm, showCardsFor } from "../../widgets/house.js";
import { faceIn, fromYou, isYou, memberName } from "../../widgets/members.js";
import { nameButton } from "../../widgets/name.js";
import { houseRulesOf } from "../../widgets/rulebook.js";
import { isUnderWay } from "../../widgets/standings.js";
import { numberRow, paceRow, termsText } from "../../widgets/terms.js";
import { askEvening } from "./evening.js";

const MATCHES = [25, 50, 100];

/** @param {Api.RoomView} room @param {Api.RoomChanges} body */
const alter = ({ id }, body) => askRoom("PATCH /rooms/{id}", { id, body });

/** @param {"leave" | "afresh" | "remove" | "hand_on"} deed @param {() => unknown} act @param {Named} [whom] */
function confirm(deed, act, whom) {
  const values = { name: whom ? nameOf(whom) : "" };
  const title = t(`running.${deed}`);
  confirmSheet({ title, question: t(`running.${deed}_sure`, values), no: t("running.no"), yes: title }, act);
}

/** @param {Api.RoomView} room */
export function openRoomMenu(room) {
  const { id } = room;
  const hosts = isYou(room.host);
  /** @param {string} symbol @param {string} label @param {() => unknown} open */
  function item(symbol, label, open) {
    const leave = () => {
      menu.close();
      open();
    };
    return button("raised", leave, icon(symbol), label);
  }
  const leave = async () =>
    askRoom("DELETE /rooms/{id}/members/{member}", { id, member: String(player?.id) }).then(() => go("/"));
  const takeOver = () => alter(room, { host: player?.id }).then(() => menu.close());
  /** @param {boolean} locked */
  function lock(locked) {
    alter(room, { locked }).catch((error) => {
      /** @type {HTMLInputElement} */ (menu.querySelector("[role=switch]")).checked = !locked;
      complain(error);
    });
  }

  const menu = openSheet(
    t("menu.title"),
    el(
      "div",
      "items",
      item("people", t("room.members", { count: room.members.length }), () => openMembers(room)),
      item("list", t("room.rules"), () => openRules(room)),
      hosts && !isUnderWay(room) && item("clock", t("evening.start"), () => askEvening(room)),
      hosts && link("raised", `/r/${id}/projector`, icon("eye"), t("evening.projector")),
      hosts && item("keys", t("running.rename"), () => askName(room)),
      hosts &&
        item("again", t("running.afresh"), () => confirm("afresh", () => askRoom("DELETE /rooms/{id}/score", { id }))),
      !hosts && room.host_away && taskButton("raised", takeOver, icon("key"), t("running.take_over")),
      link("raised", "/rules", icon("help"), t("rules.title")),
      languageButton("raised"),
      item("flag", t("running.leave"), () => confirm("leave", leave)),
    ),
    hosts && toggle(t("running.lock"), room.locked, lock),
    el("div", "foot", nameButton()),
  );
}

/** @param {Api.RoomView} room */
function askName(room) {
  const input = el("input", {
    type: "text",
    maxlength: 32,
    dir: "auto",
    value: room.named && room.name,
    autofocus: true,
  });
  const save = taskButton("gold", () => alter(room, { name: input.value }).then(() => sheet.close()), t("me.save"));
  const sheet = openSheet(t("running.rename"), ...textField(t("running.name"), input, save));
}

/** @param {Api.RoomView} room */
export function openRules(room) {
  const { rules, turn_seconds, match_to } = room;
  const scoring = el("p", "quiet", t("score.how", { points: match_to }));
  const running =
    room.members.some(({ points }) => points) &&
    el("p", "quiet", t("running.next_match", { points: room.match_target }));
  if (!isYou(room.host)) {
    const name = nameOf(room.members.find(({ id }) => id === room.host) ?? { name: "" });
    return openSheet(
      t("room.rules"),
      el("p", "", termsText(room)),
      houseRulesOf({ rules }),
      scoring,
      match_to !== room.match_target && running,
      el("p", "quiet", t("running.by_host", { name })),
    );
  }
  /** Only what is changed here, so that nothing that was set elsewhere meanwhile is undone. @type {Api.RoomChanges} */
  const terms = {};
  let shown = rules;
  let { numbers } = settings;
  /** @param {Rules} chosen */
  function chooseRules(chosen) {
    showCardsFor(shown, chosen);
    terms.rules = shown = chosen;
  }
  async function save() {
    await alter(room, terms);
    numbers = settings.numbers;
    sheet.close();
  }
  const sheet = openSheet(
    t("room.rules"),
    rulesForm(rules, chooseRules),
    paceRow(turn_seconds, (seconds) => Object.assign(terms, { turn_seconds: seconds })),
    numberRow(t("running.match"), t("running.match_note"), MATCHES, match_to, String, (points) =>
      Object.assign(terms, { match_to: points }),
    ),
    running,
    el("div", "pinned", taskButton("gold", save, t("me.save")), el("p", "quiet", t("running.from_next"))),
  );
  sheet.addEventListener("close", () => remember({ numbers }));
  return sheet;
}

/** @param {Api.RoomView} room */
export function openMembers(room) {
  const { id } = room;
  const list = el("div", { class: "stack", tabindex: 0 });

  /** @param {Api.MemberView} member */
  function row(member) {
    const marks = [member.id === room.host && t("running.host"), member.here && t("running.here")];
    const facts = [...marks, t("score.points", { count: member.points })];
    const about = lines(memberName(member), facts.filter(Boolean).join(" · "));
    about.append(el("span", "quiet", t("score.record", { matches: member.matches, wins: member.wins })));
    const remove = () => askRoom("DELETE /rooms/{id}/members/{member}", { id, member: member.id });
    const deeds = isYou(room.host) && !isYou(member.id);
    return el(
      "li",
      "",
      el("div", "", faceIn(room, member.id), about),
      deeds &&
        el(
          "div",
          "",
          button(
            "plain",
            () => confirm("hand_on", () => alter(room, { host: member.id }), member),
            el("u", "", t("running.hand_on")),
          ),
          button("plain", () => confirm("remove", remove, member), el("u", "", t("running.remove"))),
        ),
    );
  }

  /** @param {Api.MemberId} member */
  function removedRow(member) {
    const letBack = () => askRoom("DELETE /rooms/{id}/removed/{member}", { id, member: member.id });
    const about = lines(nameOf(member), t("running.removed"));
    return el("li", "", el("div", "", about, taskButton("plain", letBack, el("u", "", t("running.let_back")))));
  }

  function draw() {
    if (!sheet.isConnected) return removeEventListener("news", draw);
    room = news.room?.id === id ? news.room : room;
    const { members, host, removed = [] } = room;
    refill(list, [members, host, removed], () => [
      el("ul", "games members", ...fromYou(room).map(row), ...removed.map(removedRow)),
    ]);
  }
  const sheet = openSheet(t("running.members"), list);
  addEventListener("news", draw);
  draw();
}
