"""The keys that all features share. Each feature's `store` has its own.

Stored data outlives releases: changing a key needs a migration.
"""

from ..runtime.clock import DAY, HOUR

FORMAT_NUMBER = 3
"""It rises only if an earlier release could harm the data, which then refuses to start on it."""

BOOKED_KEPT = HOUR
"""A game that is in the database stays here so long, and until then an action that is sent again is known by its id."""
UNPLAYED_KEPT = DAY
"""One that no person played stays long enough for its link to say what became of it."""
DAMAGED_KEPT = 90 * DAY

FORMAT = "spite:format"
DATABASE = "spite:database"
"""String: the id of the database that this Redis belongs to."""
BARRIER = "spite:barrier"
"""A channel that nobody follows."""
SERVING = "spite:serving"
"""Hash: when a node last served (`beat`), and the latest time in which none did (`down` to `up`)."""
DUTIES = "spite:duties"
"""Sorted set: each subject that has a duty, by when to look at it next. A game is one until it is booked."""
LISTED = "spite:listed"
"""Sorted set: each listed game that is not booked yet, by its last change."""
NODES = "spite:nodes"
"""Set: the nodes that have viewers. It lapses with the last."""


def player(player_id: str) -> str:
    """A channel: the id of each game of theirs that has news, or that they themselves have changed."""
    return f"spite:player:{player_id}"


def open_games(player_id: str) -> str:
    """Sorted set: the games that the player is still in, until they are booked, by when they sat down."""
    return f"spite:player:{player_id}:open"


def profile(player_id: str) -> str:
    """String: a copy of what the database says of a player who has open games (JSON)."""
    return f"spite:player:{player_id}:profile"


def device(digest: str) -> str:
    """String: the id of the player whose profile has this device."""
    return f"spite:device:{digest}"


def group(name: str) -> str:
    """A channel: the id of each of a contest's games that has news, or that the contest itself has changed."""
    return f"spite:{name}"


def group_games(name: str) -> str:
    """Sorted set: a contest's games that are not booked yet, by when they were made."""
    return f"spite:{name}:games"


def lock(name: str) -> str:
    """String: a random word of whoever has it."""
    return f"spite:lock:{name}"


def game(game_id: str) -> str:
    """List: the header, then the changes. The game's channel has the same name."""
    return f"spite:game:{game_id}"


def outline(game_id: str) -> str:
    """String: what a list shows of a game that is not booked (JSON). Where it is missing, it is made from the game."""
    return f"spite:game:{game_id}:outline"


def marks(game_id: str) -> str:
    """Set: words that features have noted of a game, for its booking."""
    return f"spite:game:{game_id}:marks"


def next_game(game_id: str) -> str:
    """String: the id of the game that this one's players went on to."""
    return f"spite:game:{game_id}:next"


def presence(game_id: str) -> str:
    """Hash: each node's count of sockets, and for each seat that has come, `on` or when it left."""
    return f"spite:game:{game_id}:presence"


def node(node_id: str) -> str:
    """String: there for as long as the node keeps renewing it."""
    return f"spite:node:{node_id}"
