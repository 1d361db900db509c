"""Every key, and how long it is kept. Stored data outlives releases: changing a line here needs a migration."""

from ..clock import DAY

FORMAT_NUMBER = 1

PLAYER_KEPT = 400 * DAY
"""From the last visit. A browser keeps a cookie no longer."""
GAME_KEPT = 90 * DAY
"""From its end. Every game does end, since its last duty is to expire."""
INVITATION_KEPT = DAY
"""From its withdrawal, so that the link can say what became of it."""

FORMAT = "spite:format"

DUTIES = "spite:duties"
"""Sorted set: each game that is not booked yet, by when to look at it next."""

LISTED = "spite:listed"
"""Sorted set: each listed game that is not booked yet, by its last change."""


def player(player_id: str) -> str:
    """Hash: `name`, and a field `token:DIGEST` for each token."""
    return f"spite:player:{player_id}"


def token(digest: str) -> str:
    """String: the player's id."""
    return f"spite:token:{digest}"


def open_games(player_id: str) -> str:
    """Sorted set: the player's games that are not booked yet, by when they sat down."""
    return f"spite:player:{player_id}:open"


def game(game_id: str) -> str:
    """List: the header, then the changes. The game's channel has the same name."""
    return f"spite:game:{game_id}"


def rematch_offers(game_id: str) -> str:
    """Set: the seats that want a rematch."""
    return f"spite:game:{game_id}:offers"


def rematch(game_id: str) -> str:
    """String: the id of the rematch."""
    return f"spite:game:{game_id}:rematch"
