// Handing in the games that have ended on this device. One that the server refuses stays here, and says why.

import { PASSING, Refusal } from "../connection/api.js";
import { asPlayer, player, wasMerged } from "../connection/player.js";
import { recordOf } from "../offline/record.js";
import { changeGame, namesIn, savedGames } from "../offline/saved-games.js";
import { offline } from "../platform/network.js";
import { isOnShow } from "../shell/games.js";
import { setAlert } from "../shell/strip.js";
import { link } from "../ui/controls.js";
import { t } from "../ui/words.js";
import { nameNewcomer } from "./one-device.js";

/** @import { SavedGame } from "../offline/saved-games.js" */

/** After a try that failed for want of a connection, in ms. */
const REST = 5000;

let isBusy = false;

/** The oldest first, as a room's score counts them. Another tab may be at it too: the server takes each once. */
export async function handInAll() {
  if (isBusy || offline || player === undefined) return;
  isBusy = true;
  try {
    let count = 0;
    for (let game = next(); game; game = next()) count += Number(await handIn(game, count + 1));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setTimeout(handInAll, REST);
  } finally {
    isBusy = false;
  }
}

const next = () =>
  savedGames()
    .filter(({ left, handed, refusal }) => !(left || handed || refusal))
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0))[0];

/** Whether the server has taken it. @param {SavedGame} game @param {number} count Of those taken in one go, with this. */
async function handIn(game, count) {
  const { id } = game;
  try {
    const handed = await send(game);
    const room = game.room && (await asPlayer("GET /games/{id}", { id: handed })).state.room;
    const missed = room !== game.room;
    changeGame(id, { handed, ...(missed && { missed_room: true, room: undefined, members: undefined }) });
    const text = t("hand_in.done", { count }) + (missed ? ` ${t("hand_in.missed_room")}` : "");
    if (!isOnShow(id)) setAlert("handed", { text, action: () => openLink(room ? `/r/${room}` : "/me") });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal) || ["offline", ...PASSING].includes(error.code)) throw error;
    changeGame(id, { refusal: { code: error.code, detail: error.detail } });
    if (!isOnShow(id)) setAlert("refused", { text: t("hand_in.refused"), action: () => openLink(`/g/${id}`) });
    return false;
  }
}

/** @param {string} href */
const openLink = (href) => link("solid", href, t("alert.open"));

/** @param {SavedGame} game */
async function send(game) {
  const { room, members, at, player: owner } = game;
  if (owner && owner.id !== player?.id && !wasMerged(owner)) throw new Refusal("other_player");
  const record = await recordOf(game);
  await nameNewcomer(namesIn(game));
  const body = /** @type {Api.NewRecord} */ ({ record, room, members, at });
  return (await asPlayer("POST /records", { body })).id;
}
