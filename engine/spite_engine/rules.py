"""The rules of play. Each function takes a game and gives a new one, or raises the reason why not."""

from functools import lru_cache
from itertools import islice
from typing import TypeVar

from .cards import RUN, Card, Pile, is_wild, rank_order
from .errors import ForcedCard, IllegalMove
from .house_rules import HAND_SIZE, Rules
from .moves import PLACES, Event, Move, read_place, split_place
from .results import decide
from .shuffle import shuffle
from .state import SIDE_PILES, Forfeit, Forfeited, Game, Holding, Result

LAST_TURN = 500
MOST_TIES = 100
STANDARD = Rules()

_RANK_NAMES = {"A": "an ace", "8": "an 8", "T": "a 10", "J": "a jack", "Q": "a queen"}

_shared_move = lru_cache(256)(Move)
"""Each move copies the game's list of them, which is quicker when all games hold the same few objects."""

T = TypeVar("T")


def deal(seed: str, rules: Rules = STANDARD) -> Game:
    cards, seats = iter(shuffle(rules.cards, seed, "deal")), range(rules.seats)
    payoffs = [tuple(islice(cards, count)) for count in rules.payoffs]
    hands = [tuple(islice(cards, HAND_SIZE)) for _ in seats]

    ties = 0
    while len(highest := _highest(payoffs)) > 1 and ties < MOST_TIES:
        ties += 1
        for seat in highest:
            payoffs[seat] = shuffle(payoffs[seat], seed, f"tie:{ties}:{seat}")

    return Game(
        seed=seed,
        rules=rules,
        players=tuple(Holding(payoffs[seat], hands[seat]) for seat in seats),
        stock=tuple(cards),
        centre=((),) * rules.centre_piles,
        turn=highest[0],
    )


def play(game: Game, source: str, target: str) -> tuple[Game, list[Event]]:
    """Make a move for the seat whose turn it is: a play to the centre, or the discard that ends the turn."""
    move = _shared_move(read_place(source), read_place(target))
    _expect_in_play(game)
    card, players = _take(game, move.source)
    kind, pile = PLACES.get(move.target) or split_place(move.target)
    if kind == "centre" and 0 <= pile < len(game.centre):
        return _play_to_centre(game, move, card, players, pile)
    if kind == "side" and 0 <= pile < SIDE_PILES:
        return _discard(game, move, card, players, pile)
    raise IllegalMove(f"a card cannot go to {move.target}")


def undo(game: Game) -> tuple[Game, list[Event]]:
    """Take back the mover's last play, unless it turned up a pay-off card, drew cards or finished a pile."""
    _expect_in_play(game)
    if (earlier := game.undone) is None:
        raise IllegalMove("there is no play that may be taken back")
    if game.forfeits != earlier.forfeits:  # one that came since the play stands
        forfeits = tuple(each._replace(move=min(each.move, len(earlier.moves))) for each in game.forfeits)
        earlier = earlier._replace(forfeits=forfeits)
    return earlier, [{"type": "undo", "seat": game.turn}]


def forfeit(game: Game, seat: int, reason: Forfeit = "resign") -> Game:
    """This seat loses, in or out of turn. With two seats, that ends the game.

    With more, the game goes on and the seat keeps its turns, for a stand-in to play; but it cannot be among the
    winners. Its partner still can. If a team with no seat left in the game plays its last pay-off card, the game ends
    for whichever other team has the fewest. When every seat has forfeited, the game is abandoned.
    """
    _expect_in_play(game)
    if seat not in range(game.rules.seats):
        raise IllegalMove(f"there is no seat {seat}")
    if game.rules.seats == 2:
        return game._replace(result=Result(1 - seat, reason), undone=None)
    if any(each.seat == seat for each in game.forfeits):
        raise IllegalMove(f"seat {seat} has already forfeited")
    game = game._replace(
        forfeits=(*game.forfeits, Forfeited(seat, reason, len(game.moves))),
        undone=None if seat == game.turn else game.undone,
    )
    return abandon(game) if len(game.forfeits) == game.rules.seats else game


def abandon(game: Game) -> Game:
    """End the game with no winner, since nobody is left to play it for."""
    _expect_in_play(game)
    return game._replace(result=Result(None, "abandon"), undone=None)


def call_time(game: Game) -> Game:
    """End the game as it stands, as a club does when a round is over: the fewest pay-off cards win."""
    _expect_in_play(game)
    return decide(game, "time")


def legal_moves(game: Game) -> list[Move]:
    """The plays, then the discards."""
    if game.result:
        return []
    player = game.players[game.turn]
    cards = _playable(player)
    if game.rules.partners:
        shown = _playable(game.players[game.rules.partner(game.turn)]._replace(hand=()))
        cards |= {f"partner_{source}": card for source, card in shown.items()}
    plays = [
        Move(source, f"centre:{i}")
        for source, card in cards.items()
        for i, pile in enumerate(game.centre)
        if game.rules.fits(card, len(pile))
    ]
    if _forced(game):
        return plays
    return plays + [Move(f"hand:{i}", f"side:{side}") for i in range(len(player.hand)) for side in range(SIDE_PILES)]


def _highest(payoffs: list[Pile]) -> list[int]:
    """The seats that show the highest card."""
    tops = [rank_order(pile[-1]) for pile in payoffs]
    return [seat for seat, top in enumerate(tops) if top == max(tops)]


def _expect_in_play(game: Game) -> None:
    if game.result:
        raise IllegalMove("the game is over")


def _playable(player: Holding) -> dict[str, Card]:
    """The cards that nothing covers, by their places."""
    hand = {f"hand:{i}": card for i, card in enumerate(player.hand)}
    sides = {f"side:{i}": pile[-1] for i, pile in enumerate(player.sides) if pile}
    return ({"payoff": player.payoff[-1]} if player.payoff else {}) | hand | sides


def _forced(game: Game) -> tuple[str, Card] | None:
    """The place and card of the first that bars a discard."""
    rules = game.rules
    for place, card in _playable(game.players[game.turn]).items():
        if rules.forces(card) and any(rules.fits(card, len(pile)) for pile in game.centre):
            return place, card
    return None


def _take(game: Game, source: str) -> tuple[Card, list[Holding]]:
    """The card, and every seat's cards without it."""
    kind, i = PLACES.get(source) or split_place(source)
    seat, players = game.turn, list(game.players)
    if game.rules.partners and kind.startswith("partner_"):
        seat, kind = game.rules.partner(seat), kind.removeprefix("partner_")
    payoff, hand, sides = players[seat]
    if kind == "hand" and 0 <= i < len(hand):
        card, players[seat] = hand[i], Holding(payoff, hand[:i] + hand[i + 1 :], sides)
    elif kind == "payoff" and payoff:
        card, players[seat] = payoff[-1], Holding(payoff[:-1], hand, sides)
    elif kind == "side" and 0 <= i < SIDE_PILES and sides[i]:
        card, players[seat] = sides[i][-1], Holding(payoff, hand, _put(sides, i, sides[i][:-1]))
    else:
        raise IllegalMove(f"there is no card to take from {source}")
    return card, players


def _play_to_centre(game: Game, move: Move, card: Card, players: list[Holding], pile: int) -> tuple[Game, list[Event]]:
    seat, height, stock, recycles = game.turn, len(game.centre[pile]), game.stock, game.recycles
    if not game.rules.fits(card, height):
        needed = _RANK_NAMES.get(RUN[height], f"a {RUN[height]}")
        raise IllegalMove(f"a wild card may not stand for {needed}" if is_wild(card) else f"that pile needs {needed}")

    events: list[Event] = [{"type": "play", "seat": seat, "card": card, "from": move.source, "to": move.target}]
    built, ran_out = (*game.centre[pile], card), False
    undone = None if move.source.endswith("payoff") else game
    paid_off = not players[seat].payoff and not players[game.rules.partner(seat)].payoff
    if not paid_off:
        # The pile returns before the hand refills, so finishing one can save a game whose stock is empty.
        if len(built) == len(RUN):
            recycles += 1
            stock, built, undone = shuffle(stock + built, game.seed, f"recycle:{recycles}"), (), None
            events.append({"type": "recycle", "pile": pile})
        if not players[seat].hand:
            players[seat], stock, ran_out = _draw(players[seat], stock, seat, events)
            undone = None

    # Here and in a discard, every field is spelled out: `_replace` takes twice as long.
    game = Game(
        seed=game.seed,
        rules=game.rules,
        players=tuple(players),
        stock=stock,
        centre=_put(game.centre, pile, built),
        turn=seat,
        turns=game.turns,
        moves=(*game.moves, move),
        recycles=recycles,
        undone=undone,
        forfeits=game.forfeits,
    )
    return decide(game, "payoff") if paid_off else decide(game, "stock") if ran_out else game, events


def _discard(game: Game, move: Move, card: Card, players: list[Holding], pile: int) -> tuple[Game, list[Event]]:
    if not move.source.startswith("hand"):
        raise IllegalMove("only a card from the hand can be discarded")
    if game.rules.forced and (forced := _forced(game)):
        raise ForcedCard(*forced)

    seat = game.turn
    events: list[Event] = [{"type": "discard", "seat": seat, "card": card, "from": move.source, "to": move.target}]
    payoff, hand, sides = players[seat]
    players[seat] = Holding(payoff, hand, _put(sides, pile, (*sides[pile], card)))
    turn, turns, stock, ran_out = (seat + 1) % len(players), game.turns + 1, game.stock, True
    if turns <= LAST_TURN:
        players[turn], stock, ran_out = _draw(players[turn], stock, turn, events)

    game = Game(
        seed=game.seed,
        rules=game.rules,
        players=tuple(players),
        stock=stock,
        centre=game.centre,
        turn=turn,
        turns=turns,
        moves=(*game.moves, move),
        recycles=game.recycles,
        forfeits=game.forfeits,
    )
    return decide(game, "stock") if ran_out else game, events


def _draw(player: Holding, stock: Pile, seat: int, events: list[Event]) -> tuple[Holding, Pile, bool]:
    """Up to five cards; or nothing, and true, if the stock has run out."""
    count = HAND_SIZE - len(player.hand)
    if count == 0 or count > len(stock):
        return player, stock, count > 0
    events.append({"type": "draw", "seat": seat, "count": count})
    return Holding(player.payoff, player.hand + stock[-count:][::-1], player.sides), stock[:-count], False


def _put(items: tuple[T, ...], i: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[i] = item
    return tuple(changed)
