// A game that is played on this device: the usual table, what marks it, and how its handing in stands.

import { recordOf } from "../../offline/record.js";
import { changeGame, deleteGame, savedGame, unsaved } from "../../offline/saved-games.js";
import { OfflineTransport } from "../../offline/transport.js";
import { offline } from "../../platform/network.js";
import { addressed, go } from "../../shell/navigation.js";
import { confirmSheet, openSheet } from "../../shell/sheet.js";
import { isTutorial, sameTerms, startGame } from "../../shell/starting.js";
import { setAlert } from "../../shell/strip.js";
import { load, taskButton } from "../../shell/tasks.js";
import { resultText } from "../../table/narration.js";
import { fileLink, link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { patch } from "../../ui/render.js";
import { errorText, nameOf, t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";
import { startParty } from "../../widgets/one-device.js";
import { realGameButton } from "../../widgets/tutorial.js";
import { GameScreen } from "./game.js";

/** @import { SavedGame } from "../../offline/saved-games.js" */

/** @type {PageScreen} */
export function offlineGame(signal) {
  const id = addressed();
  const refused = async () => () =>
    savedGame(id)
      ? deadEnd(t("missing.game"), errorText("damaged"), deleteButton(id))
      : deadEnd(t("missing.game"), t("offline.gone"));
  const source = { transport: new OfflineTransport(id), refused, feature: marks(id, signal), ending };
  return new GameScreen(source, signal).draw;
}

/** @param {string} id @param {AbortSignal} signal @returns {GameFeature} */
function marks(id, signal) {
  const element = el("span", "on-device");
  let warned = false;
  signal.addEventListener("abort", () => setAlert("unsaved"));
  return {
    caption({ you, behind }) {
      const atRisk = unsaved.has(id) && !unsaved.get(id)?.handed;
      if (atRisk !== warned) setAlert("unsaved", atRisk ? { text: t("offline.unsaved") } : undefined);
      warned = atRisk;
      patch(element, t(atRisk ? "offline.unsaved_short" : "offline.mark"));
      return { pill: { element, seat: 1 - Number(you ?? behind) } };
    },
    panel: () => el("p", "quiet", t("offline.unrated")),
  };
}

/** @type {import("./result.js").Ending} */
const ending = (screen) => (close) => {
  const { view } = screen;
  const saved = savedGame(view.id);
  const { room, members, handed } = saved ?? {};
  const again = () => (room ? startParty({ ...sameTerms(view), room, members }) : startGame(sameTerms(view)));
  return {
    kept: handed,
    corner: button("plain", close, t("result.table")),
    detail: el("div", "", el("p", "", resultText(view).reason), saved && standing(saved)),
    main: isTutorial(view) ? realGameButton() : taskButton("gold", again, icon("again"), t("rematch.title")),
    foot:
      room && handed
        ? link("plain", `/r/${room}`, el("u", "", t("room.ours")))
        : el("p", "quiet", t("offline.unrated")),
  };
};

/** @param {SavedGame} saved */
function standing(saved) {
  const { id, handed, refusal } = saved;
  const done = saved.missed_room ? t("hand_in.missed_room") : t("hand_in.done", { count: 1 });
  const words = handed ? done : t(refusal ? "hand_in.refused" : offline ? "hand_in.waits" : "hand_in.going");
  const why = refusal && button("plain", () => explain(id), el("u", "", t("hand_in.why")));
  return el("p", { class: refusal ? "warning hand-in" : "hand-in", role: "status" }, words, " ", why);
}

/** @param {string} id */
function explain(id) {
  const saved = /** @type {SavedGame} */ (savedGame(id));
  const { refusal, room, player: owner } = saved;
  const file = load(async () => `data:application/json,${encodeURIComponent(JSON.stringify(await recordOf(saved)))}`);
  const isAnothers = refusal?.code === "other_player" && owner;
  const cause = refusal?.code === "bad_request" ? t("hand_in.bad") : errorText(refusal?.code ?? "");
  /** @param {string} words @param {Partial<SavedGame>} changes */
  const retry = (words, changes = {}) =>
    button("raised", () => changeGame(id, { refusal: undefined, ...changes }), icon("again"), words);
  const content = () => [
    el("p", "", isAnothers ? t("hand_in.other", { name: nameOf(owner) }) : cause, " ", t("hand_in.stays")),
    refusal?.detail && el("p", { class: "note quiet detail", lang: "en" }, new Text(refusal.detail)),
    retry(t("review.retry")),
    (room || isAnothers) && retry(t("hand_in.own"), { player: null, room: undefined, members: undefined }),
    file.value && fileLink(file.value, `spite-${id}.json`, t("replay.download")),
    deleteButton(id),
  ];
  openSheet(t("offline.mark"), content, { stays: () => savedGame(id)?.refusal });
}

/** @param {string} id */
function deleteButton(id) {
  function remove() {
    deleteGame(id);
    return go("/", "replaceState");
  }
  const words = { title: t("hand_in.delete"), question: () => t("hand_in.delete_sure") };
  return button("raised danger", () => confirmSheet(words, remove), icon("bin"), words.title);
}
