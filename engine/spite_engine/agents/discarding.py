"""Tidy discards. A side pile that runs downwards comes off in one go onto a rising centre pile."""

from .position import WILD, Discard, Position, Ranks, discards

NEW_PILE = 3
SAME_RANK = 1
GAP = 3
"""Going down by more than one rank; each rank of the gap costs one more."""
BLOCKED = 16
"""Going up, which shuts in the lower card."""
WILD_BURIED = 40
WILD_DISCARDED = 60


def tidiest_discard(position: Position) -> Discard:
    # Among equals the highest card goes, since the centre will want it last.
    return min(
        discards(position), key=lambda discard: (_untidiness(discard.rank, position.sides[discard.side]), -discard.rank)
    )


def _untidiness(rank: int, pile: Ranks) -> int:
    cost = WILD_DISCARDED if rank == WILD else 0
    if not pile:
        return cost + NEW_PILE
    if pile[-1] == WILD:
        return cost + WILD_BURIED
    if rank > pile[-1]:
        return cost + BLOCKED
    if rank == pile[-1]:
        return cost + SAME_RANK
    skipped = pile[-1] - rank - 1
    return cost + (GAP + skipped if skipped else 0)
