// "Play on this device": who sits where, for a room or for none. It remembers the last choices, so its one button is enough.

import { Refusal } from "../connection/api.js";
import { player, rename } from "../connection/player.js";
import { askRoom } from "../connection/rooms.js";
import { rosters } from "../connection/rosters.js";
import { offlineMode } from "../platform/network.js";
import { boot, LAST_PLAYER, remember, settings, stored, tableOf } from "../platform/settings.js";
import { atTable, withHeadStarts } from "../rules/house.js";
import { ANIMALS } from "../rules/seats.js";
import { openSheet } from "../shell/sheet.js";
import { level, startGame, staysOnDevice } from "../shell/starting.js";
import { taskButton } from "../shell/tasks.js";
import { dropDown, field, segments, settingSwitch, titledField } from "../ui/controls.js";
import { avatar, button, el, icon } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";
import { headStartRow, moreRules, presetTiles, rulesForm, seatsControl } from "./house.js";
import { NAME_INPUT } from "./name.js";

const SIZES = [2, 3, 4, 5, 6];

/** @param {string} [room] The one that is offered first, if it is remembered here. */
export const oneDeviceButton = (room) =>
  button("raised", () => askWhoPlays(rosters, room), icon("people"), t("party.title"));

/**
 * @param {() => Roster[]} rooms Those that the game may count for. @param {string} [first]
 * @param {() => Child} [fixed] For a room's own sheet, which offers no other: its way to add someone.
 */
export function askWhoPlays(rooms, first, fixed) {
  const ids = [...rooms().map(({ id }) => id), ""];
  const lastUsed = (/** @type {string} */ id) => settings.parties[id]?.at ?? 0;
  let chosen = ids.find((id) => id === first) ?? ids.sort((a, b) => lastUsed(b) - lastUsed(a))[0];
  const roster = () => rooms().find(({ id }) => id === chosen);
  let party = recalled(roster());

  async function start() {
    const room = roster();
    const wanted = room ? roomGame(room, party) : ownGame(party);
    remember({ parties: { ...settings.parties, [chosen]: { ...party, at: Date.now() } } });
    await startParty(wanted);
  }

  function form() {
    const room = roster();
    const options = [...rooms().map(({ id, name }) => [id, name]), ["", t("party.no_room")]];
    const picker = dropDown(options, chosen, (id) => {
      chosen = id;
      party = recalled(roster());
    });
    const people = party.seats.filter((who) => who !== null);
    return [
      !fixed && options.length > 1 && el("label", "field", el("b", "", t("party.room")), picker),
      room ? membersForm(room, party, fixed?.()) : namesForm(party),
      people.length < party.seats.length && levelRow(),
      people.length === 2 && settingSwitch("opposite"),
    ];
  }
  const pinned = () => [taskButton("gold", start, t("room.deal")), el("p", "quiet", t("party.how"))];
  openSheet(t("party.title"), form, { pinned });
}

/** @param {Wanted} wanted */
export async function startParty(wanted) {
  const { room: id, members, level, names } = wanted;
  if (id) {
    const sitsOut = !members?.includes(player?.id ?? "");
    const body = /** @type {Api.NewDeal} */ ({ here: true, with: members, sits_out: sitsOut, level });
    // All else in it was checked here, so only a seat can be out of date.
    const explain = (/** @type {Refusal} */ error) =>
      Promise.reject(error.code === "bad_request" ? new Refusal("seat_gone") : error);
    return startGame(wanted, () => askRoom("POST /rooms/{id}/games", { id, body }).catch(explain));
  }
  // On the device, that waits until the game is handed in.
  if (!offlineMode && !staysOnDevice(wanted)) await nameNewcomer(names ?? []);
  return startGame(wanted);
}

/** They are the first person at the table, if a name was typed there. @param {(string | null)[]} names */
export async function nameNewcomer(names) {
  const seat = names.findIndex(Boolean);
  const name = names[seat];
  if (player === null && name && name !== seatName(seat)) await rename(name);
}

/** With no connection a game is for two. @param {Roster} [room] @returns {Party} */
function recalled(room) {
  const own = player ?? stored(LAST_PLAYER);
  const ids = room?.members.map(({ id }) => id).sort((a, b) => Number(b === own?.id) - Number(a === own?.id));
  const usual = room ? filled([], room.rules.seats ?? 2, ids) : [own?.name ?? "", ""];
  const {
    seats = usual,
    rules = atTable(settings.rules, "2"),
    head_starts = {},
  } = settings.parties[room?.id ?? ""] ?? {};
  const isValid = !ids || seats.every((id) => id === null || ids.includes(id));
  const party = { seats: [...(isValid ? seats : usual)], rules, head_starts: { ...head_starts }, at: 0 };
  return offlineMode ? { ...party, seats: party.seats.slice(0, 2), rules: atTable(rules, "2") } : party;
}

/** So many seats. New ones go to those who have none yet, and then to the CPU.
 * @param {Party["seats"]} seats @param {number} size @param {string[]} waiting */
function filled(seats, size, waiting = []) {
  const more = waiting.filter((id) => !seats.includes(id));
  return [...seats, ...more, ...SIZES.map(() => null)].slice(0, size);
}

/** @param {Party} party */
const rulesOf = (party) => /** @type {Rules} */ (party.rules);

/** @param {number} seat */
const seatName = (seat) => t("party.player", { number: seat + 1 });

/** One who is given no name goes by their seat. @param {Party} party */
const namesOf = ({ seats }) => seats.map((name, seat) => (name === null ? null : name.trim() || seatName(seat)));

/** @param {(string | null)[]} seats */
function expectDifferent(seats) {
  const people = seats.flatMap((who) => who?.toLowerCase() ?? []);
  if (!people.length) throw new Refusal("nobody_seated");
  if (new Set(people).size < people.length) throw new Refusal("seated_twice");
}

/** @param {Party["seats"]} seats */
const levelFor = (seats) => (seats.includes(null) ? level() : undefined);

/** @param {Party} party @returns {Wanted} */
function ownGame(party) {
  const names = namesOf(party);
  expectDifferent(names);
  const rules = withHeadStarts(rulesOf(party), (seat) => party.head_starts?.[names[seat] ?? ""]);
  return { opponent: "here", names, rules, level: levelFor(names) };
}

/** Its names and rules are for the device. The server knows the room's own. @param {Roster} room @param {Party} party @returns {Wanted} */
function roomGame(room, { seats }) {
  expectDifferent(seats);
  const seated = seats.map((id) => room.members.find((member) => member.id === id));
  const table = seats.length === (room.rules.seats ?? 2) ? room.rules : atTable(room.rules, String(seats.length));
  const rules = withHeadStarts(table, (seat) => seated[seat]?.head_start);
  const names = seated.map((member) => member?.name ?? null);
  return { opponent: "here", names, rules, level: levelFor(seats), room: room.id, members: seats };
}

/** Partners sit opposite, so a row says whose team it is in. @param {Party} party @param {boolean | undefined} inPairs
 * @param {(who: string | null, seat: number) => Child} control */
function seatRows({ seats }, inPairs, control) {
  const team = (/** @type {number} */ seat) => t("team.number", { number: (seat % (seats.length / 2)) + 1 });
  return el(
    "div",
    "party",
    seats.map((who, seat) =>
      el("div", "", avatar(ANIMALS[seat]), control(who, seat), inPairs && el("small", "quiet", team(seat))),
    ),
  );
}

/** @param {Roster} room @param {Party} party @param {Child} adding */
function membersForm(room, party, adding) {
  const { seats } = party;
  const ids = room.members.map(({ id }) => id);
  const options = [...room.members.map((each) => [each.id, nameOf(each)]), ["", t("cpu")]];
  /** @param {string | null} who @param {number} seat */
  function picker(who, seat) {
    const select = dropDown(options, who ?? "", (id) => {
      // Someone who has another seat changes places.
      if (id && seats.includes(id)) seats[seats.indexOf(id)] = who;
      seats[seat] = id || null;
    });
    return el("label", "field", el("span", "unseen", seatName(seat)), select);
  }
  const resize = (/** @type {number} */ size) => (party.seats = filled(seats, size, ids));
  const sizes = segments(t("house.seats"), SIZES, seats.length, String, resize);
  return [
    !offlineMode && titledField(t("house.seats"), "", sizes),
    seatRows(party, room.rules.partners && room.rules.seats === seats.length, picker),
    !offlineMode && adding,
  ];
}

/** @param {Party} party */
function namesForm(party) {
  const { seats, head_starts: starts = {} } = party;
  const rules = rulesOf(party);
  /** @param {Rules} changed */
  function change(changed) {
    party.rules = changed;
    party.seats = filled([...seats, ...SIZES.map(() => "")], changed.seats ?? 2);
  }
  /** @param {string | null} who @param {number} seat */
  function nameField(who, seat) {
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (seats[seat] = target.value);
    const typed = { ...NAME_INPUT, type: "text", value: who ?? "", oninput };
    const flip = () => (seats[seat] = who === null ? "" : null);
    const named = { placeholder: seatName(seat), "aria-label": seatName(seat) };
    const flipped = { type: "button", class: "raised", onclick: flip, "aria-pressed": String(who === null) };
    return [
      who === null ? el("b", "", t("kind.cpu")) : el("input", { ...typed, ...named }),
      el("button", flipped, who === null && icon("tick"), t("cpu"), el("span", "unseen", ` ${seatName(seat)}`)),
    ];
  }
  const people = namesOf(party).flatMap((name) => name ?? []);
  const headStarts = people.map((name) =>
    headStartRow(nameOf({ name }), rules, starts[name] ?? 0, (cards) => (starts[name] = cards)),
  );
  /** @param {string} title @param {boolean} open @param {Child} content */
  const folded = (title, open, content) =>
    el("details", { open }, el("summary", "plain", title, icon("down")), el("div", "stack", content));
  return [
    !offlineMode && rulesForm(rules, change, [seatsControl]),
    seatRows(party, tableOf(rules).includes("+"), nameField),
    folded(
      t("head_start.title"),
      people.some((name) => starts[name]),
      [el("p", "quiet", t("head_start.how")), headStarts],
    ),
    folded(t("house.title"), false, rulesForm(rules, change, [presetTiles, moreRules])),
  ];
}

const levelRow = () =>
  field(
    t("home.level"),
    segments(
      t("party.level"),
      boot.levels,
      level(),
      (name) => t(`level.${name}`),
      (name) => remember({ level: name }),
    ),
  );
