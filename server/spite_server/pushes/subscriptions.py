"""Taking and ending a browser's subscription, and pushing to one."""

import asyncio
from collections.abc import Collection
from typing import TYPE_CHECKING

from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import NewPush
from ..runtime.clock import Clock
from ..runtime.languages import language_among
from ..runtime.sharing import SharedWork
from .services import service_of
from .store import PushStore, Subscription

if TYPE_CHECKING:
    from .courier import Courier, Receipt


class Subscriptions:
    def __init__(self, store: PushStore, services: Collection[str], contact: str | None, clock: Clock) -> None:
        """`services` are the origins that are allowed besides the browser makers'."""
        self._store = store
        self._services = services
        self._contact = contact
        self._clock = clock
        self._hired: SharedWork[None, Courier] = SharedWork(kept=1)

    async def public_key(self) -> str:
        return (await self._courier()).public_key(await self._key())

    async def add(self, player_id: str, device: str, asked: NewPush, spoken: str, site: str) -> None:
        endpoint, p256dh, auth = (each.strip() for each in (asked.endpoint, asked.keys.p256dh, asked.keys.auth))
        if not service_of(endpoint, self._services):
            raise Refusal(Code.BAD_REQUEST, "endpoint: this is not a push service that the server knows")
        if len(p256dh + auth) > 200 or not (await self._courier()).are_keys(p256dh, auth):
            raise Refusal(Code.BAD_REQUEST, "keys: p256dh must be a P-256 point and auth 16 bytes, both in base64url")
        language = language_among(asked.language, spoken)
        subscription = Subscription(
            player=player_id, device=device, endpoint=endpoint, p256dh=p256dh, auth=auth, language=language, site=site
        )
        await self._store.add(subscription, self._clock())

    async def end(self, player_id: str, device: str, endpoint: str | None) -> None:
        """That one, or else all of this device's."""
        own = await self._store.of(player_id)
        await self._store.end(
            [each for each in own if (each.endpoint == endpoint.strip() if endpoint else each.device == device)]
        )

    async def end_all(self, player_id: str) -> None:
        await self._store.end(await self._store.of(player_id))

    async def push(self, to: Subscription, topic: str, message: bytes) -> "Receipt | None":
        """`None` if its service is no longer allowed."""
        service = service_of(to.endpoint, self._services)
        return (
            await (await self._courier()).deliver(await self._key(), service, to, topic, message) if service else None
        )

    async def close(self) -> None:
        if None in self._hired:
            await (await self._courier()).close()

    async def _key(self) -> str:
        return await self._store.key() or await self._store.settle_key((await self._courier()).new_key())

    async def _courier(self) -> "Courier":
        return await self._hired.get(None, lambda: asyncio.to_thread(_hire, self._contact))


def _hire(contact: str | None) -> "Courier":
    """Only when one is needed, and off the loop: its libraries are slow to load, and take memory."""
    from .courier import Courier

    return Courier(contact)
