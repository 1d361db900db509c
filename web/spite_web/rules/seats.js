// Who sits where, who plays with whom, and whose turn it is. These take a game's view or its summary.

/** The seats' faces, in turn order from the near one. */
export const ANIMALS = /** @type {const} */ (["mouse", "cat", "owl", "elephant", "rabbit", "frog"]);

/** @param {Heading} view */
export const isLarge = (view) => view.players.length > 2;

/** The seat at the bottom of the table. @param {Heading} view */
export const nearSeat = (view) => view.you ?? view.behind ?? 0;

/** Every seat, in turn order. @param {Heading} view */
export const around = (view, first = nearSeat(view)) => view.players.map((_, i) => (first + i) % view.players.length);

/** Everyone but the near seat, in turn order. @template {Heading} Game @param {Game} view @returns {Game["players"][number][]} */
export const others = (view) => around(view).flatMap((seat, i) => (i ? [view.players[seat]] : []));

/** @param {Heading} view @param {number} seat */
export const animalOf = (view, seat) => ANIMALS[around(view).indexOf(seat)];

/** @param {Heading} view */
export const hasPartners = (view) => Boolean(view.partners ?? view.rules?.partners);

/** The seat opposite. @param {Heading} view @param {number} seat */
export const partnerOf = ({ players }, seat) => (seat + players.length / 2) % players.length;

/** The seats that win together, the near one's first. @param {Heading} view */
export function teams(view) {
  const seats = around(view);
  if (!hasPartners(view)) return seats.map((seat) => [seat]);
  return seats.slice(0, seats.length / 2).map((seat) => [seat, partnerOf(view, seat)]);
}

/** A team's pay-off cards. @param {View} view @param {number[]} team */
export const cardsLeft = (view, team) => team.reduce((sum, seat) => sum + view.players[seat].payoff.count, 0);

/** @param {View} view */
export function winners({ result, void: isVoid }) {
  return !result || isVoid || result.winner === null ? [] : (result.winners ?? [result.winner]);
}

/** Your own entry, unless you only watch. @param {Heading} view */
export const ownEntry = (view) => (view.you === null ? undefined : view.players[view.you]);

/** Not while a stand-in has your seat. @param {Heading} view */
export const isYourTurn = (view) => view.turn === view.you && !ownEntry(view)?.stand_in;

/** @param {Heading} view @param {number} seat */
export const isPlayedByCpu = (view, seat) => Boolean(view.players[seat].cpu ?? view.players[seat].stand_in);

/** The turns that the near seat of two has had, the one in hand too. @param {Heading} view */
export const ownTurns = (view) => Math.floor((view.turns + Number(view.turn === nearSeat(view))) / 2);

/** The seats that are not a CPU's. @param {Heading} view */
export const peopleAt = ({ players }) => [...players.keys()].filter((seat) => !players[seat].cpu);

/** How many fewer pay-off cards a seat is dealt. @param {Rules} rules @param {number} seat */
export const headStartOf = (rules, seat) => rules.head_start?.[seat] ?? 0;

/** A team's pay-off cards at the start. @param {Rules} rules @param {number[]} team */
export const cardsDealt = (rules, team) => team.reduce((sum, seat) => sum + rules.payoff - headStartOf(rules, seat), 0);
