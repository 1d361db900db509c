"""The keys that all features share, and how long they are kept. Each feature's `store` has its own.

Stored data outlives releases: changing a key needs a migration.
"""

from ..runtime.clock import DAY

FORMAT_NUMBER = 2
"""It rises only if an earlier release could harm the data, which then refuses to start on it."""

PLAYER_KEPT = 400 * DAY
"""From the last visit. A browser keeps a cookie no longer."""
RESERVATION_KEPT = 90 * DAY
DAMAGED_KEPT = 90 * DAY
UNPLAYED_KEPT = DAY
"""A game that no person played: long enough for its link to say what became of it."""

FORMAT = "spite:format"

BARRIER = "spite:barrier"
"""A channel that nobody follows."""

SERVING = "spite:serving"
"""Hash: when a node last served (`beat`), and the latest time in which none did (`down` to `up`)."""

DUTIES = "spite:duties"
"""Sorted set: each subject that has a duty, by when to look at it next. A game is one until it is booked."""

TO_PACK = "spite:to_pack"
"""Sorted set: each booked game that is still a list, by when it ended."""

SWEPT = "spite:swept"
"""String: how far the search for games that format 1 left unpacked has come. A cursor of SCAN, or `done`."""

LISTED = "spite:listed"
"""Sorted set: each listed game that is not booked yet, by its last change."""

NODES = "spite:nodes"
"""Set: the nodes that have viewers. It lapses with the last."""


def player(player_id: str) -> str:
    """Hash: `name`, `bot`, `standing` (JSON), `recovery` (a digest), and each `token:DIGEST`, with its device.

    The channel of the same name tells the id of each game of theirs that has news, or nudges.
    """
    return f"spite:player:{player_id}"


def banned(player_id: str) -> str:
    """The player's hash, moved here so that everything else takes them for gone."""
    return f"spite:banned:{player_id}"


def open_games(player_id: str) -> str:
    """Sorted set: the games that the player is still in, until they are booked, by when they sat down."""
    return f"spite:player:{player_id}:open"


def past_games(player_id: str) -> str:
    """List: the player's latest results (JSON), newest first."""
    return f"spite:player:{player_id}:past"


def pushes(player_id: str) -> str:
    """Sorted set: the player's push subscriptions, by when each was made. A commit asks only whether there are any."""
    return f"spite:player:{player_id}:pushes"


def room(room_id: str) -> str:
    """Hash: the `room` (JSON). The channel of the same name nudges when it or one of its games has news."""
    return f"spite:room:{room_id}"


def room_games(room_id: str) -> str:
    """Sorted set: the room's games that are not booked yet, by when they were made."""
    return f"spite:room:{room_id}:games"


def game(game_id: str) -> str:
    """List: the header, then the changes. Once packed, a string. The game's channel has the same name."""
    return f"spite:game:{game_id}"


def outline(game_id: str) -> str:
    """String: what a list shows of a game that is not booked (JSON). Where it is missing, it is made from the game."""
    return f"spite:game:{game_id}:outline"


def next_game(game_id: str) -> str:
    """String: the id of the game that this one's players went on to."""
    return f"spite:game:{game_id}:next"


def ended_on(day: str) -> str:
    """String: how many games ended on that day."""
    return f"spite:ended:{day}"


def presence(game_id: str) -> str:
    """Hash: each node's count of sockets, and for each seat that has come, `on` or when it left."""
    return f"spite:game:{game_id}:presence"


def node(node_id: str) -> str:
    """String: there for as long as the node keeps renewing it."""
    return f"spite:node:{node_id}"
