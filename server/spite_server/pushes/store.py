"""Push subscriptions and the server's key for them. Which calls have been made is in Redis."""

from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, ForeignKey, Table, Text, delete, select

from ..database import Connection
from ..database.schema import Moment, add_new, metadata, put, setting, settings
from ..players.store import change_player, player_column
from ..runtime.ids import digest
from ..store import Store

KEY = "push_key"
"""The setting with the private key that signs every push. Subscriptions are bound to it, so it never changes."""

_MOST = 10
"""Of one player."""
_TOLD = "told"

subscriptions = Table(
    "subscriptions",
    metadata,
    Column(
        "id",
        Text,
        primary_key=True,
        doc="Its endpoint's digest, so a browser belongs to the last player who subscribed there",
    ),
    player_column(index=True),
    Column("device", Text, ForeignKey("devices.digest", ondelete="CASCADE"), nullable=False, index=True),
    *(Column(name, Text, nullable=False) for name in ("endpoint", "p256dh", "auth", "language", "site")),
    Column("made_at", Moment, nullable=False),
)


class Subscription(NamedTuple):
    player: str
    device: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    site: str
    """This server's origin, as that browser knows it."""

    @property
    def id(self) -> str:
        return digest(self.endpoint)

    def __repr__(self) -> str:
        return "<Subscription>"  # whoever has its endpoint and keys can push to it


def settle_key(db: Connection, key: str) -> str:
    """The first to be offered stands."""
    add_new(db, settings, [{"name": KEY, "value": key}])
    return setting(db, KEY) or key


def add(db: Connection, subscription: Subscription, now: int) -> None:
    put(db, subscriptions, id=subscription.id, made_at=now, **subscription._asdict())
    _end(db, subscriptions.c.id.in_([each.id for each in of_player(db, subscription.player)[_MOST:]]))
    change_player(db, subscription.player, reachable=True)


def of_player(db: Connection, player_id: str) -> list[Subscription]:
    """Newest first."""
    query = select(*subscriptions.c[Subscription._fields]).where(subscriptions.c.player == player_id)
    return [Subscription(*row) for row in db.execute(query.order_by(subscriptions.c.made_at.desc()))]


def end(db: Connection, player_id: str, *, device: str | None = None, endpoint: str | None = None) -> None:
    """That one; or else that device's; or else all of theirs."""
    which = [subscriptions.c.id == digest(endpoint)] if endpoint else [subscriptions.c.device == device] * bool(device)
    _end(db, subscriptions.c.player == player_id, *which)
    change_player(db, player_id, reachable=bool(of_player(db, player_id)))


def _end(db: Connection, *which: ColumnElement[bool]) -> None:
    db.execute(delete(subscriptions).where(*which))


def _call(subscription: Subscription, occasion: str) -> str:
    """String: `told` once it has been; or empty, until it may be tried again."""
    return f"spite:push:{subscription.id}:{occasion}"


class CallLog:
    def __init__(self, store: Store) -> None:
        self._link = store.link

    async def take_on(self, subscription: Subscription, occasion: str, lease: int) -> int | None:
        """0 if the caller is to make this call now, `None` if it has been made, and else how long to wait."""
        key = _call(subscription, occasion)
        before, time_left = await self._link.calls(["SET", key, "", "NX", "GET", "PX", lease], ["PTTL", key])
        return 0 if before is None else None if before == _TOLD else max(1, time_left)

    async def put_off(self, subscription: Subscription, occasion: str, wait: int) -> None:
        await self._link.call("PEXPIRE", _call(subscription, occasion), wait)

    async def mark_told(self, subscription: Subscription, occasion: str, kept: int) -> None:
        await self._link.call("SET", _call(subscription, occasion), _TOLD, "PX", kept)
