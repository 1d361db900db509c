"""Push subscriptions, the server's key for them, and which calls have been made."""

from collections.abc import Sequence

from ..runtime.clock import DAY
from ..runtime.ids import digest
from ..store import Store, Write, keys
from ..store.standings import Stored

_MOST = 10
"""Of one player."""
_TOLD = "told"
_TOLD_KEPT = 43 * DAY
"""Longer than three of the slowest turns."""

_KEY = "spite:push_key"
"""String: the private key that signs every push. Subscriptions are bound to it, so it never lapses."""


def _subscription(subscription_id: str) -> str:
    """String: JSON. Its id is its endpoint's digest, so a browser belongs to the last player who subscribed there."""
    return f"spite:push:{subscription_id}"


def _call(subscription_id: str, occasion: str) -> str:
    """String: `told` once it has been; or empty, until it may be tried again."""
    return f"spite:push:{subscription_id}:{occasion}"


class Subscription(Stored):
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


class PushStore:
    def __init__(self, store: Store) -> None:
        self._link, self._players = store.link, store.players

    async def key(self) -> str | None:
        key: str | None = await self._link.call("GET", _KEY)
        return key

    async def settle_key(self, key: str) -> str:
        """The first to be offered stands."""
        return str(await self._link.call("SET", _KEY, key, "NX", "GET") or key)

    async def add(self, subscription: Subscription, now: int) -> None:
        own = keys.pushes(subscription.player)
        *_, oldest = await self._link.transaction(
            ["SET", _subscription(subscription.id), subscription.encode(), "PX", keys.PLAYER_KEPT],
            ["ZADD", own, now, subscription.id],
            ["PEXPIRE", own, keys.PLAYER_KEPT],
            ["ZRANGE", own, 0, -_MOST - 1],
        )
        if oldest:
            await self.end([each for each in await self.of(subscription.player) if each.id in oldest])

    async def of(self, player_id: str) -> list[Subscription]:
        """Those that are still theirs. The others are forgotten here."""
        ids = await self._link.call("ZRANGE", keys.pushes(player_id), 0, -1)
        texts = await self._link.calls(*(("GET", _subscription(each)) for each in ids))
        own = [found for text in texts if text and (found := Subscription.decode(text)).player == player_id]
        if lost := set(ids) - {each.id for each in own}:
            await self._link.call("ZREM", keys.pushes(player_id), *lost)
        return own

    async def signed_in(self, player_id: str) -> list[Subscription]:
        """A device that is signed out loses its subscriptions here."""
        own = await self.of(player_id)
        stays = await self._players.are_signed_in([(player_id, each.device) for each in own])
        await self.end([each for each, signed_in in zip(own, stays, strict=True) if not signed_in])
        return [each for each, signed_in in zip(own, stays, strict=True) if signed_in]

    async def end(self, subscriptions: Sequence[Subscription]) -> None:
        commands: list[Write] = []
        for each in subscriptions:
            commands += [("DEL", _subscription(each.id)), ("ZREM", keys.pushes(each.player), each.id)]
        await self._link.calls(*commands)

    async def take_on(self, subscription: Subscription, occasion: str, lease: int) -> int | None:
        """0 if the caller is to make this call now, `None` if it has been made, and else how long to wait."""
        key = _call(subscription.id, occasion)
        before, time_left = await self._link.calls(["SET", key, "", "NX", "GET", "PX", lease], ["PTTL", key])
        return 0 if before is None else None if before == _TOLD else max(1, time_left)

    async def put_off(self, subscription: Subscription, occasion: str, wait: int) -> None:
        await self._link.call("PEXPIRE", _call(subscription.id, occasion), wait)

    async def mark_told(self, subscription: Subscription, occasion: str) -> None:
        in_use = _subscription(subscription.id), keys.pushes(subscription.player)
        await self._link.calls(
            ["SET", _call(subscription.id, occasion), _TOLD, "PX", _TOLD_KEPT],
            *(("PEXPIRE", key, keys.PLAYER_KEPT) for key in in_use),
        )
