// Who is in the rooms that have been open here, so that a game for one can be dealt with no connection.

import { ROSTERS, store, stored } from "../platform/settings.js";

/** The latest to have been open is first. @returns {Roster[]} */
export const rosters = () => stored(ROSTERS) ?? [];

/** @param {Roster[]} all */
const keep = (all) => JSON.stringify(all) === JSON.stringify(rosters()) || store(ROSTERS, all);

/** @param {Api.RoomView} room @returns {Roster} */
export const rosterOf = ({ id, name, rules, members }) => ({
  id,
  name,
  rules,
  members: members.map(({ id, name, namesake, head_start }) => ({ id, name, namesake, head_start })),
});

/** @param {Api.RoomView} room */
export const keepRoster = (room) => keep([rosterOf(room), ...rosters().filter(({ id }) => id !== room.id)]);

/** @param {Api.RoomSummary[]} rooms All that the player is still in. */
export const pruneRosters = (rooms) => keep(rosters().filter(({ id }) => rooms.some((room) => room.id === id)));
