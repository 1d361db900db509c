// A waiting game's seats: who has come, and the ways to move, to seat a CPU and to invite more.

import { asPlayer } from "../connection/player.js";
import { animalOf, hasPartners, partnerOf } from "../rules/seats.js";
import { fullName } from "../shell/frame.js";
import { taskButton } from "../shell/navigation.js";
import { level } from "../shell/starting.js";
import { art, avatar, el, icon, refill } from "../ui/dom.js";
import { linkBox } from "../ui/share.js";
import { nameOf, t } from "../ui/words.js";

/** @typedef {View | Api.Summary} Seats */

/** Without a seat, the lowest free one. @param {string} id @param {number} [seat] */
export const takeSeat = (id, seat) => asPlayer("POST /games/{id}/join", { id, body: { seat } });

/**
 * Call `show` with each view of the game.
 * @param {{url: string, qr: string}} invitation The link that those who are seated can send on, and its QR code's address.
 */
export function seating({ url, qr }) {
  const seats = el("div", { class: "seats", role: "group", "aria-label": t("house.seats"), tabindex: -1 });
  const share = el("div", "panel", linkBox(t("share.link"), url, qr));
  return {
    element: el("div", "seating", seats, share),

    /** @param {Seats} view
     * @param {{inviting?: boolean, hostAway?: boolean}} state Whether anyone is still to be sent the link, and whether the host is silent. */
    show(view, { inviting = true, hostAway = false }) {
      const arranges = isHost(view) || (hostAway && view.you !== null);
      const focused = seats.contains(document.activeElement);
      const teamed = hasPartners(view) && view.you !== null;
      const taken = view.players.map((player) => [fullName(player), player.host, player.kept_for]);
      share.hidden = view.you === null || !inviting;
      refill(seats, [view.id, teamed, view.you, arranges, taken], () => [
        ...(teamed ? [0, 1].map((i) => el("b", "", t(i === Number(view.you) % 2 ? "team.yours" : "team.other"))) : []),
        ...view.players.map((player, seat) => (player.name === null ? freeSeat : takenSeat)(view, seat, arranges)),
      ]);
      // The button that was pressed has gone.
      if (focused && !seats.contains(document.activeElement)) seats.focus();
    },
  };
}

/** @param {Seats} view */
export const isHost = ({ players, you }) => you !== null && Boolean(players[you].host);

/** @param {Seats} view @param {number} seat @param {boolean} arranges Whether you may add and remove CPUs. */
function takenSeat(view, seat, arranges) {
  const player = view.players[seat];
  const name = fullName(player);
  const remove = () => asPlayer("DELETE /games/{id}/cpu", { id: view.id, body: { seat } });
  const removable = player.cpu && arranges;
  return el(
    "div",
    "chair",
    avatar(animalOf(view, seat)),
    el("b", "", seat === view.you ? t("seat.you", { name }) : name),
    removable
      ? taskButton("raised", remove, t("seat.remove"))
      : el("span", "quiet", t(player.host && !view.room ? "seat.host" : "seat.number", { seat: seat + 1 })),
  );
}

/** @param {Seats} view @param {number} seat @param {boolean} arranges */
function freeSeat(view, seat, arranges) {
  const kept = view.players[seat].kept_for;
  const barred = kept && view.you === null;
  const add = () => asPlayer("POST /games/{id}/cpu", { id: view.id, body: { seat, level: level() } });
  const partner = hasPartners(view) && view.you !== null && seat === partnerOf(view, view.you);
  const words = el(
    "span",
    "",
    el("b", "", kept ? t("seat.kept", { name: nameOf({ name: kept }) }) : t("seat.free", { seat: seat + 1 })),
    !barred && el("span", "quiet", t(partner ? "seat.your_partner" : view.you === null ? "seat.sit" : "seat.move")),
  );
  const face = art(animalOf(view, seat));
  return el(
    "div",
    "chair free",
    barred ? el("div", "sit", face, words) : taskButton("sit", () => takeSeat(view.id, seat), face, words),
    arranges && taskButton("raised", add, icon("plus"), t("seat.add")),
  );
}
