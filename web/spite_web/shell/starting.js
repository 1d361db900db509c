// Starting a game, from whichever screen.

import { asPlayer } from "../connection/player.js";
import { lazy } from "../platform/loading.js";
import { unlessOffline } from "../platform/network.js";
import { boot, settings } from "../platform/settings.js";
import { t } from "../ui/words.js";
import { go } from "./navigation.js";
import { setAlert } from "./strip.js";

export const level = () => (boot.levels.includes(settings.level) ? settings.level : "medium");

/** @param {Api.NewGame} body */
export async function startGame(body) {
  const onServer = () => asPlayer("POST /games", { body });
  const { id } = await (body.opponent === "cpu" ? unlessOffline(onServer, () => onDevice(body)) : onServer());
  await go(`/g/${id}`);
}

/** @param {Api.NewGame} body @returns {Promise<{id: string}>} */
async function onDevice(body) {
  const game = (await lazy("offline/saved-games.js")).saveNewGame(body);
  if (game.differs) setAlert("offline", { text: t("offline.nearest") });
  return game;
}

/** Against the CPU, under the remembered level and house rules. */
export const newGame = () => startGame({ opponent: "cpu", rules: settings.rules, level: level() });

/** Under the default rules and clock, so that everyone waits in one line. */
export const findStranger = () => startGame({ opponent: "anyone" });

/** A game of this deal is the tutorial, wherever it is opened from. */
const TUTORIAL_HASH = "44050444db65bc723462b54409a420b07b265994526e9991a9d9df6e69d8ad8e";

/** @param {View} view */
export const isTutorial = (view) => view.deal_hash === TUTORIAL_HASH && view.you === 0;
