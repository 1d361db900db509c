// Why the coach's line is better, in words.

import { rankSign } from "../../table/card.js";
import { listOf, nameOf, t } from "../../ui/words.js";

/** From the longest wording to the shortest. Cards are named as they are printed, so no article has to agree with one.
 * @param {Api.Fact} fact @param {View} view */
export function factTexts({ kind, payoff, rank, top, cards = [], seat, pile = 0, count = 0 }, view) {
  const sign = (card = "") => card && rankSign(card[0]);
  const values = {
    payoff: sign(payoff),
    card: sign(rank),
    top: sign(top),
    cards: listOf(cards.map(sign)),
    name: seat === undefined ? "" : nameOf(view.players[seat]),
    pile: pile + 1,
    count,
  };
  return [t(`fact.${kind}`, values), t(`fact.${kind}_short`, values)];
}
