// The people at a table: who is online, how many watch, the claim against someone who has left, and the phrases.

import { isSlow, serverNow } from "../../connection/time.js";
import { settings } from "../../platform/settings.js";
import { isLarge, isPlayedByCpu, ownEntry } from "../../rules/seats.js";
import { every } from "../../shell/navigation.js";
import { confirmSheet } from "../../shell/sheet.js";
import { button, el, icon, refill } from "../../ui/dom.js";
import { nameOf, namesOf, t, timeText } from "../../ui/words.js";

/** @typedef {Api.SayFrame["phrase"]} Phrase */
/** @type {Phrase[]} */
const PHRASES = ["hello", "good_luck", "well_played", "oops", "thanks", "good_game"];
/** A little over the server's two seconds. */
const BETWEEN_PHRASES = 2300;
const BUBBLE_STAYS = 4000;
const HOUR = 3_600_000;

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen @param {import("../../table/table.js").Table} table @returns {GamePart} */
export function attach(screen, table) {
  const { connection } = screen;
  const onlookers = el("p", "onlookers");
  table.element.querySelector(".middle")?.append(onlookers);
  every(1000, screen.signal, () => connection.presence?.claim_at && screen.refresh());
  /** @type {Api.SaidMessage | undefined} */
  let heard;

  /** @param {Api.SaidMessage} said @param {View} view */
  function hear({ seat, phrase }, view) {
    if (!PHRASES.some((known) => known === phrase) || (!settings.phrases && seat !== view.you)) return;
    const words = t(`phrase.${phrase}`);
    const speaker = t("speaker", { name: nameOf(view.players[seat]) });
    table.quote(speaker, words, BUBBLE_STAYS);
    table.announce(`${speaker} ${words}`);
  }

  return {
    caption(view) {
      const { presence, said } = connection;
      if (said && said !== heard) hear(said, view);
      heard = said;
      if (!presence) return {};
      const count = presence.spectators;
      const counted = el("span", { "aria-hidden": "true" }, String(count));
      refill(onlookers, count, () =>
        count ? [icon("eye"), counted, el("span", "unseen", t("presence.watching", { count }))] : [],
      );
      for (const { element, seat } of table.far) {
        if (!view.players[seat].cpu) element.dataset.presence = presence.online[seat] ? "online" : "offline";
      }
      const { turn, you } = view;
      const playing = !view.result && you !== null && !ownEntry(view)?.forfeited;
      if (!playing || isSlow(view) || turn === you || isPlayedByCpu(view, turn) || presence.online[turn]) return {};
      if (mayClaim(connection, view)) return { claim: claimTexts(connection, view) };
      const offline = presenceText(view, presence, [turn]);
      const wait = presence.claim_at ? waitTexts(presence.claim_at, view) : [];
      return { warning: [...wait, offline, t("presence.offline_short")], told: offline };
    },

    panel() {
      const lines = el("p", "quiet");
      const talks = table.view.you !== null && table.view.opponent !== "cpu";
      const group = phraseButtons(connection, PHRASES);
      group.addEventListener("click", () => group.closest("dialog")?.close());
      const element = el("div", "presence", lines, talks && group);
      return screen.keepDrawn(element, (view) => {
        const { presence } = connection;
        if (!presence) return;
        const others = [...view.players.keys()].filter((seat) => seat !== view.you && !view.players[seat].cpu);
        const all = [true, false]
          .map((online) => others.filter((seat) => presence.online[seat] === online))
          .flatMap((seats) => (seats.length ? presenceText(view, presence, seats) : []));
        if (presence.spectators) all.push(t("presence.watching", { count: presence.spectators }));
        element.hidden = !talks && !all.length;
        refill(lines, all, () => [all.length > 0 && all.join(" · ")]);
      });
    },
  };
}

/** @param {View} view @param {Api.PresenceMessage} presence @param {number[]} seats All online, or all not. */
const presenceText = (view, { online }, seats) =>
  t(online[seats[0]] ? "presence.online" : "presence.offline", namesOf(view, seats));

/** Friends without a clock step away and come back, so a claim asks first. At a larger table it costs them nothing.
 * @param {View} view */
const isLeisurely = (view) => view.opponent === "friend" && !view.turn_seconds && !isLarge(view) && !view.evening;

/** @param {GameScreen["connection"]} connection @param {View} view */
function claimTexts(connection, view) {
  if (isLarge(view)) return [t("stand_in.offer"), t("stand_in.offer_short")];
  return [t(connection.isUnmoved(view.turn) ? "claim.hint_void" : "claim.hint")];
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

/** @param {GameScreen["connection"]} connection @param {View} view */
const mayClaim = ({ presence }, view) =>
  !view.result && presence?.absent[view.turn] && serverNow() >= (presence.claim_at ?? Infinity);

/** @param {GameScreen} screen */
export function claim(screen) {
  const { connection } = screen;
  const { view } = /** @type {Frame} */ (screen.frame);
  const act = () => connection.act({ type: "claim" });
  if (!isLeisurely(view)) return act();
  const name = nameOf(view.players[view.turn]);
  const question = t(connection.isUnmoved(view.turn) ? "claim.sure_void" : "claim.sure", { name });
  const sheet = confirmSheet(
    { title: t("claim.title", { name }), question, no: t("claim.no"), yes: t("claim.yes") },
    act,
  );
  screen.keepDrawn(sheet, (now) => mayClaim(connection, now) || sheet.close());
}

let spokeAt = -Infinity;
let phraseTimer = 0;

/** A phrase that comes too soon waits for its moment, unless another takes its place.
 * @param {GameScreen["connection"]} connection @param {Phrase[]} phrases */
export function phraseButtons(connection, phrases) {
  /** @param {Phrase} phrase */
  function say(phrase) {
    const send = () => {
      spokeAt = performance.now();
      connection.say(phrase);
    };
    clearTimeout(phraseTimer);
    phraseTimer = setTimeout(send, Math.max(0, spokeAt + BETWEEN_PHRASES - performance.now()));
  }
  const buttons = phrases.map((phrase) => button("raised", () => say(phrase), t(`phrase.${phrase}`)));
  return el("div", { class: "phrases", role: "group", "aria-label": t("presence.say") }, ...buttons);
}
