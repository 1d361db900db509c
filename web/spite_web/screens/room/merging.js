// Making two members one: a guest has got a phone, or someone has come back as someone new.

import { askRoom } from "../../connection/rooms.js";
import { store, stored } from "../../platform/settings.js";
import { can } from "../../shell/games.js";
import { notify } from "../../shell/notice.js";
import { confirmSheet, openSheet } from "../../shell/sheet.js";
import { dropDown } from "../../ui/controls.js";
import { button, el } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";
import { isYou } from "../../widgets/members.js";

/** @typedef {Api.MemberId & {guest?: true, left?: true}} Someone */

/** The pairs of namesakes who were said to be two people. */
const TWO_PEOPLE = "spite.two_people";

/** @param {Someone} member */
function labelOf(member) {
  const name = nameOf(member);
  if (member.left) return t("evening.left", { name });
  return member.guest ? t("people.guest_named", { name }) : name;
}

/** @param {Api.RoomView} room @param {Someone} old @param {Someone} heir */
function confirmMerge({ id }, old, heir, then = () => {}) {
  const question = () => t("people.merge_sure", { old: labelOf(old), name: labelOf(heir) });
  const merge = () =>
    askRoom("POST /rooms/{id}/members/{member}/merge", { id, member: old.id, body: { into: heir.id } });
  confirmSheet({ title: t("people.merge"), question, yes: t("people.merge_yes") }, () => merge().then(then));
}

/** A name as it sounds, however it was typed. @param {Someone} member */
const spoken = ({ name }) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{P}\s]/gu, "");

/** Each member with a device who has a guest's name, or an earlier member's. @param {Api.RoomView} room */
function namesakes({ members }) {
  const names = members.map(spoken);
  return members.flatMap((heir, later) =>
    members
      .filter((old, i) => !heir.guest && names[i] === names[later] && (old.guest || i < later) && !isYou(old.id))
      .map((old) => ({ old, heir, key: `${old.id} ${heir.id}` })),
  );
}

/** @param {Api.RoomView} room */
export function twinOffer(room) {
  /** @type {string[]} */
  const refused = stored(TWO_PEOPLE) ?? [];
  const twins = can(room, "manage") && namesakes(room).find(({ key }) => !refused.includes(key));
  if (!twins) return undefined;
  // "Guest" tells the two apart, and a number would only be in the way.
  const [old, heir] = [twins.old, twins.heir].map((each) =>
    twins.old.guest ? { ...each, namesake: undefined } : each,
  );
  return el(
    "section",
    "panel stack calling",
    el("p", "", t("people.twin", { old: labelOf(old), name: labelOf(heir) })),
    el(
      "div",
      "pair",
      button("raised", () => confirmMerge(room, old, heir), t("people.twin_yes")),
      button("raised", () => store(TWO_PEOPLE, [...refused, twins.key]), t("people.twin_no")),
    ),
  );
}

/** For any two, of whom the first may have left. @param {LiveRoom} latest */
export async function askMerge(latest) {
  const { members: inBook } = await askRoom("GET /rooms/{id}/stats", { id: latest().id });
  const chosen = { old: "", heir: "" };
  const olds = () => [...latest().members.filter(({ id }) => !isYou(id)), ...inBook.filter(({ left }) => left)];

  /** @param {keyof typeof chosen} part @param {string} label @param {Someone[]} among */
  function choice(part, label, among) {
    const options = [["", "…"], ...among.map((each) => [each.id, labelOf(each)])];
    return el(
      "label",
      "field",
      label,
      dropDown(options, chosen[part], (id) => (chosen[part] = id)),
    );
  }
  function next() {
    const old = olds().find(({ id }) => id === chosen.old);
    const heir = latest().members.find(({ id }) => id === chosen.heir);
    return old && heir && old !== heir
      ? confirmMerge(latest(), old, heir, sheet.close)
      : notify(t("people.merge_pick"));
  }
  const sheet = openSheet(t("people.merge"), () => [
    el("p", "", t("people.merge_how")),
    choice("old", t("people.merge_old"), olds()),
    choice("heir", t("people.merge_new"), latest().members),
    button("gold", next, t("pager.next")),
  ]);
}
