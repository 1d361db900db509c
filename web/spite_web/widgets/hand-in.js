// Handing in the games that have ended on this device. One that the server refuses stays here, and says why.

import { PASSING, Refusal } from "../connection/api.js";
import { asPlayer, player, rename, wasMerged } from "../connection/player.js";
import { recordOf } from "../offline/record.js";
import { changeGame, namesIn, savedGames } from "../offline/saved-games.js";
import { offline } from "../platform/network.js";
import { isOnShow } from "../shell/games.js";
import { setAlert } from "../shell/strip.js";
import { link } from "../ui/controls.js";
import { t } from "../ui/words.js";

/** @import { SavedGame } from "../offline/saved-games.js" */

/** After a try that failed for want of a connection, in ms. */
const REST = 5000;

let isBusy = false;

/** The oldest first, as a room's score counts them. Another tab may be at it too: the server takes each once. */
export async function handInAll() {
  if (isBusy || offline || player === undefined) return;
  isBusy = true;
  try {
    for (let game = next(); game; game = next()) await handIn(game);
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

/** @param {SavedGame} game */
async function handIn(game) {
  const { id, room } = game;
  try {
    changeGame(id, { handed: await send(game) });
    if (!isOnShow(id))
      setAlert("handed", { text: t("hand_in.done"), action: () => openLink(room ? `/r/${room}` : "/me") });
  } catch (error) {
    if (!(error instanceof Refusal) || ["offline", ...PASSING].includes(error.code)) throw error;
    changeGame(id, { refusal: { code: error.code, detail: error.detail } });
    if (!isOnShow(id)) setAlert("refused", { text: t("hand_in.refused"), action: () => openLink(`/g/${id}`) });
  }
}

/** @param {string} href */
const openLink = (href) => link("solid", href, t("alert.open"));

/** @param {SavedGame} game */
async function send(game) {
  const { room, members, at, player: owner } = game;
  if (owner && owner.id !== player?.id && !wasMerged(owner)) throw new Refusal("other_player");
  const record = await recordOf(game);
  const [name] = namesIn(game).filter(Boolean);
  if (!player && name) await rename(name);
  const body = /** @type {Api.NewRecord} */ ({ record, room, members, at });
  return (await asPlayer("POST /records", { body })).id;
}
