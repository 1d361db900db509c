// A room's third tab: its members and guests, and the ways to bring in more.

import { askRoom } from "../../connection/rooms.js";
import { dotted, lines, panel, rows } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { confirmSheet, menuItem, openSheet } from "../../shell/sheet.js";
import { complain, task, taskButton } from "../../shell/tasks.js";
import { toggle } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { linkBox, roomLink } from "../../ui/share.js";
import { nameOf, t } from "../../ui/words.js";
import { headStartRow } from "../../widgets/house.js";
import { faceIn, fromYou, isYou, memberName, withDevices } from "../../widgets/members.js";
import { column, roomTab } from "./frame.js";
import { guestButton } from "./guests.js";
import { alter, askName, remove } from "./manage.js";
import { askMerge, twinOffer } from "./merging.js";
import { deal } from "./next.js";

export const people = roomTab("people", (latest) => () => {
  const room = latest();
  const lock = task(({ target }) => alter(room, { locked: target.checked }));
  const list = rows([
    fromYou(room).map((member) => memberRow(latest, member)),
    room.removed?.map((member) => removedRow(room, member)),
  ]);
  return [
    column(
      twinOffer(room),
      el(
        "div",
        "pair",
        button("gold", () => openLink(latest), icon("link"), t("people.invite")),
        guestButton(room),
      ),
      panel(t("room.members", { count: room.members.length }), [
        isClub(room) && el("p", "note quiet", t("people.choose")),
        list,
      ]),
      can(room, "manage") && [
        el("div", "panel tell", toggle(t("running.lock"), room.locked, lock)),
        room.members.length > 1 &&
          el(
            "div",
            "foot",
            taskButton("plain", () => askMerge(latest), t("people.merge")),
          ),
      ],
    ),
  ];
});

/** A couple needs no co-host, and has no choice of whom to play. @param {Api.RoomView} room */
const isClub = (room) => withDevices(room).length > 2;

/** @param {LiveRoom} latest */
function openLink(latest) {
  const { url, qr } = roomLink(latest().id);
  openSheet(t("room.link"), () => [
    latest().locked && el("p", "warning", t("room.locked_note")),
    linkBox(t("room.link"), url, qr),
  ]);
}

/** @param {LiveRoom} latest @param {Api.MemberView} member */
function memberRow(latest, member) {
  const room = latest();
  const { id, guest, cohost, here, head_start: count } = member;
  const facts = dotted(
    id === room.host && t("running.host"),
    cohost && t("people.cohost"),
    guest && t("people.guest"),
    count !== undefined && t("head_start.cards", { count }),
    here && !isYou(id) && t("running.here"),
  );
  const cells = [faceIn(room, id), lines(isYou(id) ? t("seat.you", { name: nameOf(member) }) : nameOf(member), facts)];
  const hasActions = can(room, "manage") || (!isYou(id) && !guest && can(room, "deal"));
  const content = hasActions ? button("", () => openMember(latest, member), cells, icon("next")) : el("div", "", cells);
  return el("li", { key: id }, content);
}

/** @param {LiveRoom} latest @param {Api.MemberView} opened */
function openMember(latest, opened) {
  const { id } = opened;
  const present = () => latest().members.find((each) => each.id === id);
  /** @param {Api.MemberChanges} body */
  const change = (body) => askRoom("PATCH /rooms/{id}/members/{member}", { id: latest().id, member: id, body });
  /** @param {string} title @param {string} sure @param {() => unknown} act */
  const asking = (title, sure, act) => () =>
    confirmSheet({ title, question: () => t(sure, { name: nameOf(opened) }) }, act);
  const rename = () => askName(t("people.rename"), t("people.guest_name"), opened.name, (name) => change({ name }));
  const handOn = asking(t("running.hand_on"), "running.hand_on_sure", () => alter(latest(), { host: id }));
  const removeSure = opened.guest ? "people.remove_sure" : "running.remove_sure";
  const sendAway = asking(t("running.remove"), removeSure, () => remove(latest(), id));
  const nameCohost = task(({ target }) => change({ cohost: target.checked }));
  /** It shows while it is on its way. @type {number | undefined} */
  let chosen;
  /** @param {number} cards */
  async function giveHeadStart(cards) {
    chosen = cards;
    await change({ head_start: cards }).catch((error) => {
      chosen = undefined;
      complain(error);
    });
  }

  /** @param {import("../../shell/dialogs.js").Dialog} sheet */
  function actions(sheet) {
    const room = latest();
    const { guest, cohost, head_start: cards = 0 } = present() ?? opened;
    const headStart = can(room, "manage") && [
      headStartRow(t("head_start.title"), room.rules, chosen ?? cards, giveHeadStart),
      el("p", "note quiet", t("head_start.how")),
    ];
    if (isYou(id)) return headStart;
    return [
      !guest && can(room, "deal") && taskButton("gold", () => deal(room, [id]), icon("play"), t("people.ask")),
      !guest &&
        can(room, "name_cohosts") &&
        (cohost || isClub(room)) &&
        toggle(t("people.make_cohost"), Boolean(cohost), nameCohost),
      headStart,
      el(
        "div",
        "items",
        guest && can(room, "manage") && menuItem(sheet, "keys", t("people.rename"), rename),
        !guest && can(room, "hand_over") && menuItem(sheet, "key", t("running.hand_on"), handOn),
        can(room, "manage") && id !== room.host && menuItem(sheet, "bin", t("running.remove"), sendAway),
      ),
    ];
  }
  openSheet(memberName(opened), actions, { stays: present });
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
