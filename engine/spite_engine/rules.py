"""The rules of play. Each function takes a game and gives a new one, or raises the reason why not."""

from functools import lru_cache
from typing import TypeVar

from .cards import RUN, Card, Pile, is_wild, rank_order, two_packs
from .errors import IllegalMove
from .house_rules import Rules
from .moves import PLACES, Event, Move, read_place, split_place
from .shuffle import shuffle
from .state import HAND_SIZE, SEATS, SIDE_PILES, Forfeit, Game, Holding, Result

LAST_TURN = 500
STANDARD = Rules()

_RANK_NAMES = {"A": "an ace", "8": "an 8", "T": "a 10", "J": "a jack", "Q": "a queen"}

_shared_move = lru_cache(256)(Move)
"""Each move copies the game's list of them, which is quicker when all games hold the same few objects."""

T = TypeVar("T")


def deal(seed: str, rules: Rules = STANDARD) -> Game:
    cards = shuffle(two_packs(rules.jokers), seed, "deal")
    payoffs = [cards[seat * rules.payoff :][: rules.payoff] for seat in SEATS]
    rest = cards[2 * rules.payoff :]
    hands = [rest[seat * HAND_SIZE :][:HAND_SIZE] for seat in SEATS]

    # This ends: the two piles hold ten cards or more, and a rank has only eight.
    ties = 0
    while rank_order(payoffs[0][-1]) == rank_order(payoffs[1][-1]):
        ties += 1
        payoffs = [shuffle(payoffs[seat], seed, f"tie:{ties}:{seat}") for seat in SEATS]

    return Game(
        seed=seed,
        rules=rules,
        players=tuple(Holding(payoffs[seat], hands[seat]) for seat in SEATS),
        stock=rest[2 * HAND_SIZE :],
        centre=((),) * rules.centre_piles,
        turn=max(SEATS, key=lambda seat: rank_order(payoffs[seat][-1])),
    )


def play(game: Game, source: str, target: str) -> tuple[Game, list[Event]]:
    """Make a move for the seat whose turn it is: a play to the centre, or the discard that ends the turn."""
    move = _shared_move(read_place(source), read_place(target))
    _expect_in_play(game)
    card, player = _take(game.players[game.turn], move.source)
    kind, pile = PLACES.get(move.target) or split_place(move.target)
    if kind == "centre" and 0 <= pile < len(game.centre):
        return _play_to_centre(game, move, card, player, pile)
    if kind == "side" and 0 <= pile < SIDE_PILES:
        return _discard(game, move, card, player, pile)
    raise IllegalMove(f"a card cannot go to {move.target}")


def undo(game: Game) -> tuple[Game, list[Event]]:
    """Take back the mover's last play, unless it turned up a pay-off card, drew cards or finished a pile."""
    _expect_in_play(game)
    if game.undone is None:
        raise IllegalMove("there is no play that may be taken back")
    return game.undone, [{"type": "undo", "seat": game.turn}]


def forfeit(game: Game, seat: int, reason: Forfeit = "resign") -> Game:
    """This seat loses, in or out of turn."""
    _expect_in_play(game)
    if seat not in SEATS:
        raise IllegalMove(f"there is no seat {seat}")
    return game._replace(result=Result(1 - seat, reason), undone=None)


def legal_moves(game: Game) -> list[Move]:
    """The plays, then the discards."""
    if game.result:
        return []
    player = game.players[game.turn]
    hand = {f"hand:{i}": card for i, card in enumerate(player.hand)}
    sides = {f"side:{i}": pile[-1] for i, pile in enumerate(player.sides) if pile}
    plays = [
        Move(source, f"centre:{i}")
        for source, card in {"payoff": player.payoff[-1], **hand, **sides}.items()
        for i, pile in enumerate(game.centre)
        if game.rules.fits(card, len(pile))
    ]
    return plays + [Move(source, f"side:{i}") for source in hand for i in range(SIDE_PILES)]


def _expect_in_play(game: Game) -> None:
    if game.result:
        raise IllegalMove("the game is over")


def _take(player: Holding, source: str) -> tuple[Card, Holding]:
    payoff, hand, sides = player
    kind, i = PLACES.get(source) or split_place(source)
    if kind == "payoff":
        return payoff[-1], Holding(payoff[:-1], hand, sides)
    if kind == "hand" and 0 <= i < len(hand):
        return hand[i], Holding(payoff, hand[:i] + hand[i + 1 :], sides)
    if kind == "side" and 0 <= i < SIDE_PILES and sides[i]:
        return sides[i][-1], Holding(payoff, hand, _put(sides, i, sides[i][:-1]))
    raise IllegalMove(f"there is no card to take from {source}")


def _play_to_centre(game: Game, move: Move, card: Card, player: Holding, pile: int) -> tuple[Game, list[Event]]:
    height, stock, recycles = len(game.centre[pile]), game.stock, game.recycles
    if not game.rules.fits(card, height):
        needed = _RANK_NAMES.get(RUN[height], f"a {RUN[height]}")
        raise IllegalMove(f"a wild card may not stand for {needed}" if is_wild(card) else f"that pile needs {needed}")

    events: list[Event] = [{"type": "play", "seat": game.turn, "card": card, "from": move.source, "to": move.target}]
    built, result = (*game.centre[pile], card), None
    undone = None if move.source == "payoff" or len(built) == len(RUN) or not player.hand else game
    if not player.payoff:
        result = Result(game.turn, "payoff")
    else:
        # The pile returns before the hand refills, so finishing one can save a game whose stock is empty.
        if len(built) == len(RUN):
            recycles += 1
            stock, built = shuffle(stock + built, game.seed, f"recycle:{recycles}"), ()
            events.append({"type": "recycle", "pile": pile})
        if not player.hand:
            player, stock, ran_out = _draw(player, stock, game.turn, events)
            result = _run_out(game.rules, _put(game.players, game.turn, player)) if ran_out else None

    return game._replace(
        players=_put(game.players, game.turn, player),
        stock=stock,
        centre=_put(game.centre, pile, built),
        result=result,
        moves=(*game.moves, move),
        recycles=recycles,
        undone=undone,
    ), events


def _discard(game: Game, move: Move, card: Card, player: Holding, pile: int) -> tuple[Game, list[Event]]:
    if not move.source.startswith("hand"):
        raise IllegalMove("only a card from the hand can be discarded")

    events: list[Event] = [{"type": "discard", "seat": game.turn, "card": card, "from": move.source, "to": move.target}]
    player = Holding(player.payoff, player.hand, _put(player.sides, pile, (*player.sides[pile], card)))
    turn, turns = 1 - game.turn, game.turns + 1
    mover, stock, ran_out = game.players[turn], game.stock, True
    if turns <= LAST_TURN:
        mover, stock, ran_out = _draw(mover, stock, turn, events)

    players = (player, mover) if turn else (mover, player)
    result = _run_out(game.rules, players) if ran_out else None
    return game._replace(
        players=players, stock=stock, turn=turn, turns=turns, result=result, moves=(*game.moves, move), undone=None
    ), events


def _draw(player: Holding, stock: Pile, seat: int, events: list[Event]) -> tuple[Holding, Pile, bool]:
    """Up to five cards; or nothing, and true, if the stock has run out."""
    count = HAND_SIZE - len(player.hand)
    if count == 0 or count > len(stock):
        return player, stock, count > 0
    events.append({"type": "draw", "seat": seat, "count": count})
    return Holding(player.payoff, player.hand + stock[-count:][::-1], player.sides), stock[:-count], False


def _run_out(rules: Rules, players: tuple[Holding, ...]) -> Result:
    left = [len(player.payoff) for player in players]
    decided = rules.stock_out == "fewest" and left[0] != left[1]
    return Result(left.index(min(left)) if decided else None, "stock")


def _put(items: tuple[T, ...], i: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[i] = item
    return tuple(changed)
