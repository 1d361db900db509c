// "Bring your score": the wins, matches and points from before the room.

import { askRoom } from "../../../connection/rooms.js";
import { can } from "../../../shell/games.js";
import { notify } from "../../../shell/notice.js";
import { openSheet } from "../../../shell/sheet.js";
import { taskButton } from "../../../shell/tasks.js";
import { el } from "../../../ui/dom.js";
import { t } from "../../../ui/words.js";
import { faceIn, fromYou, memberName } from "../../../widgets/members.js";
import { aloneNote, guestButton } from "../guests.js";
import { countDraft } from "./counts.js";

const MOST = { wins: 1_000_000, matches: 1_000_000, points: 10_000_000 };

/** @param {Api.Score} [score] */
const draftsOf = (score) => ({
  wins: countDraft(MOST.wins, score?.wins),
  matches: countDraft(MOST.matches, score?.matches),
  points: countDraft(MOST.points, score?.points),
});

/** @param {LiveRoom} latest */
export async function askOpening(latest) {
  const { id } = latest();
  const { members: brought } = await askRoom("GET /rooms/{id}/opening", { id });
  /** @type {Record<string, ReturnType<typeof draftsOf>>} */
  const typed = {};

  async function save() {
    // What those who have left brought with them stays as it is.
    const members = { ...brought };
    for (const member of latest().members) {
      const { wins, matches, points } = typed[member.id];
      const complaint = wins.complaint() || matches.complaint() || points.complaint();
      if (complaint) return notify(complaint);
      members[member.id] = { wins: wins.value() ?? 0, matches: matches.value() ?? 0, points: points.value() ?? 0 };
    }
    await askRoom("PUT /rooms/{id}/opening", { id, body: { members } });
    return sheet.close();
  }

  /** @param {Api.MemberView} member */
  function fields(member) {
    typed[member.id] ??= draftsOf(brought[member.id]);
    const { wins, matches, points } = typed[member.id];
    return el(
      "fieldset",
      { class: "brought", key: member.id },
      el("legend", "", faceIn(latest(), member.id), memberName(member)),
      el("label", "field", t("score.games"), wins.input()),
      el("label", "field", t("score.matches"), matches.input()),
      el("label", "field", t("evening.points"), points.input()),
    );
  }

  const form = () => [
    el("p", "", t("book.bring_how")),
    fromYou(latest()).map(fields),
    aloneNote(latest()),
    latest().members.length !== 2 && guestButton(latest()),
  ];
  const pinned = () => taskButton("gold", save, t("me.save"));
  const sheet = openSheet(t("book.bring"), form, { pinned, stays: () => can(latest(), "manage") });
}
