"""Players, their devices and their links. Secrets are stored as digests, so a copy of them lets nobody in."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    ForeignKey,
    Table,
    Text,
    bindparam,
    delete,
    insert,
    or_,
    select,
    update,
)

from ..database import Connection
from ..database.schema import Moment, add_new, flag, metadata
from ..runtime.clock import MINUTE
from ..runtime.ids import new_id
from ..sitting.people import Player
from ..store import Store
from ..store.feed import Follower
from ..store.profiles import Profile

LINK_KEPT = 10 * MINUTE

_NEWCOMER_FOR = 10 * MINUTE
_MOST_DEVICES = 50
_DEPARTURES = "spite:departures"
"""A channel: the id of each player who is erased or banned, or has signed a device out."""


def player_column(**options: Any) -> Column[str]:
    """Of a row that goes when its player is erased."""
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, **options)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    flag("bot"),
    flag("banned"),
    flag("reachable"),
    Column("seen_at", Moment, nullable=False, index=True),
    Column("recovery", Text, unique=True),
    Column("browser", Text, index=True, doc="The key of the browser that made them, which may ask again for a while"),
    Column("keeper", Text, index=True, doc="Of a companion, who is only a name at that player's device"),
)
devices = Table(
    "devices",
    metadata,
    Column("digest", Text, primary_key=True),
    player_column(index=True),
    Column("name", Text, nullable=False),
    Column("used_at", Moment, nullable=False),
    flag("knows_recovery"),
)
links = Table(
    "links",
    metadata,
    Column("digest", Text, primary_key=True),
    player_column(index=True),
    Column("expires", Moment, nullable=False),
    Column("browser", Text, doc="The one that has used it, whose answer may have got lost"),
)
erased = Table("erased", metadata, Column("id", Text, primary_key=True))

_PROFILE = select(*players.c["id", "name", "bot", "reachable"], *devices.c["digest", "used_at"]).outerjoin_from(
    players, devices
)
_PROFILES = _PROFILE.where(players.c.id.in_(bindparam("ids", expanding=True)), ~players.c.banned)
_PLAYERS = select(*players.c["id", "name", "bot"]).where(~players.c.banned)
_PEOPLE = _PLAYERS.where(players.c.id.in_(bindparam("ids", expanding=True)))
_HOLDER = (
    select(*players.c["id", "name", "bot", "banned"], devices.c.used_at)
    .join_from(devices, players)
    .where(devices.c.digest == bindparam("digest"))
)


class Holder(NamedTuple):
    player: Player
    used_at: int
    banned: bool = False


class StoredDevice(NamedTuple):
    digest: str
    name: str
    used_at: int
    """To within a day."""


def profiles(db: Connection, player_ids: Collection[str]) -> dict[str, Profile]:
    found, used = dict.fromkeys(player_ids, Profile()), defaultdict[str, dict[str, int]](dict)
    for row in db.execute(_PROFILES, {"ids": list(player_ids)}):
        if row.digest:
            used[row.id][row.digest] = row.used_at
        found[row.id] = Profile(Player(row.id, row.name, row.bot), used[row.id], row.reachable)
    return found


def people(db: Connection, player_ids: Collection[str]) -> dict[str, Player | None]:
    """`None` for one who is erased, banned or no longer kept."""
    return dict.fromkeys(player_ids) | {row.id: Player(*row) for row in db.execute(_PEOPLE, {"ids": list(player_ids)})}


def named_like(db: Connection, wanted: str) -> list[Player]:
    """Compared here, since the two databases differ on the case of letters."""
    rows = db.execute(_PLAYERS.execution_options(yield_per=1000))
    return [Player(*row) for row in rows if wanted.casefold() in row.name.casefold()]


def add_player(db: Connection, player: Player, browser: str | None, now: int) -> Player:
    """Gives them; or the player that this browser was given a moment ago."""
    if browser and (
        earlier := _players(db, (players.c.browser == browser) & (players.c.seen_at > now - _NEWCOMER_FOR))
    ):
        return earlier[0]
    db.execute(
        insert(players), {"id": player.id, "name": player.name, "bot": player.bot, "seen_at": now, "browser": browser}
    )
    return player


def companions(db: Connection, keeper: Player, names: Sequence[str], now: int) -> list[str]:
    """An id for each who sits at the keeper's device. The keeper is among them if their name is."""
    known = {each.name: each.id for each in _players(db, (players.c.keeper == keeper.id) & players.c.name.in_(names))}
    known[keeper.name] = keeper.id
    for name in set(names) - known.keys():
        known[name] = new_id()
        db.execute(insert(players), {"id": known[name], "name": name, "seen_at": now, "keeper": keeper.id})
    return [known[name] for name in names]


def hand_over_companions(db: Connection, twin: str, heir: str) -> None:
    db.execute(update(players).where(players.c.keeper == twin).values(keeper=heir))


def change_player(db: Connection, player_id: str, /, **values: object) -> bool:
    return db.execute(update(players).where(players.c.id == player_id).values(**values)).rowcount > 0


def erase(db: Connection, player_id: str) -> None:
    db.execute(delete(players).where((players.c.id == player_id) | (players.c.keeper == player_id)))
    add_new(db, erased, [{"id": player_id}])


def unseen(db: Connection, since: int, anchors: Sequence[ColumnElement[bool]], most: int) -> list[str]:
    return list(db.scalars(select(players.c.id).where(_is_unseen(since, anchors)).limit(most)))


def delete_unseen(db: Connection, player_ids: list[str], since: int, anchors: Sequence[ColumnElement[bool]]) -> int:
    """Unless they have come back just now."""
    unseen = delete(players).where(players.c.id.in_(player_ids), _is_unseen(since, anchors))
    gone = db.scalars(unseen.returning(players.c.id)).all()
    db.execute(delete(players).where(players.c.keeper.in_(gone)))
    return len(gone)


def _is_unseen(since: int, anchors: Sequence[ColumnElement[bool]]) -> ColumnElement[bool]:
    return (players.c.seen_at < since) & ~or_(players.c.recovery.is_not(None), players.c.keeper.is_not(None), *anchors)


def exists(db: Connection, player_id: str) -> bool:
    return db.scalar(select(players.c.id).where(players.c.id == player_id)) is not None


def is_banned(db: Connection, player_id: str) -> bool:
    return bool(db.scalar(select(players.c.banned).where(players.c.id == player_id)))


def holder_of(db: Connection, device: str) -> Holder | None:
    row = db.execute(_HOLDER, {"digest": device}).first()
    return Holder(Player(row.id, row.name, row.bot), row.used_at, row.banned) if row else None


def add_device(db: Connection, player_id: str, device: StoredDevice, *, knows_recovery: bool = False) -> None:
    """Past the limit, the one that has lain longest is signed out."""
    if surplus := [each.digest for each in devices_of(db, player_id)[_MOST_DEVICES - 1 :]]:
        db.execute(delete(devices).where(devices.c.digest.in_(surplus)))
    db.execute(insert(devices), device._asdict() | {"player": player_id, "knows_recovery": knows_recovery})


def devices_of(db: Connection, player_id: str) -> list[StoredDevice]:
    """The latest first."""
    query = select(*devices.c["digest", "name", "used_at"]).where(devices.c.player == player_id)
    return [StoredDevice(*row) for row in db.execute(query.order_by(devices.c.used_at.desc()))]


def note_visit(db: Connection, player_id: str, device: str, now: int) -> None:
    db.execute(update(devices).where(devices.c.digest == device).values(used_at=now))
    change_player(db, player_id, seen_at=now, browser=None)


def sign_out_others(db: Connection, player_id: str, own: str) -> bool:
    """Ends whatever could let them in again. True if the recovery code was among that."""
    others = delete(devices).where(devices.c.player == player_id, devices.c.digest != own)
    knew_it = any(db.scalars(others.returning(devices.c.knows_recovery)).all()) and has_recovery(db, player_id)
    db.execute(delete(links).where(links.c.player == player_id))
    change_player(db, player_id, browser=None, **({"recovery": None} if knew_it else {}))
    return knew_it


def set_recovery(db: Connection, player_id: str, device: str, code: str) -> None:
    db.execute(update(devices).where(devices.c.player == player_id).values(knows_recovery=devices.c.digest == device))
    change_player(db, player_id, recovery=code)


def has_recovery(db: Connection, player_id: str) -> bool:
    return db.scalar(select(players.c.recovery).where(players.c.id == player_id)) is not None


def recovered_player(db: Connection, code: str) -> Player | None:
    return next(iter(_players(db, players.c.recovery == code)), None)


def add_link(db: Connection, player_id: str, code: str, now: int) -> None:
    db.execute(delete(links).where(links.c.expires <= now))
    db.execute(insert(links), {"digest": code, "player": player_id, "expires": now + LINK_KEPT})


def linked_player(db: Connection, code: str, browser: str | None, now: int) -> Player | None:
    """`None` if the link is unknown, has expired, or was used by another browser."""
    usable = select(links.c.player).where(
        links.c.digest == code, links.c.expires > now, links.c.browser.is_(None) | (links.c.browser == browser)
    )
    return next(iter(_players(db, players.c.id.in_(usable))), None)


def use_link(db: Connection, code: str, browser: str | None) -> None:
    db.execute(update(links).where(links.c.digest == code).values(browser=browser or "no browser"))


def _players(db: Connection, which: ColumnElement[bool]) -> list[Player]:
    return [Player(*row) for row in db.execute(_PLAYERS.where(which))]


class DepartureChannel:
    def __init__(self, store: Store) -> None:
        self._link, self._feed = store.link, store.feed

    async def announce(self, player_id: str) -> None:
        await self._link.call("PUBLISH", _DEPARTURES, player_id)

    def follow(self, follower: Follower) -> None:
        self._feed.follow(_DEPARTURES, follower)
