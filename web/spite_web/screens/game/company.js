// The people at a table: who is online, how many watch, the claim against someone who has left, and the phrases.

import { button, el, icon, refill } from "../../dom.js";
import { settings } from "../../settings.js";
import { nearSeat } from "../../table/rules.js";
import { last } from "../../values.js";
import { nameOf, t } from "../../words.js";

const PHRASES = ["hello", "good_luck", "well_played", "oops", "thanks", "good_game"];
/** A little over the server's two seconds. */
const BETWEEN_PHRASES = 2300;
const BUBBLE_STAYS = 4000;

/** @typedef {import("./game.js").GameScreen} GameScreen */

/** @param {GameScreen} screen @param {import("../../table/table.js").Table} table @returns {GamePart} */
export function attach(screen, table) {
  const { connection } = screen;
  const onlookers = el("p", "onlookers");
  table.element.querySelector(".middle")?.append(onlookers);
  const say = speaker(connection);
  /** @type {Said | undefined} */
  let heard;

  /** @param {Said} said @param {View} view */
  function hear({ seat, phrase }, view) {
    if (!PHRASES.includes(phrase) || (!settings.phrases && seat !== view.you)) return;
    const words = t(`phrase.${phrase}`);
    const name = nameOf(view.players[seat]);
    // A dialog, such as the result, would cover the table.
    const dialog = last(document.querySelectorAll("dialog[open]"));
    const zone = seat === nearSeat(view) ? table.near : table.far;
    const bubble = el("p", { class: "bubble", role: dialog && "status" }, dialog ? `${name}: ${words}` : words);
    const holder = dialog ?? zone.element;
    holder.querySelector(".bubble")?.remove();
    holder.append(bubble);
    setTimeout(() => bubble.remove(), BUBBLE_STAYS);
    table.announce(`${name}: ${words}`);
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
        count ? [icon("eye"), counted, el("span", "unseen", t("company.watching", { count }))] : [],
      );
      const far = 1 - nearSeat(view);
      if (view.players[far].cpu) return {};
      table.far.element.dataset.presence = presence.online[far] ? "online" : "offline";
      if (view.result || view.you === null || view.turn !== far || presence.online[far]) return {};
      return {
        claim: presence.absent[far] ? [t("claim.hint")] : undefined,
        warning: [presenceText(view, presence, far), t("company.offline_short")],
      };
    },

    panel() {
      const lines = el("p", "quiet");
      const phrases = PHRASES.map((phrase) =>
        button(
          "raised",
          ({ target }) => {
            say(phrase);
            /** @type {Element} */ (target).closest("dialog")?.close();
          },
          t(`phrase.${phrase}`),
        ),
      );
      const talks = table.view.you !== null && table.view.opponent !== "cpu";
      const group = el("div", { class: "phrases", role: "group", "aria-label": t("company.say") }, ...phrases);
      return screen.keepDrawn(el("div", "company", lines, talks && group), (view) => {
        const { presence } = connection;
        if (!presence) return;
        const others = [0, 1].filter((seat) => seat !== view.you && !view.players[seat].cpu);
        const all = others.map((seat) => presenceText(view, presence, seat));
        if (presence.spectators) all.push(t("company.watching", { count: presence.spectators }));
        refill(lines, all, () => [all.length > 0 && all.join(" · ")]);
      });
    },
  };
}

/** @param {View} view @param {Presence} presence @param {number} seat */
const presenceText = (view, { online }, seat) =>
  t(online[seat] ? "company.online" : "company.offline", { name: nameOf(view.players[seat]) });

/** A phrase that comes too soon waits for its moment, unless another takes its place. @param {GameScreen["connection"]} connection */
function speaker(connection) {
  let spokeAt = -Infinity;
  let timer = 0;
  return (/** @type {string} */ phrase) => {
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        spokeAt = performance.now();
        connection.socket.send({ type: "say", phrase });
      },
      Math.max(0, spokeAt + BETWEEN_PHRASES - performance.now()),
    );
  };
}
