"""For a first game: it plays what it sees, one card at a time, and never looks at an opponent's cards."""

from ..moves import Move
from .discarding import tidiest_discard
from .endings import stakes
from .observation import Observation
from .position import WILD, Play, Position
from .search import Line, forced_plays, plays


def choose(seen: Observation) -> Move:
    position = seen.position
    options = [Line(after, (play,)) for play, after in plays(seen, position) if _tempts(seen, play, after)]
    options.sort(key=lambda line: line.plays[0].rank == WILD)
    # The first of equals wins, so it discards only when it has nothing to play, or a play would throw the game away.
    best = max(options if forced_plays(seen) else [*options, Line(position)], key=lambda line: stakes(seen, line))
    return seen.move(best.plays[0] if best.plays else tidiest_discard(position))


def _tempts(seen: Observation, play: Play, after: Position) -> bool:
    """Any card that fits, but a wild one in the hand waits until there is another card to follow it."""
    if play.rank != WILD or play.source != "hand" or not after.hand:
        return True
    return any(follower.height == play.height + 1 or follower.pays_off for follower, _ in plays(seen, after))
