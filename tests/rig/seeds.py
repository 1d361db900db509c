"""Finding a deal on which some situation arises."""

from spite_engine import Rules, deal


def seed_where(condition, **rules):
    return next(seed for seed in map(str, range(100_000)) if condition(deal(seed, Rules(**rules))))


def ranks(cards):
    return "".join(card[0] for card in cards)


def seed_with_hand(start, **rules):
    """Seat 0 begins, and its hand starts with these ranks."""
    return seed_where(lambda game: game.turn == 0 and ranks(game.players[0].hand).startswith(start), **rules)
