"""Every key, and how long it is kept. Stored data outlives releases: changing a line here needs a migration."""

from spite_engine import Rules

from ..runtime.clock import DAY, MINUTE

FORMAT_NUMBER = 2

PLAYER_KEPT = 400 * DAY
"""From the last visit. A browser keeps a cookie no longer."""
GAME_KEPT = 90 * DAY
"""From its end. Every game does end, since its last duty is to expire. A day's deal and board are kept as long."""
UNPLAYED_KEPT = DAY
"""A game that no person played: long enough for its link to say what became of it."""
DEVICE_LINK_KEPT = 10 * MINUTE
NEWCOMER_KEPT = 10 * MINUTE

FORMAT = "spite:format"

BARRIER = "spite:barrier"
"""A channel that nobody follows."""

DEPARTURES = "spite:departures"
"""A channel: the id of each player who is erased or banned."""

SERVING = "spite:serving"
"""Hash: when a node last served (`beat`), and the latest time in which none did (`down` to `up`)."""

DUTIES = "spite:duties"
"""Sorted set: each game that is not booked yet, by when to look at it next."""

LISTED = "spite:listed"
"""Sorted set: each listed game that is not booked yet, by its last change."""

NODES = "spite:nodes"
"""Set: the nodes that have viewers. It lapses with the last."""

EXHIBITION = "spite:exhibition"
"""String: the id of the latest game between two CPUs."""

RATINGS = "spite:ratings"
"""Sorted set: players whose rating is no longer provisional, by minus that rating."""


def player(player_id: str) -> str:
    """Hash: `name`, `bot`, `standing` (JSON), and a field `token:DIGEST` for each token.

    The channel of the same name tells the id of each game of theirs that has news, or nudges.
    """
    return f"spite:player:{player_id}"


def banned(player_id: str) -> str:
    """The player's hash, moved here so that everything else takes them for gone."""
    return f"spite:banned:{player_id}"


def token(digest: str) -> str:
    """String: the player's id."""
    return f"spite:token:{digest}"


def device_link(digest: str) -> str:
    """String: the player's id, when the link expires, and once it is used, the digest of that browser's key."""
    return f"spite:link:{digest}"


def newcomer(digest: str) -> str:
    """String: the id of the player that was just made for the browser with this key."""
    return f"spite:newcomer:{digest}"


def offers_to(player_id: str) -> str:
    """Sorted set: the finished games in which the player was offered a rematch, by when."""
    return f"spite:player:{player_id}:offers"


def open_games(player_id: str) -> str:
    """Sorted set: the player's games that are not booked yet, by when they sat down."""
    return f"spite:player:{player_id}:open"


def past_games(player_id: str) -> str:
    """List: the player's latest results (JSON), newest first."""
    return f"spite:player:{player_id}:past"


def terms(rules: Rules, turn_seconds: int | None) -> str:
    """Strangers are paired only if this is equal."""
    barred = "".join(rules.wild_barred)
    return f"{rules.payoff},{rules.centre_piles},{rules.jokers:d},{barred},{rules.stock_out},{turn_seconds or ''}"


def searches(terms: str) -> str:
    """Sorted set: the games that wait for a stranger, by when their host last asked."""
    return f"spite:searches:{terms}"


def own_search(player_id: str, terms: str) -> str:
    """Sorted set: the game that the player's search made or found, until it is booked."""
    return f"spite:player:{player_id}:search:{terms}"


def game(game_id: str) -> str:
    """List: the header, then the changes. The game's channel has the same name."""
    return f"spite:game:{game_id}"


def presence(game_id: str) -> str:
    """Hash: each node's count of sockets, and for each seat that has come, `on` or when it left."""
    return f"spite:game:{game_id}:presence"


def node(node_id: str) -> str:
    """String: there for as long as the node keeps renewing it."""
    return f"spite:node:{node_id}"


def rematch_offers(game_id: str) -> str:
    """Set: the seats that want a rematch."""
    return f"spite:game:{game_id}:offers"


def rematch_offered_at(game_id: str) -> str:
    """Hash: when each of those seats last asked."""
    return f"spite:game:{game_id}:offered"


def rematch(game_id: str) -> str:
    """String: the id of the rematch."""
    return f"spite:game:{game_id}:rematch"


def review(game_id: str, seat: int, coach_version: int) -> str:
    """Hash: each judged turn (JSON), by its number."""
    return f"spite:game:{game_id}:review:{seat}:{coach_version}"


def lease(key: str) -> str:
    """String: there while some node works on that key."""
    return f"{key}:lease"


def daily_deal(day: str) -> str:
    """String: the seed and par's run (JSON)."""
    return f"spite:day:{day}"


def daily_game(day: str, player_id: str) -> str:
    """String: the id of the player's ranked game."""
    return f"spite:day:{day}:game:{player_id}"


def daily_board(day: str) -> str:
    """Sorted set: the players who have finished, best first."""
    return f"spite:day:{day}:board"


def daily_runs(day: str) -> str:
    """Hash: each of those players' run (JSON)."""
    return f"spite:day:{day}:runs"


def streaks(day: str) -> str:
    """Sorted set: the streaks that are alive on this day, by minus their length."""
    return f"spite:day:{day}:streaks"


def racers(day: str) -> str:
    """Sorted set: who is racing now, by their pay-off cards."""
    return f"spite:day:{day}:racers"


def racers_seen(day: str) -> str:
    """Sorted set: the same players, by when they were last connected."""
    return f"spite:day:{day}:seen"
