// Starting a game, from whichever screen.

import { asPlayer } from "../connection/player.js";
import { showAtOnce } from "../connection/socket.js";
import { lazy } from "../platform/loading.js";
import { unlessOffline } from "../platform/network.js";
import { boot, remember, settings } from "../platform/settings.js";
import { withHeadStarts } from "../rules/house.js";
import { button } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { go } from "./navigation.js";
import { setAlert } from "./strip.js";

export const level = () => (boot.levels.includes(settings.level) ? settings.level : "medium");

/** Whether this very game can be played without the server. A shuffle needs HTTPS. @param {Wanted} wanted */
export const fitsDevice = ({ opponent, rules, level }) =>
  (opponent === "cpu" || opponent === "here") && (rules?.seats ?? 2) === 2 && level !== "expert" && isSecureContext;

/** Whether it will be, even with a connection. @param {Wanted} wanted */
export const staysOnDevice = (wanted) => Boolean(settings.on_device) && fitsDevice(wanted);

/** With no connection, a game against the CPU becomes the nearest that fits the device.
 * @param {Wanted} wanted @param {() => Promise<{id: string}>} onServer */
export async function startGame(wanted, onServer = () => deal(wanted)) {
  /** @returns {Promise<{id: string}>} */
  async function onDevice() {
    const game = (await lazy("offline/saved-games.js")).saveNewGame(wanted);
    if (game.differs) setAlert("offline", { text: t("offline.nearest") });
    return game;
  }
  const mayMove = wanted.opponent === "cpu" || wanted.names?.length === 2;
  const { id } = await (staysOnDevice(wanted) ? onDevice() : mayMove ? unlessOffline(onServer, onDevice) : onServer());
  await go(`/g/${id}`);
}

/** @param {Wanted} wanted */
async function deal(wanted) {
  const body = /** @type {Api.NewGame} */ ({ ...wanted, with_state: wanted.opponent === "cpu" });
  return showAtOnce(await asPlayer("POST /games", { body }));
}

/** Against the CPU, under the remembered level and house rules. @returns {Wanted} */
export const usualGame = () => ({
  opponent: "cpu",
  rules: withHeadStarts(settings.rules, (seat) => (seat ? 0 : settings.head_start)),
  level: level(),
});

export const newGame = () => startGame(usualGame());

/** Those of a game, to play another like it. @param {View} view @returns {Wanted} */
export function sameTerms({ opponent, rules, players, you, daily }) {
  const level = /** @type {Level | undefined} */ (players.find(({ cpu }) => cpu)?.cpu);
  if (opponent === "here")
    return { opponent, rules, level, names: players.map(({ name, cpu }) => (cpu ? null : name)) };
  return { opponent: you === null || daily ? "friend" : opponent, rules, level, seat: you ?? 0 };
}

/** Once, when the connection has failed in a game that had no need of it. @param {View} view */
export function offerDevice(view) {
  if (settings.on_device !== undefined || view.offline || view.result || !fitsDevice(sameTerms(view))) return;
  /** @param {boolean} wanted */
  function answer(wanted) {
    remember({ on_device: wanted });
    setAlert("on_device");
  }
  const action = () => button("solid", () => answer(true), t("offline.offer_yes"));
  setAlert("on_device", { text: t("offline.offer"), action, closed: () => answer(false) });
}

/** Under the default rules and clock, so that everyone waits in one line. */
export const findStranger = () => startGame({ opponent: "anyone" });

/** A game of this deal is the tutorial, wherever it is opened from. */
const TUTORIAL_HASH = "44050444db65bc723462b54409a420b07b265994526e9991a9d9df6e69d8ad8e";

/** @param {View} view */
export const isTutorial = (view) => view.deal_hash === TUTORIAL_HASH && view.you === 0;
