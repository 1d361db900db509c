// A waiting game's seats: who has come, and the ways to move, to seat a CPU and to invite more.

import { asPlayer } from "../connection/player.js";
import { animalOf, hasPartners, partnerOf, teams } from "../rules/seats.js";
import { can, fullName } from "../shell/games.js";
import { level } from "../shell/starting.js";
import { taskButton } from "../shell/tasks.js";
import { art, avatar, el, icon } from "../ui/dom.js";
import { linkBox } from "../ui/share.js";
import { nameOf, t } from "../ui/words.js";

/** @typedef {View | Api.Summary} Seats */

/** Without a seat, the lowest free one. @param {string} id @param {number} [seat] */
export const takeSeat = (id, seat) => asPlayer("POST /games/{id}/join", { id, body: { seat } });

/**
 * @param {Seats} view
 * @param {boolean | undefined} hostAway Anyone who is seated may then seat a CPU.
 * @param {{url: string, qr: string} | false} invitation The link to send on, and its QR code's address.
 */
export function seating(view, hostAway, invitation) {
  const seated = view.you !== null;
  const seatsCpus = can(view, "seat_cpu") || (seated && Boolean(hostAway));
  // Each team has a column, since partners sit a row's length apart.
  const pairs = hasPartners(view) ? teams({ ...view, you: 0 }) : [];
  /** @param {number[]} team */
  const teamName = (team) =>
    el("b", "", team.some((seat) => seat === view.you) ? t("team.yours") : t("team.number", { number: team[0] + 1 }));
  const seats = el(
    "div",
    {
      class: view.players.length > 4 ? "seats three-wide" : "seats",
      role: "group",
      "aria-label": t("house.seats"),
      tabindex: -1,
    },
    pairs.map(teamName),
    view.players.map((player, seat) => (player.name === null ? freeSeat : takenSeat)(view, seat, seatsCpus)),
  );
  const share = seated && invitation && el("div", "panel", linkBox(t("share.link"), invitation.url, invitation.qr));
  return el("div", "seating", seats, share);
}

/** @param {Seats} view @param {number} seat @param {boolean} seatsCpus */
function takenSeat(view, seat, seatsCpus) {
  const player = view.players[seat];
  const name = fullName(player);
  const remove = () => asPlayer("DELETE /games/{id}/cpu", { id: view.id, body: { seat } });
  return el(
    "div",
    "chair",
    avatar(animalOf(view, seat)),
    el("b", "", seat === view.you ? t("seat.you", { name }) : name),
    player.cpu && seatsCpus
      ? taskButton("raised", remove, t("seat.remove"))
      : el("span", "quiet", t(player.host && !view.room ? "seat.host" : "seat.number", { seat: seat + 1 })),
  );
}

/** @param {Seats} view @param {number} seat @param {boolean} seatsCpus */
function freeSeat(view, seat, seatsCpus) {
  const { kept_for: kept, kept_for_you: yours } = view.players[seat];
  const isOpen = yours || can(view, "change_seat") || (can(view, "join") && !kept);
  const add = () => asPlayer("POST /games/{id}/cpu", { id: view.id, body: { seat, level: level() } });
  const partner = hasPartners(view) && view.you !== null && seat === partnerOf(view, view.you);
  const words = el(
    "span",
    "",
    el("b", "", kept ? t("seat.kept", { name: nameOf({ name: kept }) }) : t("seat.free", { seat: seat + 1 })),
    isOpen && el("span", "quiet", t(partner ? "seat.your_partner" : view.you === null ? "seat.sit" : "seat.move")),
  );
  const face = art(animalOf(view, seat));
  // Its own key, so that a second press cannot land on the Remove that takes its place.
  return el(
    "div",
    { class: "chair free", key: `free ${seat}` },
    isOpen ? taskButton("sit", () => takeSeat(view.id, seat), face, words) : el("div", "sit", face, words),
    seatsCpus && taskButton("raised", add, icon("plus"), t("seat.add")),
  );
}

/** @param {Seats} view */
export function leaveButton(view, then = () => {}) {
  const leave = () => asPlayer("POST /games/{id}/withdraw", { id: view.id }).then(then);
  const words = can(view, "withdraw") ? t("invite.withdraw") : can(view, "leave") && t("invite.leave");
  return words && taskButton("plain", leave, el("u", "", words));
}
