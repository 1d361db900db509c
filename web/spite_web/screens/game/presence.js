// The people at a table: who is online, how many watch, the claim against someone who has left, and the phrases.

import { isSlow, serverNow } from "../../connection/time.js";
import { settings } from "../../platform/settings.js";
import { isLarge, isPlayedByCpu } from "../../rules/seats.js";
import { closeDialogs } from "../../shell/dialogs.js";
import { dotted } from "../../shell/frame.js";
import { can } from "../../shell/games.js";
import { confirmSheet } from "../../shell/sheet.js";
import { every } from "../../shell/tasks.js";
import { button, el, icon } from "../../ui/dom.js";
import { patch, redraw } from "../../ui/render.js";
import { nameOf, namesOf, t, timeText } from "../../ui/words.js";

/** @import { GameScreen } from "./game.js" */

/** @typedef {Api.SayFrame["phrase"]} Phrase */
/** @type {Phrase[]} */
const PHRASES = ["hello", "good_luck", "well_played", "oops", "thanks", "good_game"];
/** A little over the server's two seconds. */
const BETWEEN_PHRASES = 2300;
const BUBBLE_STAYS = 4000;
const HOUR = 3_600_000;

/** @param {GameScreen} screen @returns {GameFeature} */
export function attach(screen) {
  const { connection } = screen;
  const onlookers = el("p", "onlookers");
  every(1000, screen.signal, () => connection.presence?.claim_at && redraw());
  /** @type {Api.SaidMessage | undefined} */
  let heard;

  /** @param {Api.SaidMessage} said @param {View} view */
  function hear({ seat, phrase }, view) {
    if (!PHRASES.some((known) => known === phrase) || (!settings.phrases && seat !== view.you)) return;
    const words = t(`phrase.${phrase}`);
    const speaker = t("speaker", { name: nameOf(view.players[seat]) });
    screen.table.quote(speaker, words, BUBBLE_STAYS);
    screen.table.announce(`${speaker} ${words}`);
  }

  return {
    caption(view) {
      const { presence, said } = connection;
      if (said && said !== heard) hear(said, view);
      heard = said;
      if (!presence) return {};
      if (!onlookers.isConnected) screen.table.element.querySelector(".middle")?.append(onlookers);
      const count = presence.spectators;
      const counted = el("span", { "aria-hidden": "true" }, String(count));
      patch(onlookers, count > 0 && [icon("eye"), counted, el("span", "unseen", t("presence.watching", { count }))]);
      for (const { element, seat } of screen.table.far) {
        if (!view.players[seat].cpu) element.dataset.presence = presence.online[seat] ? "online" : "offline";
      }
      const { turn, you } = view;
      if (!can(view, "resign") || isSlow(view) || turn === you || isPlayedByCpu(view, turn) || presence.online[turn])
        return {};
      if (mayClaim(connection)) return { claim: claimTexts(view) };
      const offline = presenceText(view, presence, [turn]);
      const wait = presence.claim_at ? waitTexts(presence.claim_at, view) : [];
      return { warning: [...wait, offline, t("presence.offline_short")], told: offline };
    },

    panel(view) {
      const { presence } = connection;
      const facts = presence ? presenceFacts(view, presence) : "";
      const phrases = can(view, "say") && phraseButtons(connection, PHRASES, closeDialogs);
      return (facts || phrases) && el("div", "presence", facts && el("p", "quiet", facts), phrases);
    },
  };
}

/** @param {View} view @param {Api.PresenceMessage} presence */
function presenceFacts(view, presence) {
  const people = [...view.players.keys()].filter((seat) => seat !== view.you && !view.players[seat].cpu);
  const groups = [true, false].map((online) => people.filter((seat) => presence.online[seat] === online));
  const watching = presence.spectators > 0 && t("presence.watching", { count: presence.spectators });
  return dotted(...groups.map((seats) => seats.length > 0 && presenceText(view, presence, seats)), watching);
}

/** @param {View} view @param {Api.PresenceMessage} presence @param {number[]} seats All online, or all not. */
const presenceText = (view, { online }, seats) =>
  t(online[seats[0]] ? "presence.online" : "presence.offline", namesOf(view, seats));

/** Friends without a clock step away and come back, so a claim asks first. At a larger table it costs them nothing.
 * @param {View} view */
const isLeisurely = (view) => view.opponent === "friend" && !view.turn_seconds && !isLarge(view) && !view.evening;

/** @param {View} view */
function claimTexts(view) {
  if (isLarge(view)) return [t("stand_in.offer"), t("stand_in.offer_short")];
  return [t(can(view, "call_off") ? "claim.hint_void" : "claim.hint")];
}

/** The countdown to a claim. @param {number} at @param {View} view */
function waitTexts(at, view) {
  const left = Math.max(0, at - serverNow());
  const values = { name: nameOf(view.players[view.turn]), time: timeText(left / 1000), count: Math.ceil(left / HOUR) };
  if (isLarge(view)) return [t("stand_in.wait", values), t("stand_in.wait_short", values)];
  return left > HOUR
    ? [t("presence.wait_hours", values)]
    : [t("presence.wait", values), t("presence.wait_short", values)];
}

/** @param {GameScreen["connection"]} connection */
const mayClaim = ({ presence }) => serverNow() >= (presence?.claim_at ?? Infinity);

/** @param {GameScreen} screen */
export function claim(screen) {
  const { connection, view } = screen;
  const act = () => connection.act({ type: "claim" });
  if (!isLeisurely(view)) return act();
  const name = nameOf(view.players[view.turn]);
  const question = () => t(can(view, "call_off") ? "claim.sure_void" : "claim.sure", { name });
  const words = { title: t("claim.title", { name }), question, no: t("claim.no"), yes: t("claim.yes") };
  confirmSheet(words, act, () => !screen.view.result && mayClaim(connection));
}

let spokeAt = -Infinity;
let phraseTimer = 0;

/** A phrase that comes too soon waits for its moment, unless another takes its place.
 * @param {GameScreen["connection"]} connection @param {Phrase[]} phrases */
export function phraseButtons(connection, phrases, then = () => {}) {
  /** @param {Phrase} phrase */
  function say(phrase) {
    const send = () => {
      spokeAt = performance.now();
      connection.say(phrase);
    };
    clearTimeout(phraseTimer);
    phraseTimer = setTimeout(send, Math.max(0, spokeAt + BETWEEN_PHRASES - performance.now()));
    then();
  }
  const buttons = phrases.map((phrase) => button("raised", () => say(phrase), t(`phrase.${phrase}`)));
  return el("div", { class: "phrases", role: "group", "aria-label": t("presence.say") }, ...buttons);
}
