"""For a first game: it plays what it sees, one card at a time, and never looks at an opponent's cards."""

from ..moves import Move
from .endings import stakes
from .position import WILD, Play, Position
from .search import Line, forced_plays, plays
from .sight import Sight
from .stacking import tidiest_discard


def choose(sight: Sight) -> Move:
    position = sight.position
    options = [Line(after, (play,)) for play, after in plays(sight, position) if _tempts(sight, play, after)]
    options.sort(key=lambda line: line.plays[0].rank == WILD)
    # The first of equals wins, so it discards only when it has nothing to play, or a play would throw the game away.
    best = max(options if forced_plays(sight) else [*options, Line(position)], key=lambda line: stakes(sight, line))
    return sight.move(best.plays[0] if best.plays else tidiest_discard(position))


def _tempts(sight: Sight, play: Play, after: Position) -> bool:
    """Any card that fits, but a wild one in the hand waits until there is another card to follow it."""
    if play.rank != WILD or play.source != "hand" or not after.hand:
        return True
    return any(follower.height == play.height + 1 or follower.pays_off for follower, _ in plays(sight, after))
