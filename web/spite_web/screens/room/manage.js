// Managing a room: its menu, its name and its rules.

import { player } from "../../connection/player.js";
import { askRoom } from "../../connection/rooms.js";
import { remember, settings } from "../../platform/settings.js";
import { languageButton } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { go } from "../../shell/navigation.js";
import { confirmSheet, menuItem, openSheet } from "../../shell/sheet.js";
import { taskButton } from "../../shell/tasks.js";
import { draft, link, textField, toggle } from "../../ui/controls.js";
import { el, icon } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { rulesForm } from "../../widgets/house.js";
import { withDevices } from "../../widgets/members.js";
import { NAME_INPUT, nameButton } from "../../widgets/name.js";
import { openNotes } from "../../widgets/notes.js";
import { pushSwitch } from "../../widgets/push.js";
import { askReport } from "../../widgets/report.js";
import { houseRulesOf } from "../../widgets/rulebook.js";
import { isUnderWay } from "../../widgets/standings.js";
import { numberRow, paceRow, termsText } from "../../widgets/terms.js";
import { bookLink } from "./downloads.js";
import { askEvening, projectorLink } from "./evening.js";
import { askSeason } from "./league.js";

const MATCHES = [25, 50, 100];

/** @param {Api.RoomView} room @param {Api.RoomChanges} body */
export const alter = ({ id }, body) => askRoom("PATCH /rooms/{id}", { id, body });

/** @param {Api.RoomView} room @param {string} member */
export const remove = ({ id }, member) => askRoom("DELETE /rooms/{id}/members/{member}", { id, member });

/** @param {LiveRoom} latest */
export function openRoomMenu(latest) {
  openSheet(t("menu.title"), (menu) => {
    const room = latest();
    const takeOver = () => alter(room, { host: player?.id }).then(menu.close);
    const rename = () =>
      askName(t("running.rename"), t("running.name"), room.named ? room.name : "", (name) => alter(room, { name }));
    return [
      el(
        "div",
        "items",
        menuItem(menu, "note", t("note.write"), () => openNotes(latest)),
        menuItem(menu, "list", t("room.rules"), () => openRules(latest)),
        can(room, "manage") && [
          menuItem(menu, "keys", t("running.rename"), rename),
          menuItem(menu, "people", t("league.tools"), () => openClubTools(latest)),
        ],
        can(room, "take_over") && taskButton("raised", takeOver, icon("key"), t("running.take_over")),
        link("raised", "/rules", icon("help"), t("rules.title")),
        languageButton("raised"),
        menuItem(menu, "note", t("report.title"), () => askReport({ room: room.id })),
        menuItem(menu, "flag", t("running.leave"), () => askToLeave(latest)),
      ),
      pushSwitch(),
      el("div", "foot", nameButton()),
    ];
  });
}

/** What a couple seldom needs. @param {LiveRoom} latest */
function openClubTools(latest) {
  openSheet(t("league.tools"), (sheet) =>
    el(
      "div",
      "items",
      menuItem(sheet, "again", t("league.new_season"), () => askSeason(latest, false)),
      menuItem(sheet, "list", t("league.new"), () => askSeason(latest, true)),
      can(latest(), "start_evening") &&
        !isUnderWay(latest()) &&
        menuItem(sheet, "clock", t("evening.start"), () => askEvening(latest)),
      projectorLink(latest()),
    ),
  );
}

/** @param {LiveRoom} latest */
function askToLeave(latest) {
  const isLast = () => withDevices(latest()).length === 1;
  const words = {
    title: t("running.leave"),
    question: () => t(isLast() ? "running.delete_sure" : "running.leave_sure"),
    offer: () => isLast() && bookLink(latest()),
    yes: t(isLast() ? "running.delete" : "running.leave"),
  };
  confirmSheet(words, () => remove(latest(), String(player?.id)).then(() => go("/")));
}

/** @param {string} title @param {string} label @param {string} first @param {(name: string) => Promise<unknown>} save */
export function askName(title, label, first, save) {
  const name = draft(first);
  openSheet(title, ({ close }) => {
    const send = taskButton("gold", () => save(name.text).then(close), t("me.save"));
    return textField(label, { ...NAME_INPUT, ...name.typed }, send);
  });
}

/** @param {LiveRoom} latest */
const openRules = (latest) =>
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
   * @type {Partial<Pick<Api.RoomView, "rules" | "turn_seconds" | "match_to" | "hints">>} */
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
      toggle(t("house.hints"), room.hints, () => (changes.hints = !room.hints)),
      el("p", "note quiet", t("head_start.in_room")),
    ];
  }
  const pinned = () => [taskButton("gold", save, t("me.save")), el("p", "quiet", t("running.from_next"))];
  const sheet = openSheet(t("room.rules"), form, { pinned, stays: () => can(latest(), "manage") });
  sheet.signal.addEventListener("abort", () => remember({ numbers }));
}
