// Managing a room: its menu, its members and its rules.

import { player } from "../../connection/player.js";
import { askRoom } from "../../connection/rooms.js";
import { remember, settings } from "../../platform/settings.js";
import { dotted, languageButton, lines } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { confirmSheet, menuItem, openSheet } from "../../shell/sheet.js";
import { task, taskButton } from "../../shell/tasks.js";
import { draft, link, textField, toggle } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { rulesForm } from "../../widgets/house.js";
import { faceIn, fromYou, isYou, memberName } from "../../widgets/members.js";
import { NAME_INPUT, nameButton } from "../../widgets/name.js";
import { houseRulesOf } from "../../widgets/rulebook.js";
import { isUnderWay } from "../../widgets/standings.js";
import { numberRow, paceRow, termsText } from "../../widgets/terms.js";
import { askEvening, projectorLink } from "./evening.js";

const MATCHES = [25, 50, 100];

/** @param {Api.RoomView} room @param {Api.RoomChanges} body */
const alter = ({ id }, body) => askRoom("PATCH /rooms/{id}", { id, body });

/** @param {Api.RoomView} room @param {string} member */
const remove = ({ id }, member) => askRoom("DELETE /rooms/{id}/members/{member}", { id, member });

/** @param {"leave" | "afresh" | "remove" | "hand_on"} action @param {() => unknown} act @param {Named} [whom] */
function confirmThen(action, act, whom) {
  const question = () => t(`running.${action}_sure`, { name: whom ? nameOf(whom) : "" });
  confirmSheet({ title: t(`running.${action}`), question }, act);
}

/** @param {LiveRoom} latest */
export function openRoomMenu(latest) {
  const { id } = latest();
  const afresh = () => confirmThen("afresh", () => askRoom("DELETE /rooms/{id}/score", { id }));
  const leave = () => confirmThen("leave", () => remove(latest(), String(player?.id)).then(() => go("/")));
  const lock = task(({ target }) => alter(latest(), { locked: target.checked }));
  openSheet(t("menu.title"), (menu) => {
    const room = latest();
    const takeOver = () => alter(room, { host: player?.id }).then(menu.close);
    return [
      el(
        "div",
        "items",
        menuItem(menu, "people", t("room.members", { count: room.members.length }), () => openMembers(latest)),
        menuItem(menu, "list", t("room.rules"), () => openRules(latest)),
        can(room, "start_evening") &&
          !isUnderWay(room) &&
          menuItem(menu, "clock", t("evening.start"), () => askEvening(latest)),
        can(room, "manage") && [
          projectorLink(room),
          menuItem(menu, "keys", t("running.rename"), () => askName(room)),
          menuItem(menu, "again", t("running.afresh"), afresh),
        ],
        can(room, "take_over") && taskButton("raised", takeOver, icon("key"), t("running.take_over")),
        link("raised", "/rules", icon("help"), t("rules.title")),
        languageButton("raised"),
        menuItem(menu, "flag", t("running.leave"), leave),
      ),
      can(room, "manage") && toggle(t("running.lock"), room.locked, lock),
      el("div", "foot", nameButton()),
    ];
  });
}

/** @param {Api.RoomView} room */
function askName(room) {
  const name = draft(room.named ? room.name : "");
  openSheet(t("running.rename"), ({ close }) => {
    const save = taskButton("gold", () => alter(room, { name: name.text }).then(close), t("me.save"));
    return textField(t("running.name"), { ...NAME_INPUT, ...name.typed }, save);
  });
}

/** @param {LiveRoom} latest */
export const openRules = (latest) =>
  can(latest(), "manage") ? editRules(latest) : openSheet(t("room.rules"), () => roomRules(latest()));

/** @param {Api.RoomView} room */
function roomRules(room) {
  const name = nameOf(room.members.find(({ id }) => id === room.host) ?? { name: "" });
  return [
    el("p", "", termsText(room)),
    houseRulesOf(room),
    el("p", "quiet", t("score.how", { points: room.match_to })),
    room.match_to !== room.match_target && matchInPlay(room),
    el("p", "quiet", t("running.by_host", { name })),
  ];
}

/** @param {Api.RoomView} room */
const matchInPlay = ({ members, match_target: points }) =>
  members.some((member) => member.points) && el("p", "quiet", t("running.next_match", { points }));

/** @param {LiveRoom} latest */
function editRules(latest) {
  /** Only what is changed here, so that nothing that was set elsewhere meanwhile is undone.
   * @type {Partial<Pick<Api.RoomView, "rules" | "turn_seconds" | "match_to">>} */
  const changes = {};
  /** The form may turn the cards into numbers, which lasts only if it is saved. */
  let { numbers } = settings;
  async function save() {
    await alter(latest(), changes);
    numbers = settings.numbers;
    sheet.close();
  }
  function form() {
    const room = { ...latest(), ...changes };
    return [
      rulesForm(room.rules, (rules) => (changes.rules = rules)),
      paceRow(room.turn_seconds, (seconds) => (changes.turn_seconds = seconds)),
      numberRow(
        t("running.match"),
        t("running.match_note"),
        MATCHES,
        room.match_to,
        String,
        (points) => (changes.match_to = points),
      ),
      matchInPlay(room),
    ];
  }
  const pinned = () => [taskButton("gold", save, t("me.save")), el("p", "quiet", t("running.from_next"))];
  const sheet = openSheet(t("room.rules"), form, { pinned, stays: () => can(latest(), "manage") });
  sheet.signal.addEventListener("abort", () => remember({ numbers }));
}

/** @param {LiveRoom} latest */
export function openMembers(latest) {
  openSheet(t("running.members"), () => {
    const room = latest();
    const members = fromYou(room).map((member) => memberRow(room, member));
    return el(
      "ul",
      { class: "games members", tabindex: 0 },
      members,
      room.removed?.map((member) => removedRow(room, member)),
    );
  });
}

/** @param {Api.RoomView} room @param {Api.MemberView} member */
function memberRow(room, member) {
  const { id, here, points, matches, wins } = member;
  const facts = dotted(
    id === room.host && t("running.host"),
    here && t("running.here"),
    t("score.points", { count: points }),
  );
  /** @param {"hand_on" | "remove"} action @param {() => unknown} act */
  const ask = (action, act) =>
    button("plain", () => confirmThen(action, act, member), el("u", "", t(`running.${action}`)));
  const actions = [
    can(room, "hand_over") && ask("hand_on", () => alter(room, { host: id })),
    can(room, "manage") && ask("remove", () => remove(room, id)),
  ];
  return el(
    "li",
    { key: id },
    el("div", "", faceIn(room, id), lines(memberName(member), facts, t("score.record", { matches, wins }))),
    !isYou(id) && actions.some(Boolean) && el("div", "", actions),
  );
}

/** @param {Api.RoomView} room @param {Api.MemberId} member */
function removedRow({ id }, member) {
  const letBack = () => askRoom("DELETE /rooms/{id}/removed/{member}", { id, member: member.id });
  const about = lines(nameOf(member), t("running.removed"));
  return el(
    "li",
    { key: `removed ${member.id}` },
    el("div", "", about, taskButton("plain", letBack, el("u", "", t("running.let_back")))),
  );
}
