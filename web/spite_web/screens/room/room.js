// A room's first tab: the score, and the way to the next game.

import { news } from "../../connection/news.js";
import { go } from "../../shell/navigation.js";
import { beforeDraw, every, load, onChange } from "../../shell/tasks.js";
import { afterDraw, redraw } from "../../ui/render.js";
import { editionOf, hasWon } from "../../widgets/members.js";
import { markRead } from "../../widgets/notes.js";
import { pushSwitch } from "../../widgets/push.js";
import { recoveryOffer } from "../../widgets/recovery.js";
import { isUnderWay } from "../../widgets/standings.js";
import { eveningPanel } from "./evening.js";
import { column, roomTab } from "./frame.js";
import { followLeague, leaguePanel, stillToPlay } from "./league.js";
import { twinOffer } from "./merging.js";
import { invitations, nextGame, ownGame } from "./next.js";
import { dailyPanel, notesPanel, otherGames } from "./panels.js";
import { winsCard } from "./wins.js";

export const room = roomTab("play", (latest, signal) => {
  const offer = load(async () => (hasScore(latest()) ? recoveryOffer(signal) : undefined));
  const league = followLeague(latest, signal);
  const noteRead = () => markRead(latest());
  onChange(signal, () => editionOf(latest()), offer.reload);
  onChange(signal, () => latest().notes[0]?.id, noteRead);
  afterDraw(noteRead);
  enterAwaitedGame(latest, signal);
  every(1000, signal, () => latest().evening?.status === "playing" && redraw());

  return () => {
    const room = latest();
    const inLeague = Boolean(room.season.meetings) && !isUnderWay(room);
    return [
      column(twinOffer(room), inLeague ? leaguePanel(latest, league.value) : showsScore(room) && winsCard(room)),
      column(
        nextGame(latest),
        invitations(room),
        eveningPanel(latest),
        inLeague && stillToPlay(latest),
        otherGames(room),
        ownGame(room) && pushSwitch(),
        notesPanel(latest),
        dailyPanel(room),
        offer.value?.(),
      ),
    ];
  };
});

/** A row of noughts must not push a new room's invitation out of sight. @param {Api.RoomView} room */
const showsScore = (room) =>
  !isUnderWay(room) && (hasScore(room) || (room.members.length > 1 && ownGame(room)?.status !== "waiting"));

/** @param {Api.RoomView} room */
const hasScore = ({ played, members }) => played > 0 || members.some(hasWon);

/** A live clock would run against someone who did not notice that their game has begun.
 * @param {LiveRoom} latest @param {AbortSignal} signal */
function enterAwaitedGame(latest, signal) {
  const awaited = new Set([news.awaited]);
  news.awaited = "";
  beforeDraw(signal, () => {
    const own = news.games.filter((game) => game.room === latest().id);
    for (const { id, status } of own) if (status === "waiting") awaited.add(id);
    // Someone who followed its players here came to watch it.
    const watched = latest().games.filter(({ you }) => you === null);
    const begun = [...own, ...watched].find(({ id, status }) => awaited.has(id) && status === "playing");
    if (begun) go(`/g/${begun.id}`);
  });
}
