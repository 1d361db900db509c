"""Taking and ending a browser's subscription, and pushing to one."""

import asyncio
from collections.abc import Collection
from typing import TYPE_CHECKING

from async_lru import alru_cache

from ..database import Database
from ..database.schema import setting
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import NewPush
from ..runtime.clock import Clock
from ..runtime.languages import language_among
from ..tables.directory import Directory
from . import store
from .services import service_of
from .store import Subscription

if TYPE_CHECKING:
    from .sender import PushSender, Receipt


class Subscriptions:
    def __init__(
        self, database: Database, directory: Directory, services: Collection[str], contact: str | None, clock: Clock
    ) -> None:
        """`services` are the origins that are allowed besides the browser makers'."""
        self._database = database
        self._directory = directory
        self._services = services
        self._contact = contact
        self._clock = clock
        self._sender = alru_cache()(self._load_sender)

    async def public_key(self) -> str:
        return (await self._sender()).public_key(await self._key())

    async def add(self, player_id: str, device: str, asked: NewPush, spoken: str, site: str) -> None:
        endpoint, p256dh, auth = (each.strip() for each in (asked.endpoint, asked.keys.p256dh, asked.keys.auth))
        if not service_of(endpoint, self._services):
            raise Refusal(Code.BAD_REQUEST, "endpoint: this is not a push service that the server knows")
        if (
            len(p256dh + auth) > 200
            or not (p256dh + auth).isprintable()
            or not (await self._sender()).are_keys(p256dh, auth)
        ):
            raise Refusal(Code.BAD_REQUEST, "keys: p256dh must be a P-256 point and auth 16 bytes, both in base64url")
        subscription = Subscription(
            player_id, device, endpoint, p256dh, auth, language_among(asked.language, spoken), site
        )
        if subscription not in await self.of(player_id):  # the page sends it again on each visit
            async with self._directory.changing(player_id):
                await self._database.write(store.add, subscription, self._clock())

    async def reaches(self, player_id: str) -> bool:
        """Without asking the database, if they have a game in play."""
        return (await self._directory.profiles([player_id]))[player_id].reachable

    async def of(self, player_id: str) -> list[Subscription]:
        return await self._database.read(store.of_player, player_id)

    async def end(self, player_id: str, device: str, endpoint: str | None) -> None:
        """That one, or else all of this device's."""
        async with self._directory.changing(player_id):
            await self._database.write(store.end, player_id, device=device, endpoint=endpoint and endpoint.strip())

    async def push(self, to: Subscription, topic: str, message: bytes) -> "Receipt | None":
        """`None` if its service is no longer allowed."""
        service = service_of(to.endpoint, self._services)
        return await (await self._sender()).deliver(await self._key(), service, to, topic, message) if service else None

    async def close(self) -> None:
        if self._sender.cache_contains():
            await (await self._sender()).close()

    async def _key(self) -> str:
        key = await self._database.read(setting, store.KEY)
        return key or await self._database.write(store.settle_key, (await self._sender()).new_key())

    async def _load_sender(self) -> "PushSender":
        """Only when one is needed, and off the loop: its libraries are slow to load, and take memory."""

        def load() -> "PushSender":
            from .sender import PushSender

            return PushSender(self._contact)

        return await asyncio.to_thread(load)
