"""The devices that hold a player's tokens."""

from ..protocol.answers import Device
from ..runtime.clock import Clock
from .store import AccountStore

# In order, since most browsers also claim to be those further down.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str:
    """Enough for its owner to tell it from their others, and in no language. Nothing else of the header is kept."""
    found = (next((name for sign, name in table.items() if sign in user_agent), "") for table in (_SYSTEMS, _BROWSERS))
    return ", ".join(filter(None, found))


class Devices:
    def __init__(self, store: AccountStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def of(self, player_id: str, own: str) -> list[Device]:
        """The asker's first, and then the latest."""
        devices = sorted(await self._store.devices(player_id), key=lambda each: (each.digest != own, each.idle_for))
        now = self._clock()
        return [
            {"name": each.name or None, "used_at": now - each.idle_for, "this": each.digest == own} for each in devices
        ]

    async def sign_out_others(self, player_id: str, own: str) -> bool:
        """True if one of them knew the recovery code, which then ends too."""
        others = [each.digest for each in await self._store.devices(player_id) if each.digest != own]
        return bool(others) and await self._store.sign_out(player_id, others, self._clock())
