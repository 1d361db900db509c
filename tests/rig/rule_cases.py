"""One set of cases for every copy of the rules: the engine, its search, the training's game and the page.

A house rule that changes play needs a case here, and a test fails until it has one.
"""

from typing import NamedTuple

from rig.positions import holding, position
from spite_engine import Game, Rules, deal
from spite_engine.house_rules import HOUSE_RULES

DRAW, GOES_ON = None, "goes on"

BARRED = Rules(jokers=True, wild_barred=("A", "2", "7"))
FORCED = Rules(forced=("A", "2"))
FEWEST = Rules(stock_out="fewest")
PARTNERS = Rules(seats=4, partners=True)


class Case(NamedTuple):
    game: Game
    plays: dict[str, object]
    """Every legal play, and the seat that then wins."""
    discards: object = GOES_ON
    """The same after any discard, or `"barred"`."""


_FULL = ["A..4", "A..8", "A..8"]
"""No pile of these is empty, and nothing but a 5 or a 9 fits."""

CASES = {
    "a card fits from the hand, the pay-off pile and the top of a side pile": Case(
        position(centre=["A..4", "A", "A..6"], hand="5 J", payoff="9 2", sides=["7", "7 J"]),
        {"hand:0 centre:0": GOES_ON, "payoff centre:1": GOES_ON, "side:0 centre:2": GOES_ON},
    ),
    "a wild card fits any pile": Case(
        position(centre=["A", "A..6"], hand="K J"),
        {"hand:0 centre:0": GOES_ON, "hand:0 centre:1": GOES_ON, "hand:0 centre:2": GOES_ON},
    ),
    "the last pay-off card wins": Case(position(centre=_FULL, payoff="5"), {"payoff centre:0": 0}),
    "a fourth centre pile takes cards": Case(
        position(centre=_FULL, hand="A J", rules=Rules(centre_piles=4)), {"hand:0 centre:3": GOES_ON}
    ),
    "a wild card may not stand for a barred rank, wherever it comes from": Case(
        position(centre=["A", "A..6"], hand="K 7", payoff="9 XX", sides=["K"], rules=BARRED),
        {"hand:1 centre:1": GOES_ON},
    ),
    "a wild card may stand for the ranks that are not barred": Case(
        position(centre=["A", "A..7"], hand="XX J", rules=BARRED), {"hand:0 centre:1": GOES_ON}
    ),
    "a forced card in the hand bars the discard": Case(
        position(centre=["A", *_FULL[:2]], hand="2 J", rules=FORCED), {"hand:0 centre:0": GOES_ON}, "barred"
    ),
    "a forced card on the pay-off pile bars the discard": Case(
        position(centre=_FULL[:2], payoff="9 A", rules=FORCED), {"payoff centre:2": GOES_ON}, "barred"
    ),
    "a forced card on a side pile bars the discard": Case(
        position(centre=["K", *_FULL[:2]], sides=["", "2"], rules=FORCED), {"side:1 centre:0": GOES_ON}, "barred"
    ),
    "a card is not forced if it is covered, wild or fits nowhere": Case(
        position(centre=_FULL[:2], hand="2 K", sides=["A J"], rules=FORCED),
        {"hand:1 centre:0": GOES_ON, "hand:1 centre:1": GOES_ON, "hand:1 centre:2": GOES_ON},
    ),
    "a partner's card is not forced": Case(
        position(
            centre=_FULL[:2], others=[holding("9 A", sides=["A"])], rules=Rules(seats=4, partners=True, forced=("A",))
        ),
        {"partner_payoff centre:2": GOES_ON, "partner_side:0 centre:2": GOES_ON},
    ),
    "a stock that runs out makes a draw": Case(
        position(centre=_FULL, hand="5", payoff="Q", their_hand="2", stock=3), {"hand:0 centre:0": DRAW}, DRAW
    ),
    "an empty stock ends nothing by itself, and a finished pile refills it before the hand is drawn": Case(
        position(centre=["A..J", *_FULL[:2]], payoff="J J", stock=0), {"hand:0 centre:0": GOES_ON}
    ),
    "under fewest, the smaller pay-off pile wins": Case(
        position(centre=_FULL, hand="5", payoff="Q", their_hand="2", stock=3, rules=FEWEST), {"hand:0 centre:0": 0}, 0
    ),
    "under fewest, the larger pay-off pile loses": Case(
        position(centre=_FULL, hand="5", payoff="Q Q Q", their_hand="2", stock=3, rules=FEWEST),
        {"hand:0 centre:0": 1},
        1,
    ),
    "under fewest, equal piles draw": Case(
        position(centre=_FULL, hand="5", their_hand="2", stock=3, rules=FEWEST), {"hand:0 centre:0": DRAW}, DRAW
    ),
    "under fewest, every seat is compared": Case(
        position(centre=_FULL, hand="5", stock=4, others=[holding("Q")], rules=Rules(seats=3, stock_out="fewest")),
        {"hand:0 centre:0": 2},
    ),
    "under fewest, a team's two piles count together": Case(
        position(
            centre=_FULL,
            hand="5",
            payoff="Q",
            stock=4,
            others=[holding("Q Q Q Q")],
            rules=Rules(seats=4, partners=True, stock_out="fewest"),
        ),
        {"hand:0 centre:0": 1},
    ),
    "a partner lends the pay-off card and the side piles, and not the hand": Case(
        position(centre=["A..4", "A", "A..6"], others=[holding("9 5", hand="7", sides=["", "2"])], rules=PARTNERS),
        {"partner_payoff centre:0": GOES_ON, "partner_side:1 centre:1": GOES_ON},
    ),
    "without partners nobody lends a card": Case(
        position(centre=_FULL, others=[holding("9 5", sides=["5"])], rules=Rules(seats=4)), {}
    ),
    "a team plays on while one of its piles has a card": Case(
        position(centre=_FULL, payoff="5", others=[holding("Q")], rules=PARTNERS), {"payoff centre:0": GOES_ON}
    ),
    "among three pairs, the partner is the seat opposite": Case(
        position(centre=_FULL, others=[holding("9 5"), holding("5 9")], rules=Rules(seats=6, partners=True, payoff=10)),
        {"partner_payoff centre:1": GOES_ON, "partner_payoff centre:2": GOES_ON},
    ),
    "a team wins with its last card, whichever partner holds it": Case(
        position(centre=_FULL, payoff="", others=[holding("5")], rules=PARTNERS), {"partner_payoff centre:0": 0}
    ),
}


def _deals():
    """One with each house rule at its first choice, and one with each at its last."""
    for rule in HOUSE_RULES:
        for choice in rule.choices[0], rule.choices[-1]:
            table = {"partners": {"seats": 4}, "head_start": {"payoff": 30}}.get(rule.name, {})
            value = [1, choice] if rule.per_seat else [choice] if rule.is_list else choice
            yield deal(rule.name, Rules(**{"packs": 4, "payoff": 5} | table | {rule.name: value}))


DEALS = list(_deals())
